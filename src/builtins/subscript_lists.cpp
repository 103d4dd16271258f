#include "builtins/subscript_lists.hpp"

#include <algorithm>
#include <cmath>
#include <list>

#include "runtime/evaluation.hpp"

namespace gpulab {
namespace {

constexpr std::size_t most_runs = 4;
constexpr std::int64_t least_mean_run = 3;

constexpr std::size_t most_lists = 8;
constexpr std::size_t most_list_bytes = std::size_t{16} << 20;

struct KnownList {
  ElementType type;
  Shape shape;
  std::string bytes;
  Subscript subscript;
};

// The last used is first. Never destroyed, like all that holds arrays.
std::list<KnownList>& known_lists() {
  static auto* const lists = [] {
    add_cache_dropper([] { known_lists().clear(); });
    return new std::list<KnownList>;
  }();
  return *lists;
}

}  // namespace

SmallVector<Range> runs_in(const Value& list) {
  const auto* host = std::get_if<HostArray>(&list);
  if (host == nullptr || host->type != ElementType::float64) return {};
  const std::span numbers(static_cast<const double*>(host->elements), host->shape.count());
  SmallVector<Range> runs;
  for (auto first = numbers.begin(); first != numbers.end();) {
    if (runs.size() == most_runs) return {};
    // Two numbers alone make no run, since the second may well start the next.
    const bool has_three = numbers.end() - first > 2 && first[2] - first[1] == first[1] - first[0];
    const double step = has_three ? first[1] - first[0] : 1;
    const auto last =
        std::adjacent_find(first, numbers.end(), [&](double one, double next) { return next != one + step; });
    const auto end = last == numbers.end() ? last : last + 1;
    if (step != std::floor(step)) return {};
    runs.push_back({*first, step, end - first});
    first = end;
  }
  return std::ssize(numbers) >= least_mean_run * std::ssize(runs) ? runs : SmallVector<Range>();
}

Subscript remembered(const HostArray& list, const std::function<Subscript()>& read) {
  const std::string_view bytes(static_cast<const char*>(list.elements),
                               list.shape.count() * size_of(list.type));
  if (bytes.size() > most_list_bytes) return read();
  std::list<KnownList>& lists = known_lists();
  const auto known = std::ranges::find_if(lists, [&](const KnownList& other) {
    return other.type == list.type && other.shape == list.shape && other.bytes == bytes;
  });
  if (known != lists.end()) {
    lists.splice(lists.begin(), lists, known);
    return known->subscript;
  }
  Subscript subscript = read();
  if (subscript.listed) lists.push_front({list.type, list.shape, std::string(bytes), subscript});
  if (lists.size() > most_lists) lists.pop_back();
  return subscript;
}

}  // namespace gpulab
