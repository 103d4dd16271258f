// One rank's dealings with the others. Ranks tell each other things in short notes, which MPI keeps in order.
//
// A rank that waits, for whatever reason, reads all notes and takes in every message that is offered. So a
// send never waits for the matching receive, and tags may be received in any order.
//
// A small message is one note. A large one is offered, accepted and then moved, by MPI or by NCCL. NCCL's
// calls wait on the device in the order in which they were made, so two ranks that each sent first would
// wait for ever. Hence a rank accepts one offer at a time, and starts that receive only when the sender has
// started, or else together with its own send. Whatever a transfer waits behind then started before it.
#pragma once

#include <deque>
#include <functional>
#include <list>
#include <optional>

#include "ranks/deadlock.hpp"
#include "ranks/flow.hpp"
#include "ranks/mailbox.hpp"
#include "ranks/route.hpp"

namespace gpulab::ranks {

class Post {
 public:
  explicit Post(const Launcher& launcher);

  const Mpi& mpi() const { return mpi_; }

  // The first call waits until every rank is waiting here for something, since all must take part.
  const Route& route();

  // Whichever of those two the parcel's device arrays will take.
  Packed pack_for_route(const Parcel& parcel);

  // `caller` names the user's function, for errors.
  void send(std::string_view caller, const Parcel& parcel, int destination, int tag);
  Letter receive(std::string_view caller, const Wanted& wanted);
  const Letter* probe(const Wanted& wanted);

  // Waits for every rank to come with as many bytes, and gives them all.
  std::string meet(std::string_view caller, std::string own);

  // For work that other ranks cannot finish without this one. An error in it ends the job.
  void commit_to(const std::function<void()>& work);

  // As the process exits.
  void leave(int status);

 private:
  enum class Note : std::uint8_t { message, offer, acceptance, start, call_for_route, farewell, wait_report };

  struct Heading {
    std::uint64_t meetings;
    std::int32_t tag;
    Note kind;
  };

  struct Transfer {
    int peer;
    Parcel through_mpi;
    Parcel through_link;
    std::unique_ptr<Flow> flow = {};
    bool awaits_peer = true;  // for its acceptance, or for the start of its send
    Letter* letter = nullptr;
  };

  struct SentNote {
    std::string bytes;
    Mpi::Handle request = 0;
  };

  Transfer transfer_of(int peer, const Parcel& bulk) const;
  bool is_under_way() const;
  void wait(const std::function<std::string()>& describe, const std::function<bool()>& is_done);
  bool advance(bool may_accept);

  void tell(int rank, Note kind, std::string_view contents = {}, int tag = 0);
  bool read_note();
  void heed(int source, const Heading& heading, std::string_view contents);
  bool accept_offer();
  void start_on_link(bool with_send);
  bool advance_transfer(std::optional<Transfer>& transfer);
  void call_for_route();
  bool settle_route();
  [[noreturn]] void end_job(std::string_view why, int status = 1) const;

  Mpi mpi_;
  Window window_{mpi_};
  std::vector<Contact> contacts_;
  Mailbox mailbox_;
  std::list<SentNote> outbox_;
  std::deque<Mpi::Arrival> early_notes_;  // from ranks that have left a meeting that this one is still at
  std::optional<Transfer> outgoing_;
  std::optional<Transfer> incoming_;
  bool was_refused_ = false;  // the last offer met a rank that had ended
  std::optional<Route> route_;
  bool has_called_for_route_ = false;
  std::uint64_t meetings_ = 0;
  bool is_at_meeting_ = false;
  bool has_missed_meeting_ = false;
  std::string brought_, gathered_;  // MPI holds these for ever after a missed meeting
  bool is_leaving_ = false;
  std::vector<std::optional<WaitReport>> reports_;  // only the first rank collects them
};

}  // namespace gpulab::ranks
