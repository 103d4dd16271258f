#include "kernels/launching/index_ranges.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace gpulab {
namespace {

using source::Polynomial;
using source::ThreadIndex;

std::int64_t rounded_up(double value) { return std::llround(std::ceil(std::clamp(value, 0.0, 0x1p53))); }

}  // namespace

const Array* IndexRanges::array_at(std::size_t place) const {
  if (const auto* read = std::get_if<ReadArray>(&arguments_[place])) return &read->array;
  const auto* written = std::get_if<WrittenArray>(&arguments_[place]);
  return written == nullptr ? nullptr : &written->array;
}

// NaN if it holds anything but the launch's scalars.
double IndexRanges::evaluate(const Polynomial& value) const {
  return value.evaluate([&](source::Symbol symbol) {
    constexpr double unknown = std::numeric_limits<double>::quiet_NaN();
    const auto number = static_cast<std::size_t>(symbol - source::first_parameter_symbol);
    const auto* bytes =
        number / 4 < arguments_.size() ? std::get_if<ValueBytes>(&arguments_[number / 4]) : nullptr;
    if (bytes == nullptr) return unknown;
    read_.set(number / 4 % read_.size());
    const ElementType type = real_of(*instance_.parameters[number / 4].type);
    const std::size_t start = number % 4 * size_of(type);
    return start < bytes->size() ? Scalar(type, &(*bytes)[start]).real() : unknown;
  });
}

std::optional<std::int64_t> IndexRanges::by_limits(const ThreadIndex& index) const {
  std::optional<std::int64_t> most;
  bool has_unknown = false;
  bool has_argument = false;
  for (const Polynomial& limit : index.limits) {
    const double value = evaluate(limit);
    has_unknown |= std::isnan(value);
    if (std::isnan(value)) continue;
    has_argument |= !limit.constant();
    most = std::max(most.value_or(0), rounded_up(value));
  }
  // A number beside an unknown limit is likely the width of a border.
  return has_unknown && !has_argument ? std::nullopt : most;
}

// An index runs until it reaches the next larger stride, and the last one to the end of the array.
std::optional<std::int64_t> IndexRanges::by_access(const source::Access& access, std::size_t which) const {
  const Array* array = array_at(access.place);
  const source::Parameter& parameter = instance_.parameters[access.place];
  if (array == nullptr || !parameter.type) return std::nullopt;
  if (array->count() == 0) return 0;
  const double offset = evaluate(access.offset);
  const auto rank = [&](std::size_t each) {
    return std::tuple(evaluate(access.strides[each]), access.strides[each].degree(), each);
  };
  const auto own = rank(which);
  double next = static_cast<double>(array->count()) / parameter.width;
  for (std::size_t each = 0; each < access.strides.size(); ++each) {
    const auto other = rank(each);
    if (!(offset >= 0 && offset < std::get<0>(other))) return std::nullopt;
    if (other > own) next = std::min(next, std::get<0>(other));
  }
  return rounded_up((next - offset) / std::get<0>(own));
}

std::optional<std::int64_t> IndexRanges::extent(std::size_t which) const {
  const source::ThreadIndices& found = instance_.indices;
  const ThreadIndex& index = found.indices[which];
  const bool is_alone = found.indices.size() == 1;
  const bool spans_blocks = index.kind == ThreadIndex::Kind::whole || index.kind == ThreadIndex::Kind::tiled;
  std::optional<std::int64_t> accessed;
  bool is_plain = !found.has_other_accesses;
  for (const source::Access& access : found.accesses) {
    const std::optional<std::int64_t> count = by_access(access, which);
    is_plain &= count.has_value();
    accessed = std::max(accessed, count);
    if (accessed && is_alone && spans_blocks && !index.limits.empty()) return largest_extent(0, 1);
  }
  if (is_alone && spans_blocks) {
    if (is_plain && accessed) return accessed;
    return std::max(largest_extent(0, 1), index.is_looped ? 0 : by_limits(index).value_or(0));
  }
  if (const auto known = std::max(accessed, by_limits(index))) return known;
  if (is_alone) return largest_extent(0, 1);
  if (!found.numbers_threads && (!index.is_looped || index.limits.empty())) return std::nullopt;
  return largest_extent(index.axis, found.indices.back().axis + 1);
}

std::int64_t IndexRanges::largest_extent(int axis, int dimensions) const {
  const Array* largest = nullptr;
  std::int64_t most = -1;
  for (std::size_t place = 0; place < arguments_.size(); ++place) {
    const Array* array = array_at(place);
    const std::int64_t values = array == nullptr ? -1 : array->count() / instance_.parameters[place].width;
    if (values <= most) continue;
    most = values;
    largest = array;
  }
  if (largest == nullptr) return 1;
  if (dimensions == 1 || most == 0) return axis == 0 ? most : 1;
  const Shape& shape = largest->shape();
  const std::int64_t columns = largest->count() / shape[0];
  if (axis == 0) return std::max<std::int64_t>(most / columns, 1);
  if (dimensions == 2) return axis == 1 ? columns : 1;
  return axis == 1 ? shape[1] : columns / shape[1];
}

bool IndexRanges::can_stop(const ThreadIndex& index, std::int64_t extent) {
  return std::ranges::any_of(index.limits, [&](const Polynomial& limit) {
    return limit.constant().value_or(static_cast<double>(extent)) >= static_cast<double>(extent);
  });
}

}  // namespace gpulab
