// x(i, :, ...) = [].
#include <algorithm>

#include "array/convert.hpp"
#include "array/creation.hpp"
#include "array/ordering/primitives.hpp"
#include "array/slices.hpp"
#include "array/subscript.hpp"
#include "builtins/subscript.hpp"
#include "builtins/table.hpp"
#include "core/dialect.hpp"
#include "runtime/assignment.hpp"

namespace gpulab {
namespace {

bool is_run(const Subscript& subscript) { return !subscript.listed && std::abs(subscript.step) == 1; }

// The positions up to `extent` that `removed`, which is not empty, leaves.
Subscript complement(const Subscript& removed, std::int64_t extent) {
  if (!is_run(removed)) {
    const Array all = filled(Scalar::of(ElementType::logical, 1), {extent, 1});
    const Array none = filled(Scalar::of(ElementType::logical, 0));
    return listing(positions_of(assign_at(all, removed.positions(removed.shape), none)));
  }
  const std::int64_t first = removed.step > 0 ? removed.first : removed.first - removed.count() + 1;
  const Shape kept{extent - removed.count(), 1};
  if (first == 0) return {kept, removed.count()};
  if (first == kept.count()) return {kept};
  static constexpr ScalarOp skip{"index", "a < b ? a : a + c"};
  const Array counter = sequence(kept);
  const Array gap = int64_constant(first);
  const Array width = int64_constant(removed.count());
  return listing(apply(skip, ElementType::int64, kept, {&counter, &gap, &width}));
}

// What Octave cuts out in one piece: a range that goes up by 1, or a mask that is true only at its start, and
// in more than a sixteenth of its elements.
bool is_one_piece(const Subscript& removed, std::int64_t subscript_length) {
  if (removed.form == Subscript::Form::range) return removed.step == 1;
  const std::int64_t count = removed.count();
  if (removed.form != Subscript::Form::mask || count <= subscript_length / 16) return false;
  if (!removed.listed) return removed.first == 0 && removed.step == 1;
  return read_number(slice(removed.listed->reshaped({count, 1}), 0, count - 1, 1)) + 1 ==
         static_cast<double>(count);
}

// A vector keeps its direction, and any other array becomes a row. In Octave that becomes a column, unless
// one piece goes; and then a vector along a later dimension becomes a row too.
Array without_elements(const Array& source, const Value& subscript) {
  const Shape& shape = source.shape();
  const Subscript removed = read_target_subscript(subscript, source.count());
  if (removed.is_colon) return filled(Scalar::of(source.type(), 0), Shape());
  if (removed.count() == 0) return source;
  require_within("deletion", removed, 0, source.count(), shape);
  const Array kept = pick(source, std::array{complement(removed, source.count())});
  const std::size_t along = shape.first_non_singleton();
  const bool is_line = source.count() > 1 && shape[along] == source.count();
  const bool is_row =
      in_octave() ? !(is_line && along < 2) && is_one_piece(removed, shape_of(subscript).count()) : !is_line;
  if (is_row) return kept.reshaped({1, kept.count()});
  return kept.reshaped(is_line ? shape.with(along, kept.count()) : Shape{kept.count(), 1});
}

// 1:end stands for a colon, unless nothing else says which dimension to shorten.
std::size_t dimension_to_shorten(std::span<const Subscript> subscripts, const Shape& shape) {
  std::optional<std::size_t> partial;
  std::optional<std::size_t> whole;
  for (std::size_t dimension = subscripts.size(); dimension-- > 0;) {
    const Subscript& subscript = subscripts[dimension];
    if (subscript.is_colon) continue;
    require_within("deletion", subscript, dimension, shape[dimension], shape);
    const bool covers = subscript.count() >= shape[dimension] &&
                        (!subscript.may_repeat || complement(subscript, shape[dimension]).count() == 0);
    if (!covers && partial) {
      fail("index:badDeletion", "deletion: every subscript but one must be a colon, for an array of size {}",
           to_string(shape));
    }
    (covers ? whole : partial) = dimension;
  }
  return partial.value_or(whole.value_or(0));
}

void remove(Call& call) {
  const Array source = to_array(call[0]);
  const Shape& shape = source.shape();
  if (call.size() == 2) return call.give(without_elements(source, call[1]));
  std::vector<Subscript> subscripts;
  for (const Value& value : call.arguments.subspan(1)) {
    subscripts.push_back(read_target_subscript(value, shape[subscripts.size()]));
  }
  const auto picks_nothing = [](const Subscript& subscript) {
    return !subscript.is_colon && subscript.count() == 0;
  };
  // With several subscripts that are not colons, Octave also lets a colon over nothing pick nothing.
  const bool is_slice = std::ranges::count(subscripts, false, &Subscript::is_colon) <= 1;
  if (std::ranges::any_of(subscripts, picks_nothing) ||
      (in_octave() && !is_slice && std::ranges::count(subscripts, 0, &Subscript::count) > 0))
    return call.give(source);
  const std::size_t dimension = dimension_to_shorten(subscripts, shape);
  const Subscript& removed = subscripts[dimension];
  call.give(removed.count() == 0 ? source
                                 : pick_along(source, dimension, complement(removed, shape[dimension])));
}

const Family remove_family{{"remove", 2, any_number, remove, Reach::internal}};

}  // namespace
}  // namespace gpulab
