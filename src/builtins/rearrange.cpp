// The call forms of the functions that reshape, permute, repeat and join.
#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "array/convert.hpp"
#include "array/elementwise.hpp"
#include "array/rearrange.hpp"
#include "builtins/arguments.hpp"
#include "core/dialect.hpp"
#include "core/limits.hpp"

namespace gpulab {
namespace {

void reshape(Call& call) {
  const Array source = to_array(call[0]);
  Extents extents;
  std::optional<std::size_t> unknown;
  if (call.size() == 2) extents = whole_numbers(call, call[1], "a size");
  for (std::size_t argument = 1; call.size() > 2 && argument < call.size(); ++argument) {
    const bool left_open = is_placeholder(call[argument]);
    if (left_open && unknown) fail("call:badArgument", "reshape: only one size can be left open with []");
    if (left_open) unknown = extents.size();
    extents.push_back(left_open ? 1 : whole_number(call, call[argument], "a size"));
  }
  if (extents.size() < 2 || *std::ranges::min_element(extents) < 0) {
    fail("call:badArgument", "reshape: needs at least two sizes, none negative; got [{}]",
         fmt::join(extents, " "));
  }
  Shape shape(extents);
  if (unknown) shape = shape.with(*unknown, shape.count() == 0 ? 0 : source.count() / shape.count());
  if (shape.count() != source.count()) {
    fail("size:mismatch", "reshape: the {} elements of a {} array do not fill {}", source.count(),
         to_string(source.shape()), to_string(shape));
  }
  call.give(source.reshaped(std::move(shape)));
}

void permute_or_undo(Call& call) {
  const Array source = to_array(call[0]);
  const Extents given = whole_numbers(call, call[1], "the order");
  Extents counting(std::max(given.size(), source.shape().rank()));
  std::iota(counting.begin(), counting.end(), 1);
  if (!std::ranges::is_permutation(given, counting)) {
    fail("call:badArgument", "{}: the order must hold each of 1 to {} once, got [{}]", call.name,
         counting.size(), fmt::join(given, " "));
  }
  Extents order(given.size());
  for (std::int64_t position = 0; position < std::ssize(given); ++position) {
    if (call.name == "permute") {
      order[position] = given[position] - 1;
    } else {
      order[given[position] - 1] = position;
    }
  }
  call.give(permute(source, order));
}

void transpose(Call& call) {
  const Array source = to_array(call[0]);
  if (source.shape().rank() > 2) {
    fail("size:notMatrix", "{}: needs a matrix, got {}. For more dimensions use permute", call.name,
         to_string(source.shape()));
  }
  const Array turned = permute(source, {1, 0});
  call.give(call.name == "ctranspose" && is_complex(source.type()) ? op::conj(turned) : turned);
}

void squeeze(Call& call) { call.give(squeezed(to_array(call[0]))); }

void shiftdim(Call& call) {
  const Array source = to_array(call[0]);
  Extents extents = source.shape().extents();
  const std::int64_t rank = std::ssize(extents);
  const std::int64_t given = call.size() > 1
                                 ? whole_number(call, call[1], "the shift")
                                 : static_cast<std::int64_t>(source.shape().first_non_singleton());
  if (given < -max_dimensions)
    fail("call:badDimension", "shiftdim: an array has at most {} dimensions", max_dimensions);
  const std::int64_t shift = given < 0 ? given : given % rank;
  if (shift < 0) {
    extents.insert(extents.begin(), -shift, 1);
    call.give(source.reshaped(Shape(std::move(extents))));
  } else {
    Extents order(rank);
    for (std::int64_t position = 0; position < rank; ++position) order[position] = (position + shift) % rank;
    call.give(permute(source, order));
  }
  call.give(number(static_cast<double>(shift)));
}

void repmat(Call& call) {
  const Array source = to_array(call[0]);
  Extents counts;
  for (const Value& argument : call.arguments.subspan(1)) {
    if (is_placeholder(argument) || !shape_of(argument).is_vector())
      decline("counts that are empty or a matrix");
    if (call.size() > 3 && !shape_of(argument).is_scalar()) decline("a vector among three or more counts");
    for (const std::int64_t count : whole_numbers(call, argument, "a count"))
      counts.push_back(std::max<std::int64_t>(count, 0));
  }
  if (counts.size() == 1) counts.push_back(std::int64_t{counts[0]});
  counts.resize(std::max(counts.size(), source.shape().rank()), 1);
  Extents extents;
  for (std::size_t dimension = 0; dimension < counts.size(); ++dimension) {
    extents.push_back(Shape{source.shape()[dimension], counts[dimension]}.count());
  }
  Shape shape(std::move(extents));
  Layout layout;
  for (std::size_t dimension = 0; dimension < counts.size(); ++dimension) {
    layout.append({source.shape()[dimension], source.shape().stride(dimension)});
    layout.append({counts[dimension], 0});
  }
  call.give(view(source, std::move(layout), std::move(shape)));
}

// Brackets also skip a 1x0 or 0x1 part that does not fit; cat skips only 0x0.
Shape joined_shape(const Call& call, std::span<const Value> parts, std::size_t dimension) {
  const auto is_skipped = [&](const Shape& shape) {
    return shape.is_zero_by_zero() || (call.name != "cat" && shape.rank() == 2 && shape[0] + shape[1] == 1);
  };
  const auto counts = [](const Value& part) { return !shape_of(part).is_zero_by_zero(); };
  const bool has_others = std::ranges::any_of(parts, counts);
  // Octave lets a 0x0 part count where it fits, unless it leads three or more along a later dimension.
  if (has_others && parts.size() > 2 && dimension > 1)
    parts = {std::ranges::find_if(parts, counts), parts.end()};
  Shape joined = shape_of(parts[0]);
  for (const Value& part : parts.subspan(1)) {
    const Shape shape = shape_of(part);
    if (has_others && !counts(part) && !in_octave()) continue;
    if (shape.with(dimension, 1) == joined.with(dimension, 1)) {
      joined = joined.with(dimension, joined[dimension] + shape[dimension]);
    } else if (is_skipped(joined) && !shape.is_zero_by_zero()) {
      joined = is_skipped(shape) && !joined.is_zero_by_zero() ? Shape() : shape;
    } else if (!is_skipped(shape)) {
      fail("size:mismatch", "{}: sizes must agree except in dimension {}, got {} and {}", call.name,
           dimension + 1, to_string(joined), to_string(shape));
    }
  }
  return joined;
}

void join_arguments(Call& call) {
  const bool has_dimension = call.name == "cat";
  const std::size_t dimension = has_dimension ? dimension_of(call, call[0]) : call.name == "horzcat" ? 1 : 0;
  const std::span<const Value> parts = call.arguments.subspan(has_dimension ? 1 : 0);
  if (std::ranges::any_of(parts, is_text)) decline("text");
  ElementType type = type_of(parts[0]);
  for (const Value& part : parts) type = container_type(call.name, type, type_of(part));
  const Shape shape = joined_shape(call, parts, dimension);

  SmallVector<Array> arrays;
  for (const Value& part : parts) arrays.push_back(to_array(part, type));
  call.give(joined({arrays.data(), arrays.size()}, dimension, shape));
}

const Family rearrange_family{
    {"reshape", 2, any_number, reshape},
    {"permute", 2, 2, permute_or_undo},
    {"ipermute", 2, 2, permute_or_undo},
    {"transpose", 1, 1, transpose},
    {"ctranspose", 1, 1, transpose},
    {"squeeze", 1, 1, squeeze},
    {"shiftdim", 1, 2, shiftdim, Reach::method, 2},
    {"repmat", 2, any_number, repmat},
    {"horzcat", 1, any_number, join_arguments},
    {"vertcat", 1, any_number, join_arguments},
    {"cat", 2, any_number, join_arguments},
};

}  // namespace

}  // namespace gpulab
