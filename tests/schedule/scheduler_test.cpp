#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "schedule/cache.hpp"
#include "schedule/windows.hpp"

namespace gpulab::schedule {
namespace {

auto count_of(const Task& task, Form form) { return std::ranges::count(task.values, form, &Value::form); }

TEST(Scheduler, PrintsASchedule) {
  Builder build;
  const int x = build.input(10, Demand::none);
  const Schedule schedule = build.schedule_for({build.apply(plus, {x, build.apply(exponential, {x})})});
  EXPECT_EQ(to_string(build.window, schedule),
            "kernel over 10\n  v0 = %0[0 + 1 i0]\n  v1 = exp(v0)\n  v2 = plus(v0, v1)\n  %2[0 + 1 i0] = v2\n"
            "  %2 takes the memory of %0\n");
}

TEST(Scheduler, ResultsOverOneGridShareAKernel) {
  Builder build;
  const int shared = build.apply(exponential, {build.input(1 << 20)});
  const int one = build.apply(plus, {shared, build.input(1 << 20)});
  const Schedule schedule = build.schedule_for({one, build.apply(plus, {shared, shared})});
  ASSERT_EQ(schedule.tasks.size(), 1) << to_string(build.window, schedule);
  EXPECT_EQ(schedule.tasks[0].outputs.size(), 2);
  EXPECT_EQ(count_of(schedule.tasks[0], Form::apply), 3);
}

TEST(Scheduler, AnUpdateAndItsEdgesAreOneStore) {
  Builder build;
  constexpr std::int64_t n = 100;
  int grid = build.sweep(build.input(n * n), n);
  grid = build.update(grid, layout(0, {{n, n}}), build.view(grid, layout(1, {{n, n}})));
  grid = build.update(grid, layout(0, {{n, 1}}), build.view(grid, layout(n, {{n, 1}})));
  const Schedule schedule = build.schedule_for({grid});
  ASSERT_EQ(schedule.tasks.size(), 1) << to_string(build.window, schedule);
  EXPECT_EQ(schedule.tasks[0].stores.size(), 1);
}

TEST(Scheduler, AStencilNeverOverwritesWhatItReads) {
  Builder build;
  const Schedule schedule = build.schedule_for({build.sweep(build.input(400, Demand::none), 20)});
  EXPECT_EQ(schedule.tasks.at(0).outputs.at(0).donor, -1);
}

TEST(Scheduler, StencilStepsShareAPassOnlyOnALargeGrid) {
  for (const std::int64_t n : {256, 4096}) {
    Builder build;
    int grid = build.input(n * n);
    for (int step = 0; step < 8; ++step) grid = build.sweep(grid, n);
    const Schedule plain = build.schedule_for({grid});
    EXPECT_EQ(plain.tasks.size(), 8);
    const std::optional<Schedule> stencils = stencil_schedule(build.window, card, plain);
    EXPECT_EQ(stencils.value_or(plain).tasks.size(), n == 256 ? 8 : 2);
  }
}

TEST(Scheduler, ALineIsReducedAndUsedInOneKernel) {
  Builder build;
  const Shape all{2048, 8192};
  const Shape lines{1, 8192};
  const int e = build.apply(exponential, {build.input(all.count())});
  const int total = build.view(build.reduce(e, all, lines), Layout::expansion(lines, all));
  const Schedule schedule = build.schedule_for({build.apply(plus, {e, total})});
  ASSERT_EQ(schedule.tasks.size(), 1) << to_string(build.window, schedule);
  EXPECT_EQ(schedule.tasks[0].outputs.size(), 1);
}

TEST(Scheduler, AHeldValueFarLargerThanItsSourcesIsNotStored) {
  Builder build;
  const Shape all{4096, 4096};
  const int x = build.input(4096);
  const int rows = build.view(x, Layout::expansion({4096, 1}, all));
  const int pairs =
      build.apply(exponential, {build.apply(plus, {rows, build.view(x, Layout::expansion({1, 4096}, all))})});
  build.window.ops[pairs].demand = Demand::later;
  const int first = build.reduce(pairs, all, {4096, 1});
  const Schedule schedule =
      build.schedule_for({first, build.reduce(build.apply(plus, {pairs, rows}), all, {4096, 1})});
  ASSERT_EQ(schedule.tasks.size(), 1) << to_string(build.window, schedule);
  EXPECT_EQ(std::ranges::count(schedule.tasks[0].outputs, pairs, &Output::op), 0);
}

// x(:, k) = x(:, k) + x(:, k - 1) for several k from `first`.
Window column_sweep(std::int64_t first) {
  Builder build;
  constexpr std::int64_t rows = 1000;
  int x = build.input(rows * 500, Demand::none);
  const auto column = [](std::int64_t k) { return layout(k * rows, {{rows, 1}}); };
  for (std::int64_t k = first; k < first + 6; ++k) {
    const int own = build.view(x, column(k));
    x = build.update(x, column(k), build.apply(plus, {own, build.view(x, column(k - 1))}));
  }
  build.window.ops[x].demand = Demand::now;
  return build.window;
}

struct Entry {
  explicit Entry(Window pattern) : window(std::move(pattern)), schedule(plain_schedule(window, card)) {}

  Window window;
  Schedule schedule;
};

TEST(Cache, OneScheduleServesOffsetsThatMoveTogether) {
  Cache<Entry> cache;
  Distances distances;
  std::set<std::shared_ptr<Entry>> entries;
  for (std::int64_t first = 1; first < 400; first += 6) {
    const Window window = column_sweep(first);
    const std::shared_ptr<Entry> entry = *entries.insert(cache.find(window, distances)).first;
    const Offset last = entry->window.offsets.back();
    EXPECT_EQ(last.value + (last.drift == no_drift ? 0 : distances[last.drift]), window.offsets.back().value);
    // In place, with each column passed on in a register.
    ASSERT_EQ(entry->schedule.tasks.size(), 1);
    EXPECT_EQ(entry->schedule.tasks[0].outputs.at(0).donor, 0);
    EXPECT_EQ(count_of(entry->schedule.tasks[0], Form::load), 7);
  }
  EXPECT_EQ(entries.size(), 4);
}

TEST(Cache, OffsetsThatPartGetAnotherSchedule) {
  const Window pattern = generalised(column_sweep(1), column_sweep(7));
  Window parted = column_sweep(13);
  Distances distances;
  EXPECT_TRUE(match(pattern, parted, distances));
  parted.offsets[1].value += 1;
  EXPECT_FALSE(match(pattern, parted, distances));
  const Window wider = generalised(pattern, parted);
  EXPECT_TRUE(match(wider, parted, distances) && match(wider, column_sweep(19), distances));
}

}  // namespace
}  // namespace gpulab::schedule
