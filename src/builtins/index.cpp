// x(i, j, ...): a view where the subscripts are evenly spaced, and a table read otherwise.
#include <algorithm>

#include "array/rearrange.hpp"
#include "array/subscript.hpp"
#include "builtins/arguments.hpp"
#include "builtins/subscript.hpp"
#include "builtins/subscript_lists.hpp"

namespace gpulab {
namespace {

bool has_one_long_dimension(const Shape& shape) {
  return std::ranges::count_if(shape.extents(), [](auto extent) { return extent != 1; }) == 1;
}

// A vector indexed by a vector keeps its own direction; otherwise the subscript gives the shape.
Shape linear_result_shape(const Shape& source, const Shape& subscript) {
  if (has_one_long_dimension(source) && has_one_long_dimension(subscript)) {
    return source.with(source.first_non_singleton(), subscript.count());
  }
  return subscript;
}

void index(Call& call) {
  const Array source = to_array(call[0]);
  const std::span<const Value> values = call.arguments.subspan(1);
  if (values.empty()) return call.give(source);
  if (values.size() == 1 && is_option(values[0], ":")) return call.give(source.reshaped({source.count(), 1}));

  const Extents extents = extents_seen(source.shape(), values.size());
  const auto read = [&](const Value& value, std::size_t position) {
    Subscript subscript = read_subscript(value, extents[position]);
    require_within("index", subscript, position, extents[position], source.shape());
    return subscript;
  };
  // A list of a few runs is first a colon, and then views side by side.
  SmallVector<Subscript, 3> subscripts;
  std::vector<std::pair<std::size_t, std::vector<Subscript>>> lists;
  for (std::size_t position = 0; position < values.size(); ++position) {
    const SmallVector<Range> runs = runs_in(values[position]);
    if (runs.size() <= 1) {
      Subscript& only =
          subscripts.emplace_back(runs.empty() ? read(values[position], position) : read(runs[0], position));
      if (!runs.empty()) only.shape = shape_of(values[position]);
      continue;
    }
    subscripts.push_back(colon_over(extents[position]));
    lists.push_back({position, {}});
    for (const Range& run : runs) lists.back().second.push_back(read(run, position));
  }
  Array picked = pick(source, {subscripts.data(), subscripts.size()});
  for (const auto& [position, runs] : lists) {
    SmallVector<Array> parts;
    for (const Subscript& run : runs) parts.push_back(pick_along(picked, position, run));
    picked = joined({parts.data(), parts.size()}, position,
                    picked.shape().with(position, shape_of(values[position]).count()));
  }
  if (values.size() > 1) return call.give(std::move(picked));
  call.give(picked.reshaped(
      linear_result_shape(source.shape(), lists.empty() ? subscripts[0].shape : shape_of(values[0]))));
}

const Family index_family{{"index", 1, any_number, index, Reach::internal}};

}  // namespace
}  // namespace gpulab
