// Sending, receiving and meeting, as the program on one rank asks for them.
//
// A small message is one note, and a large one is a transfer. A rank that waits, for whatever reason, reads
// all notes and takes in every message that is offered. So a send never waits for the matching receive, and
// tags may be received in any order.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ranks/deadlock.hpp"
#include "ranks/mailbox.hpp"
#include "ranks/notes.hpp"
#include "ranks/route.hpp"
#include "ranks/transfers.hpp"

namespace gpulab::ranks {

class Messenger {
 public:
  explicit Messenger(const Launcher& launcher);

  const Mpi& mpi() const { return mpi_; }

  // The first call waits until every rank is waiting here for something, since all must take part.
  const Route& route();

  // Small device arrays go in the label, unless the route has a link for them.
  Packed pack_for_route(const Parcel& parcel);

  // `caller` names the user's function, for errors.
  void send(std::string_view caller, const Parcel& parcel, int destination, int tag);
  Letter receive(std::string_view caller, const MessageFilter& wanted);
  const Letter* probe(const MessageFilter& wanted);

  // Waits for every rank to come with as many bytes, and gives them all.
  std::string meet(std::string_view caller, std::string own);

  // For work that other ranks cannot finish without this one. An error in it ends the job.
  void run_or_end_job(const std::function<void()>& work);

  // As the process exits.
  void leave(int status);

 private:
  bool is_under_way() const;
  bool is_choosing_route() const { return has_called_for_route_ && !route_; }
  void wait(const std::function<std::string()>& describe, const std::function<bool()>& is_done);
  void finish_what_is_under_way();
  bool advance(bool may_accept);
  bool read_note();
  void call_for_route();
  bool settle_route();
  [[noreturn]] void end_job(std::string_view why, int status = 1) const;

  Mpi mpi_;
  Notes notes_{mpi_};
  Transfers transfers_{mpi_, notes_};
  Mailbox mailbox_;
  bool was_refused_ = false;  // the last offer met a rank that had ended
  std::optional<Route> route_;
  bool has_called_for_route_ = false;
  bool is_at_meeting_ = false;
  bool has_missed_meeting_ = false;
  std::string brought_, gathered_;  // MPI holds these for ever after a missed meeting
  bool is_leaving_ = false;
  std::vector<std::optional<WaitReport>> reports_;  // only the first rank collects them
};

}  // namespace gpulab::ranks
