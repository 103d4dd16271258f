// The fusion policy: when an op must be stored, and when that is merely worthwhile.
#pragma once

#include "schedule/draft.hpp"
#include "schedule/estimates.hpp"

namespace gpulab::schedule {

// Below this many elements a launch costs more than computing a value repeatedly.
constexpr std::int64_t large_loop = std::int64_t{1} << 16;

struct Verdict {
  enum class Storing : std::uint8_t { no, if_free, yes } storing = Storing::no;
  const char* reason = nullptr;
};

class Policy {
 public:
  Policy(Draft& draft, const Card& card) : estimates(estimate(draft.window)), draft_(draft), card_(card) {}

  // Why the group cannot compute the op for all its reads there. If it can, this is null and they have
  // routes.
  const char* obstacle(int op, int group);

  // For the sake of readers in several groups, or after the window.
  Verdict verdict(int op) const;

  // Whether the reads meet every element.
  bool covers(int op, int group) const;

  const std::vector<Estimate> estimates;

 private:
  const char* obstacle_to_view(int op, int group, const SmallVector<int>& reads);
  const char* obstacle_to_waiting(int op, int source, int group) const;
  const char* obstacle_to_update(int op, const SmallVector<int>& reads) const;
  const char* obstacle_to_repeating(int op, int group, const SmallVector<int>& reads) const;
  bool is_small_part(int view) const;

  Draft& draft_;
  const Card& card_;
};

// The groups that read the op, each once.
SmallVector<int> readers_of(const Draft& draft, int op);

}  // namespace gpulab::schedule
