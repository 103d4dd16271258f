// Loops. The body is written once for each combination of classes that a round can start with.
#include <algorithm>
#include <cmath>

#include "array/convert.hpp"
#include "runtime/written_kernel.hpp"
#include "translate/generate/columns.hpp"
#include "translate/generate/lookup_tables.hpp"
#include "translate/generate/table_calls.hpp"
#include "translate/generate/translator.hpp"

namespace gpulab::translate {
namespace {

using StatementKind = Statement::Kind;

bool is_small_whole_number(const Number& number) {
  const double value = known_value(number).value_or(0.5);
  return value == std::floor(value) && std::abs(value) <= 1024 && !(value == 0 && std::signbit(value));
}

}  // namespace

void Translator::repeat(const Statement& loop, Path entry, Paths& after) {
  Counter counter;
  const auto start_counting = [&] {
    counter = loop.value.kind == Expression::Kind::range ? count_range(loop.value)
                                                         : count_columns(value(loop.value));
    set(loop.assigned_names.front(), Unset());
  };
  if (loop.kind == StatementKind::for_loop && !follow(entry, start_counting)) return;
  code_.use(nullptr, Cost::loop);
  const auto condition = [&] { return truth(loop.value, true); };
  const auto goes_on = [&] {
    return loop.kind == StatementKind::while_loop ? condition()
           : loop.kind == StatementKind::for_loop ? Number{ElementType::logical, counter.has_more}
                                                  : truth_literal(true);
  };

  LoopHeads heads(code_, *frame_->liveness, loop);
  heads.enter(std::move(entry));
  while (std::optional<Path> head = heads.next()) {
    auto [inside, done] = split(std::move(*head), goes_on);
    if (done) after.push_back(std::move(*done));
    if (!inside) continue;
    if (loop.kind == StatementKind::for_loop)
      follow(*inside, [&] { set(loop.assigned_names.front(), counter.take()); });

    Exits exits;
    const ScopedValue innermost(frame_->loop, &exits);
    Paths ends = run(loop.body, {std::move(*inside)});
    frame_->line = loop.line;
    std::ranges::move(exits.broken, std::back_inserter(after));
    std::ranges::move(exits.continued, std::back_inserter(ends));
    for (Path& path : ends) forget_dead(path, *frame_->liveness, frame_->liveness->after_body(loop));
    for (Path& path : join(code_, std::move(ends))) {
      auto [finished, again] = split(std::move(path), [&] {
        return loop.kind == StatementKind::until_loop ? condition() : truth_literal(false);
      });
      if (finished) after.push_back(std::move(*finished));
      if (again) heads.enter(std::move(*again));
    }
  }
}

Translator::Counter Translator::count_range(const Expression& range) {
  std::vector<Number> bounds;
  ElementType type = ElementType::float64;
  for (const Term& part : each_value(range.parts)) {
    refuse_column(code_, part, "a bound of a range");
    const auto* bound = std::get_if<Number>(&part);
    if (bound == nullptr || is_complex(bound->type))
      code_.refuse("a range whose bounds are not real numbers");
    if (is_integer(type) && is_integer(bound->type) && type != bound->type)
      code_.raise("type:mismatch", fmt::format("a range cannot combine {} with {}", gpulab::describe(type),
                                               gpulab::describe(bound->type)));
    type = container_type("colon", type, bound->type);
    bounds.push_back(*bound);
  }
  for (std::size_t part = 0; part < bounds.size(); ++part) {
    const Number before = bounds[part];
    bounds[part] = converted(code_, before, part == 1 && is_integer(type) ? ElementType::int64 : type);
    if (!is_integer(type) || !is_float(before.type) ||
        (before.constant && known_value(before) == known_value(bounds[part])))
      continue;
    code_.fail_if(call_table(code_, "ne", {before, bounds[part]}).code, "call:badArgument",
                  fmt::format("a range of {} needs whole numbers within that class", gpulab::describe(type)));
  }
  const std::string steps = code_.declare(fmt::format("Steps<{}>", device_type_name(type)));
  code_.write("{}.start({}, {}, {});", steps, bounds[0].code, bounds[1].code, bounds[2].code);
  const bool adds_exactly =
      type == ElementType::float64 && is_small_whole_number(bounds[0]) && is_small_whole_number(bounds[1]);
  const std::string next = steps + (adds_exactly ? ".next_whole()" : ".next()");

  return {steps + ".left > 0", [this, type, next] { return code_.compute(type, next); }};
}

Translator::Counter Translator::count_columns(const Term& array) {
  const LookupTable table = as_table(code_, array, "the values of a loop");
  if (known_value(table.extents[0]) != 1 && known_value(table.extents[1]) != 0)
    code_.refuse("a loop over the columns of a matrix");
  const Number count = extent_seen(code_, table.extents, 0, 1);
  const Number taken = code_.compute(ElementType::int64, "0");
  return {fmt::format("{} < {}", taken.code, count.code), [this, table, taken] {
            return code_.compute(table.type, fmt::format("{}[{}++]", table.code, taken.code));
          }};
}

}  // namespace gpulab::translate
