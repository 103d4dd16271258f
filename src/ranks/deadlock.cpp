#include "ranks/deadlock.hpp"

#include <algorithm>

#include "ranks/bytes.hpp"

namespace gpulab::ranks {

std::string to_bytes(const WaitReport& report) {
  std::string bytes;
  put(bytes, report.meetings);
  put(bytes, report.is_at_meeting);
  for (const Peer& peer : report.peers) put(bytes, peer);
  return bytes + report.description;
}

WaitReport wait_report_in(std::string_view bytes, int count) {
  WaitReport report{take_value<std::uint64_t>(bytes), take_value<bool>(bytes), {}, {}};
  while (std::ssize(report.peers) < count) report.peers.push_back(take_value<Peer>(bytes));
  report.description = bytes;
  return report;
}

std::optional<std::string> find_deadlock(const std::vector<std::optional<WaitReport>>& reports,
                                         const std::vector<Peer>& own) {
  std::vector<const WaitReport*> waiting(own.size());
  for (std::size_t rank = 0; rank < own.size(); ++rank) {
    const std::optional<WaitReport>& report = reports[rank];
    if (own[rank].has_ended) continue;
    if (!report) return std::nullopt;
    waiting[rank] = &*report;
  }
  const auto is_elsewhere = [](const WaitReport* report) {
    return report != nullptr && !report->is_at_meeting;
  };
  if (std::ranges::none_of(waiting, is_elsewhere)) return std::nullopt;
  std::string lines;
  for (std::size_t rank = 0; rank < own.size(); ++rank) {
    const WaitReport* report = waiting[rank];
    lines += fmt::format("\n  rank {} {}", rank + 1, report != nullptr ? report->description : "has ended");
    for (std::size_t other = 0; report != nullptr && other < own.size(); ++other) {
      const Peer& peer = report->peers[other];
      const bool has_heard_all = waiting[other] == nullptr
                                     ? peer.has_ended
                                     : waiting[other]->meetings == report->meetings &&
                                           waiting[other]->peers[rank].notes_sent == peer.notes_heard;
      if (!has_heard_all) return std::nullopt;
    }
  }
  return lines;
}

}  // namespace gpulab::ranks
