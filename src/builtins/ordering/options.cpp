#include "builtins/ordering/options.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "array/rearrange.hpp"
#include "array/slices.hpp"
#include "builtins/arguments.hpp"

namespace gpulab {

Array data_argument(const Value& value) {
  if (is_text(value)) decline("text");
  return to_array(value);
}

Array real_argument(const Call& call, const Value& value, std::string_view what) {
  if (is_complex(type_of(value)))
    fail("type:complex", "{}: {} must be real, got {}", call.name, what, describe(value));
  return to_array(value);
}

const Value* Options::take_unless_text() {
  return remain() && !is_text(call_[next_]) ? &call_[next_++] : nullptr;
}

std::optional<std::size_t> Options::take_dimension() {
  const Value* value = take_unless_text();
  return value == nullptr ? std::nullopt : std::optional(dimension_of(call_, *value));
}

bool Options::take(std::string_view word) {
  if (!remain() || !is_option(call_[next_], word)) return false;
  ++next_;
  return true;
}

std::string_view Options::take_any(std::initializer_list<std::string_view> words) {
  for (const std::string_view word : words) {
    if (take(word)) return word;
  }
  return {};
}

const Value* Options::take_named(std::string_view name) {
  if (!take(name)) return nullptr;
  if (!remain()) fail("call:badOption", "{}: '{}' must be followed by its value", call_.name, name);
  return &call_[next_++];
}

std::string_view Options::take_named(std::string_view name, std::initializer_list<std::string_view> words) {
  const Value* value = take_named(name);
  if (value == nullptr) return {};
  for (const std::string_view word : words) {
    if (is_option(*value, word)) return word;
  }
  reject_option(call_, *value, fmt::format("one of '{}' for '{}'", fmt::join(words, "', '"), name));
}

void Options::finish(std::string_view accepted) const {
  if (remain()) reject_option(call_, call_[next_], accepted);
}

Along take_dimensions(const Call& call, Options& options, const Array& array) {
  const Shape& shape = array.shape();
  if (options.take("all")) return {as_column(array), 0};
  const Value* given = options.take_unless_text();
  if (given == nullptr)
    return {shape.is_zero_by_zero() ? as_column(array) : array, shape.first_non_singleton()};
  Extents listed = whole_numbers(call, *given, "the dimension");
  if (listed.size() < 2) return {array, dimension_of(call, *given)};
  std::ranges::sort(listed);
  if (listed[0] < 1 || std::ranges::adjacent_find(listed) != listed.end()) {
    fail("call:badDimension", "{}: dimensions must be positive and distinct, got [{}]", call.name,
         fmt::join(listed, " "));
  }
  const std::int64_t rank = std::ssize(shape.extents());
  const std::int64_t first = std::min(listed[0] - 1, rank);
  Extents order;
  Extents later;
  Extents extents = shape.extents();
  for (std::int64_t dimension = 0; dimension < rank; ++dimension) {
    const bool merged = std::ranges::binary_search(listed, dimension + 1);
    (merged || dimension < first ? order : later).push_back(dimension);
    if (merged && dimension > first) extents[first] *= std::exchange(extents[dimension], 1);
  }
  order.insert(order.end(), later.begin(), later.end());
  return {permute(array, order).reshaped(Shape(std::move(extents))), static_cast<std::size_t>(first)};
}

}  // namespace gpulab
