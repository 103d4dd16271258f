// unique, ismember, intersect, setdiff and union.
#include <algorithm>
#include <set>

#include "array/convert.hpp"
#include "array/creation.hpp"
#include "array/elementwise.hpp"
#include "array/ordering/distinct.hpp"
#include "array/ordering/lines.hpp"
#include "array/ordering/primitives.hpp"
#include "array/rearrange.hpp"
#include "array/slices.hpp"
#include "builtins/arguments.hpp"
#include "builtins/ordering/options.hpp"
#include "builtins/realness.hpp"
#include "core/dialect.hpp"

namespace gpulab {
namespace {

bool is_row(const Shape& shape) { return shape.rank() == 2 && shape[0] == 1; }
bool is_column(const Shape& shape) { return shape.rank() == 2 && shape[1] == 1; }

struct SetRequest {
  bool by_rows = false;
  bool legacy = false;
  DistinctRule rule = {};
  bool gives_row = false;

  // A set's members, as the rows of a matrix.
  Array members(const Call& call, const Array& set) const {
    if (!by_rows) return as_column(set);
    if (set.shape().rank() > 2)
      fail("size:notMatrix", "{}: 'rows' needs a matrix, got {}", call.name, to_string(set.shape()));
    return set;
  }
  Array values(const Array& members) const { return gives_row && !by_rows ? as_row(members) : members; }
  Array indices(const Array& positions) const { return one_based(legacy ? values(positions) : positions); }
};

SetRequest read_set_request(const Call& call, std::size_t first) {
  Options options(call, first);
  std::set<std::string_view> words;
  while (options.remain()) {
    std::string_view word = options.take_any({"rows", "legacy"});
    if (word.empty() && call.name != "ismember") word = options.take_any({"sorted", "stable"});
    if (word.empty() && call.name == "unique") word = options.take_any({"first", "last"});
    if (word.empty())
      options.finish(call.name == "ismember" ? "'rows' or 'legacy'"
                                             : "'rows', and 'sorted', 'stable' or 'legacy'");
    if (!words.insert(word).second) fail("call:badOption", "{}: '{}' is given twice", call.name, word);
  }
  const std::size_t orders = words.count("sorted") + words.count("stable");
  if (orders + words.count("first") + words.count("last") > 1 || orders + words.count("legacy") > 1) {
    fail("call:badOption", "{}: 'sorted' and 'stable' go with no other order, and 'first' not with 'last'",
         call.name);
  }
  const bool legacy = words.contains("legacy");
  return {words.contains("rows"),
          legacy,
          {words.contains("stable"),
           words.contains("last") || (legacy && (in_octave() || !words.contains("first")))}};
}

struct TwoSets {
  SetRequest request;
  Array first, second;  // the members
};

TwoSets read_sets(const Call& call) {
  if (is_text(call[0]) || is_text(call[1])) decline("text");
  SetRequest request = read_set_request(call, 2);
  const Shape one = shape_of(call[0]);
  const Shape other = shape_of(call[1]);
  request.gives_row = request.legacy ? !is_column(one) || !is_column(other)
                                     : is_row(one) && (is_row(other) || call.name == "setdiff");
  Array first = request.members(call, to_array(call[0]));
  Array second = request.members(call, to_array(call[1]));
  if (first.shape()[1] == second.shape()[1] || first.count() == 0 || second.count() == 0)
    return {request, first, second};
  fail("size:mismatch", "{}: with 'rows' both must have as many columns, got {} and {}", call.name,
       to_string(one), to_string(other));
}

Matches match(const Array& rows, const Array& table, bool last) {
  if (!last) return match_rows(rows, table);
  const Matches backwards = match_rows(rows, reversed(table, 0));
  return {backwards.found, int64_constant(table.shape()[0] - 1) - backwards.positions};
}

void give_empty_indices(Call& call, const Shape& shape) {
  while (std::ssize(call.results) < call.outputs) call.give(filled(Scalar(), shape));
}

// In Octave an empty set is a column unless it was given as [], and its indices are [].
bool gives_empty(Call& call, const Array& members, const SetRequest& request) {
  if (members.shape()[0] > 0) return false;
  const Shape given = shape_of(call[0]);
  const bool stays = std::ranges::max(given.extents()) == 0;
  call.give(!in_octave() ? request.values(members) : stays ? members.reshaped(given) : members);
  give_empty_indices(call, in_octave() ? Shape() : Shape{0, 1});
  return true;
}

// Octave compares two sets in the class that holds them both, so fractions round to meet integers.
Matches match_sets(const Call& call, const Array& rows, const Array& table, bool last) {
  if (!in_octave()) return match(rows, table, last);
  const ElementType type = container_type(call.name, rows.type(), table.type());
  return match(convert(rows, type), convert(table, type), last);
}

// Octave gives the last match, and looks for real and imaginary parts separately.
Matches members_in_octave(const Call& call, const Array& rows, const Array& table, bool by_rows) {
  if (!is_complex(rows.type()) && !is_complex(table.type()))
    return by_rows && table.shape()[0] > 1 ? match_sets(call, rows, table, true) : match(rows, table, true);
  const auto by_part = [&](const Unary& part) {
    return members_in_octave(call, part(rows), part(table), by_rows);
  };
  const Matches real = by_part(op::real);
  const Matches imaginary = by_part(op::imag);
  return {real.found & imaginary.found, op::smaller(real.positions, imaginary.positions)};
}

void unique(Call& call) {
  const Array source = data_argument(call[0]);
  SetRequest request = read_set_request(call, 1);
  request.gives_row = is_row(source.shape());
  const Array members = request.members(call, source);
  if (gives_empty(call, members, request)) return;
  if (call.outputs == 1) return call.give(request.values(distinct_values(members, request.rule)));
  const auto all = call.outputs > 2 ? std::optional(distinct_rows(members, request.rule)) : std::nullopt;
  const Array picks = all ? all->picks : distinct_picks(members, request.rule);
  call.give(request.values(take_along(members, picks, 0)));
  call.give(request.indices(picks));
  if (all) call.give(request.indices(all->groups));
}

void ismember(Call& call) {
  const auto [request, first, second] = read_sets(call);
  const Matches matches = in_octave() ? members_in_octave(call, first, second, request.by_rows)
                                      : match(first, second, request.legacy);
  const Shape shape = request.by_rows ? matches.found.shape() : shape_of(call[0]);
  call.give(matches.found.reshaped(shape));
  if (call.outputs > 1)
    call.give(where(matches.found, one_based(matches.positions), filled(Scalar())).reshaped(shape));
}

void intersect(Call& call) {
  const auto [request, first, second] = read_sets(call);
  const ElementType type = container_type(call.name, first.type(), second.type());
  if (first.count() == 0 || second.count() == 0) {
    if (!in_octave()) {
      call.give(request.values(missing(type, {0, first.shape()[1]})));
      return give_empty_indices(call, {0, 1});
    }
    const bool has_logical = first.type() == ElementType::logical || second.type() == ElementType::logical;
    call.give(has_logical ? Value(std::string()) : filled(Scalar(), Shape()));
    return give_empty_indices(call, Shape());
  }
  const Array picks = distinct_picks(first, request.rule);
  const Matches matches = match_sets(call, take_along(first, picks, 0), second, request.legacy);
  const Array kept = positions_of(matches.found);
  // Two sets of one member each have [] in common in Octave.
  if (in_octave() && kept.count() == 0 && picks.count() == 1 && distinct_picks(second, {}).count() == 1) {
    call.give(missing(type, {0, request.by_rows ? first.shape()[1] : 0}));
    return give_empty_indices(call, Shape());
  }
  const Array positions = take(picks, kept);
  call.give(request.values(convert(take_along(first, positions, 0), type)));
  if (call.outputs > 1) call.give(request.indices(positions));
  if (call.outputs > 2) call.give(request.indices(take(matches.positions, kept)));
}

void setdiff(Call& call) {
  auto [request, first, second] = read_sets(call);
  if (in_octave() && second.count() == 0) request.gives_row = is_row(shape_of(call[0]));
  if (gives_empty(call, first, request)) return;
  const Array picks = distinct_picks(first, request.rule);
  const Array found = match_sets(call, take_along(first, picks, 0), second, false).found;
  const Array positions = take(picks, positions_of(!found));
  call.give(request.values(take_along(first, positions, 0)));
  // Octave deletes from the indices, and nothing left of one is a row.
  if (in_octave() && picks.count() == 1 && !request.by_rows) return call.give(one_based(as_row(positions)));
  if (call.outputs > 1) call.give(request.indices(positions));
}

void union_of(Call& call) {
  auto [request, first, second] = read_sets(call);
  const ElementType type = container_type(call.name, first.type(), second.type());
  // Octave counts a row of the first set even if its brackets then drop it.
  const std::int64_t given_rows = first.shape()[0];
  if (first.shape()[1] != second.shape()[1]) {
    // The slighter set gives way, and in Octave's brackets 1x0 and 0x1 both do.
    const auto weight = [](const Array& set) {
      return std::pair(set.count(), set.shape()[0] + set.shape()[1]);
    };
    if (in_octave() && weight(first) == weight(second)) first = second = missing(type, Shape());
    const bool drops_second = weight(second) <= weight(first);
    (drops_second ? second : first) = missing(type, {0, (drops_second ? first : second).shape()[1]});
  }
  const Array members = concatenate(0, {convert(first, type), convert(second, type)});
  if (members.shape()[0] == 0) {
    call.give(in_octave() ? members : request.values(members));
    return give_empty_indices(call, {0, 1});
  }
  if (call.outputs == 1) return call.give(request.values(distinct_values(members, request.rule)));
  const Array picks = distinct_picks(members, request.rule);
  const std::int64_t split = in_octave() ? given_rows : first.shape()[0];
  const Array in_first = picks < int64_constant(split);
  const auto give_positions = [&, &request = request](const Array& chosen, std::int64_t offset) {
    const Array positions = offset_by(take(picks, positions_of(chosen)), offset);
    // Octave chooses by a mask, and nothing chosen from one is [].
    const bool is_none_of_one = in_octave() && picks.count() == 1 && positions.count() == 0;
    call.give(is_none_of_one ? filled(Scalar(), Shape()) : request.indices(positions));
  };
  call.give(request.values(take_along(members, picks, 0)));
  give_positions(in_first, 0);
  if (call.outputs > 2) give_positions(!in_first, -split);
}

const Family sets_family{
    narrowing({"unique", 1, 4, unique, Reach::method, 3}),
    taking_codes(ordering({"ismember", 2, 4, ismember, Reach::method, 2}), 2),
    narrowing({"intersect", 2, 4, intersect, Reach::method, 3}),
    narrowing({"setdiff", 2, 4, setdiff, Reach::method, 2}),
    narrowing({"union", 2, 4, union_of, Reach::method, 3}),
};

}  // namespace
}  // namespace gpulab
