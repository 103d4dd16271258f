// The large messages that this rank is sending and receiving, one each way at most.
//
// A large message is offered, accepted and then moved, by MPI or by NCCL. NCCL's calls wait on the device in
// the order in which they were made, so two ranks that each sent first would wait for ever. Hence a rank
// accepts one offer at a time, and starts that receive only when the sender has started, or else together
// with its own send. Whatever a transfer waits behind then started before it.
#pragma once

#include <memory>
#include <optional>

#include "device/card_link.hpp"
#include "ranks/flow.hpp"
#include "ranks/mailbox.hpp"
#include "ranks/notes.hpp"

namespace gpulab::ranks {

class Transfers {
 public:
  // All the ranks make it together.
  Transfers(Mpi& mpi, Notes& notes) : mpi_(&mpi), notes_(&notes), window_(mpi) {}

  // Device arrays take it from now on, unless it is null.
  void use_link(CardLink* link) { link_ = link; }

  void offer(const Packed& packed, int destination, int tag);

  // The first that waits there, unless one is arriving. True if it accepted any.
  bool accept_offer(Mailbox& mailbox);

  // For the notes of those kinds. A farewell gives true if it leaves this rank's offer refused.
  void on_acceptance();
  void on_start();
  bool on_farewell(int source);

  // Never waits for a peer. True if anything moved.
  bool advance();

  bool is_sending() const { return outgoing_.has_value(); }
  bool is_under_way() const { return outgoing_ || incoming_; }

 private:
  struct Transfer {
    int peer;
    Parcel through_mpi;
    Parcel through_link;
    std::unique_ptr<Flow> flow = {};
    bool awaits_peer = true;   // for its acceptance, or for the start of its send
    Letter* letter = nullptr;  // of one that is incoming
  };

  Transfer new_transfer(int peer, const Parcel& bulk) const;
  static std::vector<CardTransfer> take_link_arrays(std::optional<Transfer>& transfer);
  static bool advance(std::optional<Transfer>& transfer);

  const Mpi* mpi_;
  Notes* notes_;
  SharedWindow window_;
  CardLink* link_ = nullptr;
  std::optional<Transfer> outgoing_;
  std::optional<Transfer> incoming_;
};

}  // namespace gpulab::ranks
