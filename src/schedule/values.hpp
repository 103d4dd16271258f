// Lists the values of a task, each only once.
#pragma once

#include <vector>

#include "schedule/schedule.hpp"

namespace gpulab::schedule {

// Whether the op may run only on operands that the program gave it.
bool needs_guard(const Op& op);

// Each call returns the number of a value.
class ValueList {
 public:
  ValueList(const Window& window, Task& task) : window_(window), task_(task) {}

  int loaded(int op, Access access);

  // `box` is where an update's new elements are.
  int computed(int op, Access access, const SmallVector<int, 3>& operands, int box);

  int add(Value value);

 private:
  bool are_same(const Value& one, const Value& other) const;

  const Window& window_;
  Task& task_;

  // Values with the same first operand, or with none, are linked.
  int last_leaf_ = -1;
  std::vector<int> last_user_;
  std::vector<int> previous_;
};

}  // namespace gpulab::schedule
