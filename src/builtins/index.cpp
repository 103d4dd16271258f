// x(i, j, ...): a view where the subscripts are evenly spaced, and a gather otherwise.
#include <algorithm>

#include "array/subscript.hpp"
#include "builtins/arguments.hpp"
#include "builtins/subscript.hpp"

namespace gpulab {
namespace {

bool lies_along_one_dimension(const Shape& shape) {
  return std::ranges::count_if(shape.extents(), [](auto extent) { return extent != 1; }) == 1;
}

// A vector indexed by a vector keeps its own direction; otherwise the subscript gives the shape.
Shape linear_result_shape(const Shape& source, const Subscript& subscript) {
  if (lies_along_one_dimension(source) && lies_along_one_dimension(subscript.shape)) {
    return source.with(source.first_non_singleton(), subscript.count());
  }
  return subscript.shape;
}

void index(Call& call) {
  const Array source = to_array(call[0]);
  const std::span<const Value> values = call.arguments.subspan(1);
  if (values.empty()) return call.give(source);
  if (values.size() == 1 && is_option(values[0], ":")) return call.give(source.reshaped({source.count(), 1}));

  const Extents extents = extents_seen(source.shape(), values.size());
  SmallVector<Subscript, 3> subscripts;
  for (std::size_t place = 0; place < values.size(); ++place) {
    require_within("index", subscripts.emplace_back(read_subscript(values[place], extents[place])), place,
                   extents[place], source.shape());
  }
  const Array picked = pick(source, {subscripts.data(), subscripts.size()});
  call.give(values.size() == 1 ? picked.reshaped(linear_result_shape(source.shape(), subscripts[0]))
                               : picked);
}

const Family family{{"index", 1, any_number, index, Reach::internal}};

}  // namespace
}  // namespace gpulab
