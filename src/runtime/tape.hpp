// Notes the nodes that some code adds to the graph, so that the same can be added over other arrays without
// it waiting for its compiles.
#pragma once

#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "runtime/routine.hpp"

namespace gpulab {

// It holds no array. Its values are numbered: first the inputs, then one for each entry.
class Tape {
 public:
  // The inputs are like those it was made from in type and count, in which are one node, and in which are
  // constants, with what values.
  Array replay(std::span<const Array* const> inputs) const;

  std::size_t size() const { return entries_.size(); }
  bool has_routine() const { return !routines_.empty(); }

 private:
  friend class TapeMaker;

  struct Entry {
    NodeKind kind;
    ElementType type;
    std::int64_t count;
    Variant variant = Variant::plain;
    const ScalarOp* op = nullptr;
    const Reducer* reducer = nullptr;
    Scalar value = {};
    Layout layout = Layout();
    Axis folded = {};
    trace::Origin origin = {};
    int routine = -1;
    bool ends_group = true;  // the results of one operation are all made before any is noted
    SmallVector<int, 3> operands = {};
    SmallVector<int, 3> last_used = {};
  };

  std::vector<Entry> entries_;
  std::vector<std::shared_ptr<const Routine>> routines_;
  int result_ = 0;
  Shape shape_;
  bool stays_complex_ = false;
};

// At most one lives at a time.
class TapeMaker {
 public:
  explicit TapeMaker(std::span<const Array* const> inputs);
  TapeMaker(const TapeMaker&) = delete;
  TapeMaker& operator=(const TapeMaker&) = delete;
  ~TapeMaker();

  // Nothing if the code did more than add nodes, or reached an array that was no input.
  std::optional<Tape> finish(const Array& result);

  // All that went wrong is that a window happened to end meanwhile.
  bool is_worth_another_try() const { return has_window_ended_ && !is_invalid_; }

  void note(const Node& node);
  void forget(const Node& node) { numbers_.erase(&node); }
  void note_inspected(const Node& node) {
    if (number_of(node) < input_count_) invalidate();
  }
  void invalidate() { is_invalid_ = true; }
  void note_window_end() { has_window_ended_ = true; }

 private:
  int number_of(const Node& node);

  Tape tape_;
  int input_count_;
  std::unordered_map<const Node*, int> numbers_;
  bool is_invalid_ = false;
  bool has_window_ended_ = false;
};

// Call it before anything whose outcome rests on an array's values.
void note_read();

// Call it before anything else that a record could not do again, such as what the user can see.
void invalidate_records();

// The same for a Tape alone, which cannot hold a call of the user's code as a Transcript can.
void invalidate_tape();

// Call it before using a pending node's operand in its place. Another time, an input may be made otherwise.
void note_inspected(const Node& node);

}  // namespace gpulab
