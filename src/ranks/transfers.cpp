#include "ranks/transfers.hpp"

#include <algorithm>
#include <utility>

namespace gpulab::ranks {

void Transfers::offer(const Packed& packed, int destination, int tag) {
  outgoing_ = new_transfer(destination, packed.bulk);
  notes_->send(destination, Note::Kind::offer, packed.label, tag);
}

bool Transfers::accept_offer(Mailbox& mailbox) {
  if (incoming_) return false;
  const auto letter = std::ranges::find(mailbox, Letter::State::offered, &Letter::state);
  if (letter == mailbox.end()) return false;
  Unpacked unpacked = unpack(letter->label);
  Transfer transfer = new_transfer(letter->source, unpacked.bulk);
  transfer.flow = start_flow(*mpi_, window_, Flow::Direction::in, letter->source, transfer.through_mpi);
  transfer.awaits_peer = !transfer.through_link.empty();
  transfer.letter = &*letter;
  incoming_ = std::move(transfer);
  letter->parcel = std::move(unpacked.parcel);
  letter->state = Letter::State::arriving;
  notes_->send(letter->source, Note::Kind::acceptance);
  return true;
}

void Transfers::on_acceptance() {
  Transfer& transfer = outgoing_.value();
  transfer.awaits_peer = false;
  transfer.flow = start_flow(*mpi_, window_, Flow::Direction::out, transfer.peer, transfer.through_mpi);
  if (transfer.through_link.empty()) return;
  notes_->send(transfer.peer, Note::Kind::start);
  link_->exchange(take_link_arrays(outgoing_), take_link_arrays(incoming_));
}

void Transfers::on_start() {
  Transfer& transfer = incoming_.value();
  transfer.awaits_peer = false;
  if (!transfer.through_link.empty()) link_->exchange({}, take_link_arrays(incoming_));
}

bool Transfers::on_farewell(int source) {
  const bool is_refused = outgoing_ && outgoing_->peer == source && outgoing_->awaits_peer;
  if (is_refused) outgoing_.reset();
  return is_refused;
}

bool Transfers::advance() {
  const bool has_sent = advance(outgoing_);
  return advance(incoming_) || has_sent;
}

Transfers::Transfer Transfers::new_transfer(int peer, const Parcel& bulk) const {
  Transfer transfer{peer, {}, {}};
  for (const Value& array : bulk) {
    const bool takes_link = std::holds_alternative<Array>(array) && link_ != nullptr;
    (takes_link ? transfer.through_link : transfer.through_mpi).push_back(array);
  }
  return transfer;
}

std::vector<CardTransfer> Transfers::take_link_arrays(std::optional<Transfer>& transfer) {
  std::vector<CardTransfer> taken;
  if (!transfer) return taken;
  for (const Value& array : std::exchange(transfer->through_link, {})) {
    const ByteRange range = bytes_of(array);
    taken.push_back({range.memory, range.bytes, transfer->peer});
  }
  return taken;
}

bool Transfers::advance(std::optional<Transfer>& transfer) {
  if (!transfer || !transfer->flow) return false;
  if (transfer->flow->advance()) return true;
  if (!transfer->flow->has_finished() || transfer->awaits_peer) return false;
  if (transfer->letter != nullptr) transfer->letter->state = Letter::State::whole;
  transfer.reset();
  return true;
}

}  // namespace gpulab::ranks
