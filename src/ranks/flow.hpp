// The bulk of one message going through MPI, in chunks. Several are under way at once, so that the sender's
// copies overlap the receiver's.
#pragma once

#include <memory>

#include "ranks/mpi.hpp"
#include "ranks/parcel.hpp"
#include "ranks/shared_window.hpp"

namespace gpulab::ranks {

// One flow of each direction may run at a time. The receiver starts its own first.
class Flow {
 public:
  enum class Direction : bool { out, in };

  virtual ~Flow() = default;

  // Never waits for the peer. True if anything moved.
  virtual bool advance() = 0;

  virtual bool has_finished() const = 0;
};

// It goes through the window if that reaches the peer, and otherwise as MPI's messages.
std::unique_ptr<Flow> start_flow(const Mpi& mpi, SharedWindow& window, Flow::Direction direction, int peer,
                                 const Parcel& bulk);

}  // namespace gpulab::ranks
