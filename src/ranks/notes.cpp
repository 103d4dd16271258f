#include "ranks/notes.hpp"

#include "ranks/bytes.hpp"

namespace gpulab::ranks {
namespace {

struct NoteHeading {
  std::uint64_t meetings;
  std::int32_t tag;
  Note::Kind kind;
};

NoteHeading heading_of(std::string_view bytes) { return take_value<NoteHeading>(bytes); }

}  // namespace

void Notes::send(int rank, Note::Kind kind, std::string_view contents, int tag) {
  Sent& note = outbox_.emplace_back();
  put(note.bytes, NoteHeading{meetings_, tag, kind});
  note.bytes += contents;
  note.request = mpi_->start_send(note.bytes.data(), note.bytes.size(), rank, Mpi::Tag::note);
  if (mpi_->has_finished(note.request)) outbox_.pop_back();
  if (kind != Note::Kind::wait_report) ++peers_[rank].notes_sent;
}

void Notes::send_to_all(Note::Kind kind) {
  for (int rank = 0; rank < mpi_->count(); ++rank) send(rank, kind);
}

void Notes::forget_finished_sends() {
  std::erase_if(outbox_, [&](Sent& note) { return mpi_->has_finished(note.request); });
}

std::optional<Mpi::Arrival> Notes::next_arrival() {
  const auto is_due = [&](const Mpi::Arrival& arrival) {
    return heading_of(arrival.bytes).meetings <= meetings_;
  };
  if (!held_back_.empty() && is_due(held_back_.front())) {
    Mpi::Arrival arrival = std::move(held_back_.front());
    held_back_.pop_front();
    return arrival;
  }
  while (auto arrival = mpi_->try_receive(Mpi::Tag::note)) {
    if (is_due(*arrival)) return arrival;
    held_back_.push_back(*std::move(arrival));
  }
  return std::nullopt;
}

std::optional<Note> Notes::receive() {
  std::optional<Mpi::Arrival> arrival = next_arrival();
  if (!arrival) return std::nullopt;
  const NoteHeading heading = heading_of(arrival->bytes);
  Peer& peer = peers_[arrival->source];
  if (heading.kind != Note::Kind::wait_report) ++peer.notes_heard;
  if (heading.kind == Note::Kind::farewell) peer.has_ended = true;
  if (heading.kind == Note::Kind::call_for_route) peer.is_ready_for_route = true;
  arrival->bytes.erase(0, sizeof heading);
  return Note{arrival->source, heading.kind, heading.tag, std::move(arrival->bytes)};
}

}  // namespace gpulab::ranks
