// unique, ismember, intersect, setdiff and union.
#include <set>

#include "ops/compose.hpp"
#include "ops/convert.hpp"
#include "ops/ordering/distinct.hpp"
#include "ops/ordering/lines.hpp"
#include "ops/ordering/options.hpp"
#include "ops/ordering/primitives.hpp"

namespace gpulab {
namespace {

bool is_row(const Shape& shape) { return shape.rank() == 2 && shape[0] == 1; }
bool is_column(const Shape& shape) { return shape.rank() == 2 && shape[1] == 1; }

struct Request {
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
  Array indices(const Array& places) const { return one_based(legacy ? values(places) : places); }
};

Request read_request(const Call& call, std::size_t first) {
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
          {words.contains("stable"), words.contains("last") || (legacy && !words.contains("first"))}};
}

struct TwoSets {
  Request request;
  Array first, second;  // the members
};

TwoSets read_sets(const Call& call) {
  if (is_text(call[0]) || is_text(call[1])) decline("text");
  Request request = read_request(call, 2);
  const Shape one = shape_of(call[0]);
  const Shape other = shape_of(call[1]);
  request.gives_row = request.legacy ? !is_column(one) || !is_column(other)
                                     : is_row(one) && (is_row(other) || call.name == "setdiff");
  Array first = request.members(call, to_array(call[0]));
  Array second = request.members(call, to_array(call[1]));
  if (first.shape()[1] == second.shape()[1]) return {request, first, second};
  if (second.count() == 0) return {request, first, second.reshaped({0, first.shape()[1]})};
  if (first.shape()[0] == 0) return {request, first.reshaped({0, second.shape()[1]}), second};
  fail("size:mismatch", "{}: with 'rows' both must have as many columns, got {} and {}", call.name,
       to_string(one), to_string(other));
}

Matches match(const Array& rows, const Array& table, bool last) {
  if (!last) return match_rows(rows, table);
  const Matches backwards = match_rows(rows, reversed(table, 0));
  return {backwards.found, int64_constant(table.shape()[0] - 1) - backwards.places};
}

void give_empty_indices(Call& call) {
  while (std::ssize(call.results) < call.outputs) call.give(filled(Scalar(), Shape()));
}

// An empty set is a column, unless it was given as [].
bool gives_empty(Call& call, const Array& members, const Request& request, bool was_zero_by_zero) {
  if (members.shape()[0] > 0) return false;
  call.give(was_zero_by_zero && !request.by_rows ? members.reshaped({}) : members);
  give_empty_indices(call);
  return true;
}

void unique(Call& call) {
  const Array source = data_argument(call[0]);
  Request request = read_request(call, 1);
  request.gives_row = is_row(source.shape());
  const Array members = request.members(call, source);
  if (gives_empty(call, members, request, source.shape().is_zero_by_zero())) return;
  if (call.outputs == 1) return call.give(request.values(distinct_values(members, request.rule)));
  const auto all = call.outputs > 2 ? std::optional(distinct_rows(members, request.rule)) : std::nullopt;
  const Array picks = all ? all->picks : distinct_picks(members, request.rule);
  call.give(request.values(take_along(members, picks, 0)));
  call.give(request.indices(picks));
  if (all) call.give(request.indices(all->groups));
}

void ismember(Call& call) {
  const auto [request, first, second] = read_sets(call);
  const Matches matches = match(first, second, request.legacy);
  const Shape shape = request.by_rows ? matches.found.shape() : shape_of(call[0]);
  call.give(matches.found.reshaped(shape));
  if (call.outputs > 1)
    call.give(where(matches.found, one_based(matches.places), filled(Scalar())).reshaped(shape));
}

void intersect(Call& call) {
  const auto [request, first, second] = read_sets(call);
  const ElementType type = container_type(call.name, first.type(), second.type());
  if (first.count() == 0 || second.count() == 0) {
    call.give(missing(type, {}));
    return give_empty_indices(call);
  }
  const Array picks = distinct_picks(first, request.rule);
  const Matches matches = match(take_along(first, picks, 0), second, request.legacy);
  const Array kept = positions_of(matches.found);
  const Array places = take(picks, kept);
  call.give(request.values(convert(take_along(first, places, 0), type)));
  if (call.outputs > 1) call.give(request.indices(places));
  if (call.outputs > 2) call.give(request.indices(take(matches.places, kept)));
}

void setdiff(Call& call) {
  const auto [request, first, second] = read_sets(call);
  if (gives_empty(call, first, request, shape_of(call[0]).is_zero_by_zero())) return;
  const Array picks = distinct_picks(first, request.rule);
  const Array places = take(picks, positions_of(!match_rows(take_along(first, picks, 0), second).found));
  call.give(request.values(take_along(first, places, 0)));
  if (call.outputs > 1) call.give(request.indices(places));
}

void union_of(Call& call) {
  const auto [request, first, second] = read_sets(call);
  const ElementType type = container_type(call.name, first.type(), second.type());
  const Array members = invoke("cat", {number(1), convert(first, type), convert(second, type)});
  if (gives_empty(call, members, request, false)) return;
  if (call.outputs == 1) return call.give(request.values(distinct_values(members, request.rule)));
  const Array picks = distinct_picks(members, request.rule);
  const std::int64_t split = first.shape()[0];
  const Array in_first = picks < int64_constant(split);
  call.give(request.values(take_along(members, picks, 0)));
  call.give(request.indices(take(picks, positions_of(in_first))));
  if (call.outputs > 2) call.give(request.indices(offset_by(take(picks, positions_of(!in_first)), -split)));
}

const Family family{
    {"unique", 1, 4, unique, Reach::method, 3},
    taking_codes({"ismember", 2, 4, ismember, Reach::method, 2}, 2),
    {"intersect", 2, 4, intersect, Reach::method, 3},
    {"setdiff", 2, 4, setdiff, Reach::method, 2},
    {"union", 2, 4, union_of, Reach::method, 3},
};

}  // namespace
}  // namespace gpulab
