// num2cell, mat2cell and cellslices: an array cut into blocks, each a view.
#include <algorithm>
#include <cmath>
#include <numeric>

#include "array/subscript.hpp"
#include "builtins/arguments.hpp"
#include "builtins/subscript.hpp"

namespace gpulab {
namespace {

using Cuts = std::vector<Subscript>;

Cuts cuts_of(const std::vector<double>& lengths) {
  Cuts cuts;
  std::int64_t first = 0;
  for (const double length : lengths) {
    cuts.push_back({{static_cast<std::int64_t>(length), 1}, first});
    first += cuts.back().count();
  }
  return cuts;
}

Cells cut(const Array& source, const std::vector<Cuts>& dimensions) {
  Extents extents;
  for (const Cuts& cuts : dimensions) extents.push_back(std::ssize(cuts));
  Cells cells{Shape(extents), {}};
  for (std::int64_t number = 0; number < cells.shape.count(); ++number) {
    std::vector<Subscript> block;
    std::int64_t rest = number;
    for (const Cuts& cuts : dimensions) {
      block.push_back(cuts[rest % std::ssize(cuts)]);
      rest /= std::ssize(cuts);
    }
    cells.arrays.push_back(pick(source, block));
  }
  return cells;
}

void num2cell(Call& call) {
  const Array source = to_array(call[0]);
  const Extents kept = call.size() > 1 ? whole_numbers(call, call[1], "the dimension") : Extents();
  if (std::ranges::adjacent_find(kept, std::greater_equal{}) != kept.end())
    decline("dimensions out of order");
  if (!kept.empty() && kept.front() < 1) fail("call:badDimension", "num2cell: dimensions must be positive");
  std::vector<Cuts> dimensions;
  for (const std::int64_t extent : source.shape().extents()) {
    const bool stays_whole = std::ranges::count(kept, std::ssize(dimensions) + 1) > 0;
    dimensions.push_back(stays_whole ? Cuts{colon_over(extent)} : cuts_of(std::vector<double>(extent, 1)));
  }
  call.give(cut(source, dimensions));
}

void mat2cell(Call& call) {
  const Array source = to_array(call[0]);
  std::vector<Cuts> dimensions(std::max(source.shape().rank(), call.size() - 1));
  for (std::size_t dimension = 0; dimension < dimensions.size(); ++dimension) {
    const auto extent = static_cast<double>(source.shape()[dimension]);
    const std::vector<double> lengths =
        dimension + 1 < call.size() ? numbers_of(call[dimension + 1]) : std::vector{extent};
    if (std::ranges::any_of(lengths,
                            [](double length) { return length < 0 || length != std::floor(length); }) ||
        std::accumulate(lengths.begin(), lengths.end(), 0.0) != extent) {
      fail("size:mismatch", "mat2cell: the lengths for dimension {} must be whole numbers that add up to {}",
           dimension + 1, extent);
    }
    dimensions[dimension] = cuts_of(lengths);
  }
  call.give(cut(source, dimensions));
}

// Octave's own functions, such as hankel, are built from this one.
void cellslices(Call& call) {
  const Array source = to_array(call[0]);
  const std::vector<double> firsts = numbers_of(call[1]);
  const std::vector<double> lasts = numbers_of(call[2]);
  if (firsts.size() != lasts.size()) {
    fail("size:mismatch", "cellslices: got {} lower bounds and {} upper", firsts.size(), lasts.size());
  }
  const std::size_t dimension =
      call.size() > 3 ? dimension_of(call, call[3]) : source.shape().first_non_singleton();
  const std::int64_t extent = source.shape()[dimension];
  Cells cells{{1, std::ssize(firsts)}, {}};
  for (std::size_t index = 0; index < firsts.size(); ++index) {
    const std::int64_t count = whole_number(call, number(lasts[index] - firsts[index] + 1), "a length");
    const Subscript run = read_subscript(Range{firsts[index], 1, std::max<std::int64_t>(count, 0)}, extent);
    require_within(call.name, run, dimension, extent, source.shape());
    cells.arrays.push_back(pick_along(source, dimension, run));
  }
  call.give(std::move(cells));
}

// In [a, b] = num2cell(x){:}, Octave asks the function for as many outputs as the indexing will give.
constexpr int any_outputs = std::numeric_limits<int>::max();

const Family cell_blocks_family{{"cellslices", 3, 4, cellslices, Reach::method, any_outputs},
                                {"num2cell", 1, 2, num2cell, Reach::method, any_outputs},
                                {"mat2cell", 2, any_number, mat2cell, Reach::method, any_outputs}};

}  // namespace
}  // namespace gpulab
