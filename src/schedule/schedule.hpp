// A schedule says which kernels and routines evaluate a window, in what order, and in whose memory.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "schedule/reduction_order.hpp"
#include "schedule/space.hpp"

namespace gpulab::schedule {

enum class Form : std::uint8_t {
  constant,
  counter,  // the element number itself
  load,
  apply,
  table_read,
  fold,
  select,     // the first operand inside `box`, and the second elsewhere
  total,      // the state of a reduction of the operand
  result,     // of the total that is its operand
  neighbour,  // the operand at a nearby point of the grid
};

// What a kernel computes at each point of its loop. Outside the box of its access it may be anything.
struct Value {
  Form form = Form::constant;
  int op = 0;
  SmallVector<int, 3> operands = {};
  Access access = {};
  int box = 0;
  std::array<int, 2> shift = {};
  int stage = 0;            // stages are apart in time, because a later one needs the work of other threads
  bool is_partial = false;  // a load whose position may leave its array where it is not used
  bool is_kept = false;     // in a stencil, from stage to stage
};

// `op` gets the value: at `position`, or in order if the value is a reduction's result.
struct Store {
  int value = 0;
  int op = 0;
  int position = 0;
};

// A stored value or a check that a result rests on.
struct Dependence {
  int number = 0;  // of the op, or in the task's list of checks
  bool keeps_nan = true;
};

struct Output {
  int op = 0;
  int base = -1;   // the op whose elements it starts with, if the kernel writes only a part
  int donor = -1;  // the op whose memory it takes over
  std::vector<Dependence> sources = {};
  std::vector<Dependence> checks = {};
};

// A block of threads keeps a patch of the grid on the chip. It reads a halo round the part that it stores.
struct Patch {
  static constexpr int width = 64;  // both as in codegen/kernels/stencil.cuh
  static constexpr int height = 32;

  std::array<int, 2> before = {};
  std::array<int, 2> after = {};
};

// Why a value is stored.
struct Reason {
  const char* text = nullptr;  // null if it was asked for, or if `reader` needs it
  int reader = -1;
};

struct Task {
  enum class Kind : std::uint8_t { kernel, routine, fill };

  Kind kind = Kind::kernel;
  int root = 0;  // the op for whose sake it runs
  Reason reason = {};
  std::vector<int> spent = {};  // stored ops that no later task needs

  // The rest is a kernel's.
  Space space = Space();
  std::vector<Value> values = {};  // operands come first
  std::vector<Store> stores = {};
  std::vector<Output> outputs = {};  // in the order of their ops
  std::vector<int> checks = {};      // ops, each with a flag of its own
  std::vector<int> members = {};     // the ops that it computes
  std::optional<ReductionOrder> order = {};
  std::optional<Patch> patch = {};
};

// A value that is computed, and that stays a recipe for whoever reads it later.
struct Survivor {
  int op = 0;
  bool is_covered = false;  // every element was computed
  int uses = 0;
};

struct Schedule {
  std::vector<Task> tasks;
  std::vector<Survivor> survivors;
  std::vector<bool> outlives;  // by op: whether anything can read it after the window
};

// Both are pure. The second gives the same values with fewer passes over memory, by kernels that take longer
// to compile, or nothing if there is no such gain.
Schedule plain_schedule(const Window& window, const Card& card);
std::optional<Schedule> stencil_schedule(const Window& window, const Card& card, const Schedule& plain);

// One line for each value and store.
std::string to_string(const Window& window, const Task& task);
std::string to_string(const Window& window, const Schedule& schedule);

}  // namespace gpulab::schedule
