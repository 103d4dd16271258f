#include "ranks/post.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <cstdio>

#include "core/host.hpp"
#include "ranks/bytes.hpp"
#include "ranks/job.hpp"
#include "ranks/patience.hpp"

namespace gpulab::ranks {
namespace {

using namespace std::chrono_literals;

constexpr auto wait_before_report = 500ms;

std::vector<CardTransfer> card_transfers(const Parcel& arrays, int peer) {
  std::vector<CardTransfer> transfers;
  for (const Value& array : arrays) {
    const Stretch stretch = stretch_of(array);
    transfers.push_back({stretch.memory, stretch.bytes, peer});
  }
  return transfers;
}

std::string at_users_line() {
  const SourceLine line = host().current_line();
  return line.file.empty() ? "" : fmt::format(", at {}:{}", line.file, line.number);
}

// A launcher that is told to end the job may drop what it has not yet read.
void let_launcher_read_output() {
  std::fflush(nullptr);
  for (const int descriptor : {STDOUT_FILENO, STDERR_FILENO}) {
    int unread = 0;
    const Patience patience;
    while (ioctl(descriptor, FIONREAD, &unread) == 0 && unread > 0 && patience.waited() < 500ms)
      patience.pause();
  }
}

}  // namespace

Post::Post(const Launcher& launcher) : mpi_(launcher), contacts_(mpi_.count()), reports_(mpi_.count()) {}

const Route& Post::route() {
  if (!route_) {
    call_for_route();
    wait({}, [] { return true; });
  }
  return route_.value();
}

Packed Post::pack_for_route(const Parcel& parcel) {
  const bool takes_link = has_device_elements(parcel) && route().link;
  return pack(parcel, takes_link ? SmallDeviceArrays::in_bulk : SmallDeviceArrays::in_label);
}

void Post::send(std::string_view caller, const Parcel& parcel, int destination, int tag) {
  const Packed packed = pack_for_route(parcel);
  was_refused_ = contacts_[destination].has_ended;
  if (!was_refused_) {
    if (!packed.bulk.empty()) outgoing_ = transfer_of(destination, packed.bulk);
    tell(destination, outgoing_ ? Note::offer : Note::message, packed.label, tag);
    wait({}, [] { return true; });
  }
  if (was_refused_) fail("ranks:ended", "{}: rank {} has ended, and cannot receive", caller, destination + 1);
}

Letter Post::receive(std::string_view caller, const Wanted& wanted) {
  auto letter = mailbox_.end();
  const auto may_yet_send = [&](int rank) {
    return rank == mpi_.rank() ? contacts_[rank].notes_heard < contacts_[rank].notes_sent
                               : !contacts_[rank].has_ended;
  };
  const auto is_done = [&] {
    letter = find_letter(mailbox_, wanted);
    if (letter != mailbox_.end()) return letter->state == Letter::State::whole;
    if (wanted.source) return !may_yet_send(*wanted.source);
    for (int rank = 0; rank < mpi_.count(); ++rank) {
      if (may_yet_send(rank)) return false;
    }
    return true;
  };
  const auto message = [&] {
    return fmt::format("a message from {}{}",
                       wanted.source ? fmt::format("rank {}", *wanted.source + 1) : "any rank",
                       wanted.tag >= 0 ? fmt::format(" with the tag {}", *wanted.tag) : "");
  };
  wait([&] { return fmt::format("waits in {} for {}", caller, message()); }, is_done);
  if (letter != mailbox_.end()) return take_letter(mailbox_, letter);
  fail("ranks:ended", "{}: rank {} waits for {}, but {}", caller, mpi_.rank() + 1, message(),
       wanted.source == mpi_.rank() ? "has sent itself none"
       : wanted.source              ? "that rank has ended"
                                    : "all the others have ended");
}

const Letter* Post::probe(const Wanted& wanted) {
  // MPI may need one call to take a note in, and another to show it.
  for (int misses = 0; misses < 2;) misses += read_note() ? 0 : 1;
  wait({}, [] { return true; });
  const auto letter = find_letter(mailbox_, wanted);
  return letter == mailbox_.end() ? nullptr : &*letter;
}

std::string Post::meet(std::string_view caller, std::string own) {
  const auto absent = [&] { return std::ranges::find(contacts_, true, &Contact::has_ended); };
  bool have_all_come = false;
  if (absent() == contacts_.end()) {
    brought_ = std::move(own);
    gathered_.resize(brought_.size() * contacts_.size());
    Mpi::Handle request =
        mpi_.start_gather(brought_.data(), gathered_.data(), brought_.size(), Mpi::Channel::program);
    is_at_meeting_ = true;
    wait([&] { return fmt::format("waits in {} for all the others", caller); },
         [&] {
           have_all_come = have_all_come || mpi_.has_finished(request);
           return have_all_come || absent() != contacts_.end();
         });
    is_at_meeting_ = false;
  }
  if (!have_all_come) {
    has_missed_meeting_ = true;
    fail("ranks:ended", "{}: every rank must call it, but rank {} has ended", caller,
         absent() - contacts_.begin() + 1);
  }
  ++meetings_;
  return gathered_;
}

void Post::commit_to(const std::function<void()>& work) {
  try {
    work();
  } catch (const std::exception& problem) {
    end_job(fmt::format("rank {} failed while others depended on it{}: {}", mpi_.rank() + 1, at_users_line(),
                        problem.what()));
  }
}

// MPI_Finalize would wait in silence for ranks that are waiting for this one, so they hear of it first.
void Post::leave(int status) {
  if (std::exchange(is_leaving_, true)) return;
  const int own = mpi_.rank();
  if (status != 0)
    end_job(fmt::format("rank {} of {} ended with status {}", own + 1, mpi_.count(), status), status);
  if (has_missed_meeting_) end_job(fmt::format("rank {} made a call that another rank never did", own + 1));
  for (int rank = 0; rank < mpi_.count(); ++rank) tell(rank, Note::farewell);
  wait({}, [&] { return std::ranges::all_of(contacts_, &Contact::has_ended); });
  if (route_ && route_->link) {
    // Another rank may still be reading from this card.
    route_->link->finishes_within(1h);
    double nothing = 0;
    mpi_.sum(ElementType::float64, &nothing, &nothing, 1, Mpi::Channel::set_up);
    route_->link->abandon();
  }
  if (!mailbox_.empty()) {
    fmt::print(stderr,
               "gpulab: rank {} never received {} message(s); the first came from rank {} with the tag {}\n",
               own + 1, mailbox_.size(), mailbox_.front().source + 1, mailbox_.front().tag);
  }
  mpi_.finish();
}

Post::Transfer Post::transfer_of(int peer, const Parcel& bulk) const {
  Transfer transfer{peer, {}, {}};
  for (const Value& array : bulk) {
    const bool takes_link = std::holds_alternative<Array>(array) && route_.value().link;
    (takes_link ? transfer.through_link : transfer.through_mpi).push_back(array);
  }
  return transfer;
}

bool Post::is_under_way() const {
  return outgoing_ || incoming_ || !outbox_.empty() || (has_called_for_route_ && !route_);
}

// No rank goes back to its program in the midst of anything, since the others could then wait for ever.
void Post::wait(const std::function<std::string()>& describe, const std::function<bool()>& is_done) {
  Patience patience;
  bool has_reported = false;
  try {
    while (true) {
      const bool wants_nothing = is_done();
      if (wants_nothing && !is_under_way()) return;
      if (advance(!is_leaving_ && (outgoing_ || !wants_nothing))) {
        patience = {};
        has_reported = false;
        continue;
      }
      if (describe && !has_reported && !is_under_way() && patience.waited() > wait_before_report) {
        tell(0, Note::wait_report,
             to_bytes({meetings_, is_at_meeting_, contacts_, describe() + at_users_line()}));
        has_reported = true;
      }
      if (!is_leaving_) host().poll_interrupt();
      patience.pause();
    }
  } catch (...) {
    if (is_under_way() || is_at_meeting_ || is_leaving_) commit_to([] { throw; });
    throw;
  }
}

// True if the rank got any further.
bool Post::advance(bool may_accept) {
  std::erase_if(outbox_, [&](SentNote& note) { return mpi_.has_finished(note.request); });
  if (read_note() || settle_route() || (may_accept && accept_offer())) return true;
  const bool has_sent = advance_transfer(outgoing_);
  return advance_transfer(incoming_) || has_sent;
}

void Post::tell(int rank, Note kind, std::string_view contents, int tag) {
  SentNote& note = outbox_.emplace_back();
  put(note.bytes, Heading{meetings_, tag, kind});
  note.bytes += contents;
  note.request = mpi_.start_send(note.bytes.data(), note.bytes.size(), rank, Mpi::Tag::note);
  if (mpi_.has_finished(note.request)) outbox_.pop_back();
  if (kind != Note::wait_report) ++contacts_[rank].notes_sent;
}

bool Post::read_note() {
  const auto is_early = [&](std::string_view bytes) {
    return take_value<Heading>(bytes).meetings > meetings_;
  };
  std::optional<Mpi::Arrival> note;
  if (!early_notes_.empty() && !is_early(early_notes_.front().bytes)) {
    note = std::move(early_notes_.front());
    early_notes_.pop_front();
  } else {
    note = mpi_.try_receive(Mpi::Tag::note);
  }
  if (!note) return false;
  if (is_early(note->bytes)) {
    early_notes_.push_back(*std::move(note));
    return true;
  }
  std::string_view contents = note->bytes;
  const auto heading = take_value<Heading>(contents);
  heed(note->source, heading, contents);
  return heading.kind != Note::wait_report;
}

void Post::heed(int source, const Heading& heading, std::string_view contents) {
  if (heading.kind != Note::wait_report) ++contacts_[source].notes_heard;
  switch (heading.kind) {
    case Note::message:
    case Note::offer:
      mailbox_.push_back({source,
                          heading.tag,
                          heading.kind == Note::offer ? Letter::State::offered : Letter::State::whole,
                          std::string(contents),
                          {}});
      return;
    case Note::acceptance:
      outgoing_->awaits_peer = false;
      outgoing_->flow = start_flow(mpi_, window_, Flow::Direction::out, source, outgoing_->through_mpi);
      if (outgoing_->through_link.empty()) return;
      tell(source, Note::start);
      return start_on_link(true);
    case Note::start:
      incoming_->awaits_peer = false;
      if (!incoming_->through_link.empty()) start_on_link(false);
      return;
    case Note::call_for_route:
      contacts_[source].is_ready_for_route = true;
      if (!is_leaving_) call_for_route();
      return;
    case Note::farewell:
      contacts_[source].has_ended = true;
      if (outgoing_ && outgoing_->peer == source && outgoing_->awaits_peer) {
        outgoing_.reset();
        was_refused_ = true;
      }
      break;
    case Note::wait_report: reports_[source] = wait_report_in(contents, mpi_.count()); break;
  }
  if (const auto lines = find_deadlock(reports_, contacts_))
    end_job("every rank waits for another:" + *lines);
}

bool Post::accept_offer() {
  // An offer can overtake a third rank's word on the route.
  if (incoming_ || (has_called_for_route_ && !route_)) return false;
  const auto letter = std::ranges::find(mailbox_, Letter::State::offered, &Letter::state);
  if (letter == mailbox_.end()) return false;
  Unpacked unpacked = unpack(letter->label);
  Transfer transfer = transfer_of(letter->source, unpacked.bulk);
  transfer.flow = start_flow(mpi_, window_, Flow::Direction::in, letter->source, transfer.through_mpi);
  transfer.awaits_peer = !transfer.through_link.empty();
  transfer.letter = &*letter;
  incoming_ = std::move(transfer);
  letter->parcel = std::move(unpacked.parcel);
  letter->state = Letter::State::arriving;
  tell(letter->source, Note::acceptance);
  return true;
}

void Post::start_on_link(bool with_send) {
  const auto transfers = [](std::optional<Transfer>& transfer) {
    return card_transfers(std::exchange(transfer->through_link, {}), transfer->peer);
  };
  route_->link->exchange(with_send ? transfers(outgoing_) : std::vector<CardTransfer>(),
                         incoming_ ? transfers(incoming_) : std::vector<CardTransfer>());
}

bool Post::advance_transfer(std::optional<Transfer>& transfer) {
  if (!transfer || !transfer->flow) return false;
  if (transfer->flow->advance()) return true;
  if (!transfer->flow->has_finished() || transfer->awaits_peer) return false;
  if (transfer->letter != nullptr) transfer->letter->state = Letter::State::whole;
  transfer.reset();
  return true;
}

void Post::call_for_route() {
  if (std::exchange(has_called_for_route_, true)) return;
  for (int rank = 0; rank < mpi_.count(); ++rank) tell(rank, Note::call_for_route);
}

bool Post::settle_route() {
  if (!has_called_for_route_ || route_) return false;
  const auto never_comes = [](const Contact& rank) { return rank.has_ended && !rank.is_ready_for_route; };
  if (std::ranges::any_of(contacts_, never_comes)) {
    route_ = {nullptr, "a rank had ended before the first gpuArray was sent"};
  } else if (std::ranges::all_of(contacts_, &Contact::is_ready_for_route)) {
    route_ = choose_route(mpi_);
    watch_exit();
    if (route_->is_a_fault && mpi_.rank() == 0)
      host().warn("ranks:noNccl", "gpuArrays go through the host's memory, because " + route_->reason);
  }
  return route_.has_value();
}

void Post::end_job(std::string_view why, int status) const {
  fmt::print(stderr, "gpulab ends the job, because {}\n", why);
  let_launcher_read_output();
  mpi_.abort(status);
}

}  // namespace gpulab::ranks
