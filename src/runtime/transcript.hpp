// Notes the windows that some code runs, so that the same can run over other arrays with no graph at all.
#pragma once

#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "runtime/capture.hpp"
#include "runtime/routine.hpp"

namespace gpulab {

struct ReleaseNode {
  void operator()(Node* node) const noexcept { node->release(); }
};

// An Array with no shape.
using HeldNode = std::unique_ptr<Node, ReleaseNode>;

inline HeldNode held(Node& node) {
  node.hold();
  return HeldNode(&node);
}

// Stored values pass from window to window through numbered slots. The first are the inputs.
class Transcript {
 public:
  // The inputs are like those it was made from, as for a Tape, and none has a recipe. They are left as they
  // are, also by an exception.
  std::vector<Array> replay(std::span<const Array* const> inputs) const;

  // Roughly. All of it is the host's memory.
  std::size_t bytes() const { return bytes_; }

 private:
  friend class Transcriber;
  class Player;

  static constexpr int nowhere = -1;

  struct Link {
    int op = nowhere;
    int slot = nowhere;
    bool is_last = false;  // no later window reads the slot
  };

  struct RoutineResult {
    ElementType type = ElementType::float64;
    std::int64_t count = 0;
    Link link = {};
  };

  struct RoutineCall {
    std::shared_ptr<const Routine> routine;
    SmallVector<RoutineResult, 1> results;
  };

  struct WindowRun {
    std::shared_ptr<Prepared> prepared;
    SmallVector<std::int64_t> distances;
    std::vector<Scalar> constants;
    std::vector<Link> inputs = {};
    std::vector<Link> outputs = {};
    std::vector<RoutineCall> routines = {};  // in the order in which they run
    std::vector<std::pair<int, trace::Origin>> checks = {};
  };

  // What the code sent from the host.
  struct Table {
    int slot;
    ElementType type;
    std::int64_t count;
    std::vector<std::byte> elements;
  };

  struct Result {
    int slot;  // or else it is `value` throughout
    Scalar value;
    Shape shape;
    bool stays_complex;
  };

  std::vector<WindowRun> runs_;
  std::vector<Table> tables_;
  std::vector<Result> results_;
  int slots_ = 0;
  std::size_t bytes_ = 0;
};

// At most one lives at a time. Whatever invalidates a Tape for resting on an array's values invalidates this
// too.
class Transcriber {
 public:
  // None of the inputs has a recipe.
  explicit Transcriber(std::span<const Array* const> inputs);
  Transcriber(const Transcriber&) = delete;
  Transcriber& operator=(const Transcriber&) = delete;
  ~Transcriber();

  // Whether the code has run so many tasks that to end a window early adds little to them.
  bool is_long() const;

  // Computes the results.
  std::optional<Transcript> finish(std::span<const Array> results);

  void note_made(const Node& node, std::span<Node* const> operands);
  void note_submitted(const Capture& capture);

  // Both come just before the work.
  void note_window(const Capture& capture);
  void note_routine(const Routine& routine, std::span<Node* const> results);

  void invalidate();

 private:
  int new_slot(const Node& node) { return slots_[&node] = made_.slots_++; }
  int slot_of_stored(Node& node);
  void count(std::size_t bytes);
  void end_lives();

  Transcript made_;
  std::vector<HeldNode> inputs_;  // both held, so that no window takes over their memory
  std::vector<HeldNode> tables_;
  std::unordered_map<const Node*, int> slots_;
  std::vector<Node*> window_nodes_;
  std::size_t tasks_ = 0;
};

}  // namespace gpulab
