// Tells when every rank waits for another, from reports that they send once they have waited a while.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ranks/notes.hpp"

namespace gpulab::ranks {

struct WaitReport {
  std::uint64_t meetings;  // that the rank has been through
  bool is_at_meeting;
  std::vector<Peer> peers;
  std::string description;
};

std::string to_bytes(const WaitReport& report);
WaitReport wait_report_in(std::string_view bytes, int count);

// `reports` has each rank's latest, and `own` says which ranks have ended. Gives a line for each rank if none
// can ever go on. The reports may be old: a rank that has woken since was sent a note after its report, so
// the counts of some pair then differ.
std::optional<std::string> find_deadlock(const std::vector<std::optional<WaitReport>>& reports,
                                         const std::vector<Peer>& own);

}  // namespace gpulab::ranks
