// A schedule in the making. Ops are met from the newest to the oldest, so when an op's turn comes, every read
// of it is known. Each group of work becomes a task, and a group that is opened later runs earlier.
#pragma once

#include <vector>

#include "schedule/schedule.hpp"

namespace gpulab::schedule {

// One op, as one group reads it. Unless it is computed there, it is loaded.
struct Read {
  int op = 0;
  int group = 0;
  Access access = {};
  bool is_computed = false;
  SmallVector<int, 3> operands = {};  // reads
  std::optional<Overlap> route = {};  // of a view, a fold or an update: where its inputs are read
};

// Updates that one kernel writes into the memory of the array that the oldest of them starts from.
struct Chain {
  int result = 0;
  int base = 0;
  SmallVector<int> links = {};      // the updates
  SmallVector<int> positions = {};  // where each writes
};

struct Group {
  Task task;  // its stores name reads until it is finished
  std::int64_t count = 0;
  Axis join_axis = {};
  SmallVector<int> walks = {};  // positions that together walk an array of `count` elements in order
  SmallVector<Chain, 1> chains = {};
  int reductions = 0;
  int operations = 0;
  int open_reads = 0;  // which are loads or constants, or may become such
};

// What is known of an op so far.
struct Notes {
  SmallVector<int> reads;
  Demand demand = Demand::none;  // its own, or that of a reader that stays pending
  int needed_by = -1;            // the earliest group that needs it in memory, other than to load it
  int needs = 0;                 // how many do
  int overwritten_by = -1;       // the earliest group that would write into its memory
  Reason reason;
  bool is_stored = false;
};

class Draft {
 public:
  explicit Draft(const Window& source);

  int open_group(int root, Task::Kind kind = Task::Kind::kernel);

  // A kernel that walks `count` elements. Each thread takes the join axis whole.
  int open_kernel(int root, std::int64_t count, Axis join_axis = {});

  Space& space(int group) { return groups[group].task.space; }

  int add_read(int op, int group, Access access);
  void need_in_memory(int op, int group, Reason reason);
  int earliest_reader(int op) const;
  SmallVector<int> reads_in(int op, int group) const;

  // Where a view, a fold or an update reads its inputs. Empty if the group's loop cannot follow it there.
  std::optional<Overlap> route(int op, int group, Access access);

  // Makes the group compute the read from reads of its inputs. It has its route, if it needs one.
  void compute(int read);

  // Whether so many more operations and loads keep the kernel's compile time and parameters within bounds.
  bool has_room(int group, int operations, int loads) const;

  // Whether the access could meet a write of the chain's, other than that of its own thread.
  bool races(int group, const Chain& chain, Access access);

  // Turns the groups into tasks, in the order in which they run.
  std::vector<Task> finish();

  const Window& window;
  std::vector<Notes> notes;
  std::vector<Read> reads;
  std::vector<Group> groups;

 private:
  std::size_t index_bytes_ = 4;
};

}  // namespace gpulab::schedule
