// Builds windows by hand, so that the scheduler is tested with no device.
#pragma once

#include "schedule/schedule.hpp"

namespace gpulab::schedule {

inline constexpr Card card{132, std::size_t{80} << 30};
inline constexpr ScalarOp plus{"plus", "a + b"};
inline constexpr ScalarOp exponential{"exp", "exp(a)", Cost::transcendental};
inline constexpr Reducer sum{"Sum"};

inline Layout layout(std::int64_t offset, std::initializer_list<Axis> axes) {
  Layout made(offset);
  for (const Axis& axis : axes) made.append(axis);
  return made;
}

struct Builder {
  int input(std::int64_t count, Demand demand = Demand::later) {
    return add({.count = count, .demand = demand}, {});
  }

  int apply(const ScalarOp& function, std::initializer_list<int> operands) {
    return add({.function = &function, .count = count(*operands.begin()), .kind = NodeKind::elementwise},
               operands);
  }

  int view(int source, const Layout& picked) {
    return add({.count = picked.count(), .kind = NodeKind::view}, {source}, picked);
  }

  int update(int target, const Layout& region, int value) {
    return add({.count = count(target), .kind = NodeKind::update}, {target, value}, region);
  }

  int reduce(int source, const Shape& from, const Shape& to) {
    return add({.reducer = &sum, .count = to.count(), .kind = NodeKind::reduction}, {source},
               Layout::expansion(to, from));
  }

  // One sweep of a five-point stencil over the interior of an n by n grid.
  int sweep(int grid, std::int64_t n) {
    const auto interior = [&](std::int64_t shift) { return layout(n + 1 + shift, {{n - 2, 1}, {n - 2, n}}); };
    int total = view(grid, interior(1));
    for (const std::int64_t shift : {std::int64_t{-1}, n, -n})
      total = apply(plus, {total, view(grid, interior(shift))});
    return update(grid, interior(0), total);
  }

  Schedule schedule_for(std::initializer_list<int> results) {
    for (const int result : results) window.ops[result].demand = Demand::now;
    return plain_schedule(window, card);
  }

  std::int64_t count(int op) const { return window.ops[op].count; }

  int add(Op op, std::initializer_list<int> operands, const Layout& picked = Layout()) {
    op.type = ElementType::float32;
    return window.append(op, std::span(operands), picked);
  }

  Window window;
};

}  // namespace gpulab::schedule
