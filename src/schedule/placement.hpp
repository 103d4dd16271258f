// Finds the group in which an op that is to be stored is computed.
#pragma once

#include "schedule/policy.hpp"

namespace gpulab::schedule {

class Placement {
 public:
  Placement(Draft& draft, Policy& policy, const Card& card) : draft_(draft), policy_(policy), card_(card) {}

  // As a further output of the earliest kernel that reads it, if that computes each element once.
  bool beside_reader(int op);

  // In a kernel that runs before every reader.
  void as_root(int op);

  // These two write only an update's region. The second adds it to the chain that starts from it, if it can.
  void in_place(int update);
  bool in_later_chain(int update);

  void reduction(int op);
  void routine(int op, Task::Kind kind);

 private:
  // The groups before `op`'s readers that it would gain from joining, the latest first.
  SmallVector<int> joinable_groups(int op);

  bool try_root(int op, int group);
  bool try_chain(int update, int group);
  bool try_link(int update, int group, Chain& chain);
  std::optional<int> line_position(int reduction, int group, const ReductionOrder& order);
  int add_total(int reduction, int group, int line, const ReductionOrder& order);

  Draft& draft_;
  Policy& policy_;
  const Card& card_;
};

}  // namespace gpulab::schedule
