#include "schedule/cache.hpp"

#include <algorithm>
#include <numeric>

namespace gpulab::schedule {
namespace {

// Alignment matters no further than this many elements.
constexpr std::int64_t coarsest_grain = 16;

}  // namespace

bool match(const Window& pattern, const Window& window, Distances& distances) {
  distances.clear();
  for (int op = 0; op < window.size(); ++op) {
    const auto [value, drift] = pattern.offsets[op];
    const std::int64_t distance = window.offsets[op].value - value;
    // Drifts are numbered in the order of their first use.
    if (drift == std::ssize(distances)) {
      if (distance % pattern.drift_grain != 0) return false;
      distances.push_back(distance);
    }
    if (distance != (drift == no_drift ? 0 : distances[drift])) return false;
  }
  return true;
}

Window generalised(const Window& pattern, const Window& window) {
  Window result = window;
  const bool had_drifts =
      std::ranges::any_of(pattern.offsets, [](Offset offset) { return offset.drift != no_drift; });
  result.drift_grain = had_drifts ? pattern.drift_grain : coarsest_grain;
  std::vector<Offset> drifts;  // each is a distance, and the drift that it had
  for (int op = 0; op < window.size(); ++op) {
    const Offset motion{window.offsets[op].value - pattern.offsets[op].value, pattern.offsets[op].drift};
    if (motion == Offset{}) continue;
    const auto number = static_cast<int>(std::ranges::find(drifts, motion) - drifts.begin());
    if (number == std::ssize(drifts)) drifts.push_back(motion);
    result.offsets[op].drift = number;
    result.drift_grain = std::gcd(result.drift_grain, motion.value);
  }
  return result;
}

}  // namespace gpulab::schedule
