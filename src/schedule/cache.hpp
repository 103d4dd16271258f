// Keeps what was made for a window, for later windows of the same structure.
//
// A schedule rests on its window's offsets. Where those keep changing, as in x(:, k), the cache notes which
// of them move together, and has one schedule made that holds for any such distances. Sizes are part of the
// structure, so a loop whose sizes keep changing is scheduled anew for each window, though it compiles
// nothing.
#pragma once

#include <memory>
#include <unordered_map>
#include <vector>

#include "ir/window.hpp"

namespace gpulab::schedule {

using Distances = SmallVector<std::int64_t>;  // by drift

// Whether `window` differs from `pattern` only by distances that the pattern's drifts allow, which it then
// gives.
bool match(const Window& pattern, const Window& window, Distances& distances);

// `window`, with the fewest drifts that let it match whatever `pattern` does.
Window generalised(const Window& pattern, const Window& window);

// An Entry is made from a Window, and keeps it as its member `window`.
template <class Entry>
class Cache {
 public:
  std::shared_ptr<Entry> find(const Window& window, Distances& distances) {
    if (weight_ > capacity) clear();
    Variants& variants = entries_[window.structure_hash()];
    if (!variants.empty() && !variants[0]->window.has_structure_of(window)) variants.clear();
    for (const auto& entry : variants) {
      if (match(entry->window, window, distances)) return entry;
    }
    const bool is_exact = variants.size() < exact_variants;
    auto made = std::make_shared<Entry>(is_exact ? window : generalised(variants.back()->window, window));
    match(made->window, window, distances);
    weight_ += window.ops.size() + entry_weight;
    if (variants.size() > exact_variants) variants.pop_back();
    return variants.emplace_back(std::move(made));
  }

  void clear() {
    entries_.clear();
    weight_ = 0;
  }

 private:
  // Exact offsets make better schedules, and a program may well alternate among a few.
  static constexpr std::size_t exact_variants = 3;

  // In ops, each of which costs about a kilobyte.
  static constexpr std::size_t capacity = 1 << 15;
  static constexpr std::size_t entry_weight = 8;

  using Variants = SmallVector<std::shared_ptr<Entry>>;
  std::unordered_map<std::size_t, Variants> entries_;
  std::size_t weight_ = 0;
};

}  // namespace gpulab::schedule
