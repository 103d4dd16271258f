#include "ranks/messenger.hpp"

#include <algorithm>
#include <cstdio>
#include <utility>

#include "core/error.hpp"
#include "core/host.hpp"
#include "ranks/backoff.hpp"
#include "ranks/job.hpp"

namespace gpulab::ranks {
namespace {

using namespace std::chrono_literals;

constexpr auto wait_before_report = 500ms;

std::string at_users_line() {
  const SourceLine line = host().current_line();
  return line.file.empty() ? "" : fmt::format(", at {}:{}", line.file, line.number);
}

}  // namespace

Messenger::Messenger(const Launcher& launcher) : mpi_(launcher), reports_(mpi_.count()) {}

const Route& Messenger::route() {
  if (!route_) {
    call_for_route();
    finish_what_is_under_way();
  }
  return route_.value();
}

Packed Messenger::pack_for_route(const Parcel& parcel) {
  const bool takes_link = has_device_elements(parcel) && route().link;
  return pack(parcel, takes_link ? SmallDeviceArrays::in_bulk : SmallDeviceArrays::in_label);
}

void Messenger::send(std::string_view caller, const Parcel& parcel, int destination, int tag) {
  const Packed packed = pack_for_route(parcel);
  was_refused_ = notes_.peers()[destination].has_ended;
  if (!was_refused_) {
    if (packed.bulk.empty()) {
      notes_.send(destination, Note::Kind::message, packed.label, tag);
    } else {
      transfers_.offer(packed, destination, tag);
    }
    finish_what_is_under_way();
  }
  if (was_refused_) fail("ranks:ended", "{}: rank {} has ended, and cannot receive", caller, destination + 1);
}

Letter Messenger::receive(std::string_view caller, const MessageFilter& wanted) {
  auto letter = mailbox_.end();
  const auto may_yet_send = [&](int rank) {
    const Peer& peer = notes_.peers()[rank];
    return rank == mpi_.rank() ? peer.notes_heard < peer.notes_sent : !peer.has_ended;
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

const Letter* Messenger::probe(const MessageFilter& wanted) {
  // MPI may need one call to take a note in, and another to show it.
  for (int misses = 0; misses < 2;) misses += read_note() ? 0 : 1;
  finish_what_is_under_way();
  const auto letter = find_letter(mailbox_, wanted);
  return letter == mailbox_.end() ? nullptr : &*letter;
}

std::string Messenger::meet(std::string_view caller, std::string own) {
  const std::vector<Peer>& peers = notes_.peers();
  const auto absent = [&] { return std::ranges::find(peers, true, &Peer::has_ended); };
  bool have_all_come = false;
  if (absent() == peers.end()) {
    brought_ = std::move(own);
    gathered_.resize(brought_.size() * peers.size());
    Mpi::Handle request =
        mpi_.start_gather(brought_.data(), gathered_.data(), brought_.size(), Mpi::Channel::program);
    is_at_meeting_ = true;
    wait([&] { return fmt::format("waits in {} for all the others", caller); },
         [&] {
           have_all_come = have_all_come || mpi_.has_finished(request);
           return have_all_come || absent() != peers.end();
         });
    is_at_meeting_ = false;
  }
  if (!have_all_come) {
    has_missed_meeting_ = true;
    fail("ranks:ended", "{}: every rank must call it, but rank {} has ended", caller,
         absent() - peers.begin() + 1);
  }
  notes_.count_meeting();
  return gathered_;
}

void Messenger::run_or_end_job(const std::function<void()>& work) {
  try {
    work();
  } catch (const std::exception& problem) {
    end_job(fmt::format("rank {} failed while others depended on it{}: {}", mpi_.rank() + 1, at_users_line(),
                        problem.what()));
  }
}

// MPI_Finalize would wait in silence for ranks that are waiting for this one, so they hear of it first.
void Messenger::leave(int status) {
  if (std::exchange(is_leaving_, true)) return;
  const int own = mpi_.rank();
  if (status != 0)
    end_job(fmt::format("rank {} of {} ended with status {}", own + 1, mpi_.count(), status), status);
  if (has_missed_meeting_) end_job(fmt::format("rank {} made a call that another rank never did", own + 1));
  notes_.send_to_all(Note::Kind::farewell);
  wait({}, [&] { return std::ranges::all_of(notes_.peers(), &Peer::has_ended); });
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

bool Messenger::is_under_way() const {
  return transfers_.is_under_way() || notes_.is_sending() || is_choosing_route();
}

// No rank goes back to its program in the midst of anything, since the others could then wait for ever.
void Messenger::wait(const std::function<std::string()>& describe, const std::function<bool()>& is_done) {
  Backoff backoff;
  bool has_reported = false;
  try {
    while (true) {
      const bool wants_nothing = is_done();
      if (wants_nothing && !is_under_way()) return;
      if (advance(!is_leaving_ && (transfers_.is_sending() || !wants_nothing))) {
        backoff = {};
        has_reported = false;
        continue;
      }
      if (describe && !has_reported && !is_under_way() && backoff.waited() > wait_before_report) {
        notes_.send(
            0, Note::Kind::wait_report,
            to_bytes({notes_.meetings(), is_at_meeting_, notes_.peers(), describe() + at_users_line()}));
        has_reported = true;
      }
      if (!is_leaving_) host().poll_interrupt();
      backoff.pause();
    }
  } catch (...) {
    if (is_under_way() || is_at_meeting_ || is_leaving_) run_or_end_job([] { throw; });
    throw;
  }
}

void Messenger::finish_what_is_under_way() {
  wait({}, [] { return true; });
}

// True if the rank got any further.
bool Messenger::advance(bool may_accept) {
  notes_.forget_finished_sends();
  if (read_note() || settle_route()) return true;
  // An offer can overtake a third rank's word on the route.
  if (may_accept && !is_choosing_route() && transfers_.accept_offer(mailbox_)) return true;
  return transfers_.advance();
}

// True if one had come, other than a wait report.
bool Messenger::read_note() {
  std::optional<Note> note = notes_.receive();
  if (!note) return false;
  auto& [source, kind, tag, contents] = *note;
  switch (kind) {
    case Note::Kind::message:
    case Note::Kind::offer: {
      const auto state = kind == Note::Kind::offer ? Letter::State::offered : Letter::State::whole;
      mailbox_.push_back({source, tag, state, std::move(contents), {}});
      return true;
    }
    case Note::Kind::acceptance: transfers_.on_acceptance(); return true;
    case Note::Kind::start: transfers_.on_start(); return true;
    case Note::Kind::call_for_route:
      if (!is_leaving_) call_for_route();
      return true;
    case Note::Kind::farewell: was_refused_ |= transfers_.on_farewell(source); break;
    case Note::Kind::wait_report: reports_[source] = wait_report_in(contents, mpi_.count()); break;
  }
  if (const auto lines = find_deadlock(reports_, notes_.peers()))
    end_job("every rank waits for another:" + *lines);
  return kind != Note::Kind::wait_report;
}

void Messenger::call_for_route() {
  if (!std::exchange(has_called_for_route_, true)) notes_.send_to_all(Note::Kind::call_for_route);
}

bool Messenger::settle_route() {
  if (!is_choosing_route()) return false;
  const auto never_comes = [](const Peer& rank) { return rank.has_ended && !rank.is_ready_for_route; };
  if (std::ranges::any_of(notes_.peers(), never_comes)) {
    route_ = {nullptr, "a rank had ended before the first gpuArray was sent"};
  } else if (std::ranges::all_of(notes_.peers(), &Peer::is_ready_for_route)) {
    route_ = choose_route(mpi_);
    transfers_.use_link(route_->link.get());
    watch_exit();
    if (route_->is_a_fault && mpi_.rank() == 0)
      host().warn("ranks:noNccl", "gpuArrays go through the host's memory, because " + route_->reason);
  }
  return route_.has_value();
}

void Messenger::end_job(std::string_view why, int status) const {
  fmt::print(stderr, "gpulab ends the job, because {}\n", why);
  let_launcher_read_output();
  mpi_.abort(status);
}

}  // namespace gpulab::ranks
