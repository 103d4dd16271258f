// The short notes in which ranks tell each other things. MPI keeps those between two ranks in order.
#pragma once

#include <cstdint>
#include <deque>
#include <list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ranks/mpi.hpp"

namespace gpulab::ranks {

struct Note {
  // transfers.hpp explains the offer, its acceptance and the start.
  enum class Kind : std::uint8_t { message, offer, acceptance, start, call_for_route, farewell, wait_report };

  int source;
  Kind kind;
  int tag;  // the program's, of a message or an offer
  std::string contents;
};

// What one rank knows of another from their notes. Wait reports are not counted.
struct Peer {
  std::int64_t notes_sent = 0;
  std::int64_t notes_heard = 0;
  bool has_ended = false;
  bool is_ready_for_route = false;
};

class Notes {
 public:
  explicit Notes(const Mpi& mpi) : mpi_(&mpi), peers_(mpi.count()) {}

  // None of these waits.
  void send(int rank, Note::Kind kind, std::string_view contents = {}, int tag = 0);
  void send_to_all(Note::Kind kind);
  std::optional<Note> receive();

  bool is_sending() const { return !outbox_.empty(); }
  void forget_finished_sends();

  const std::vector<Peer>& peers() const { return peers_; }

  // A meeting is a call that all the ranks make together. A note that was sent after one is held back until
  // this rank has counted that meeting too.
  std::uint64_t meetings() const { return meetings_; }
  void count_meeting() { ++meetings_; }

 private:
  struct Sent {
    std::string bytes;
    Mpi::Handle request = 0;
  };

  std::optional<Mpi::Arrival> next_arrival();

  const Mpi* mpi_;
  std::vector<Peer> peers_;
  std::uint64_t meetings_ = 0;
  std::list<Sent> outbox_;
  std::deque<Mpi::Arrival> held_back_;
};

}  // namespace gpulab::ranks
