// Pending work that does not fuse, such as a call into a library. It works on stored inputs.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "runtime/array.hpp"
#include "runtime/evaluation.hpp"
#include "runtime/node.hpp"

namespace gpulab {

struct ResultType {
  ElementType type;
  Shape shape;
};

// The device memory that a Routine works on. Results take effect only if the routine returns.
class Operands {
 public:
  explicit Operands(Node& node) : node_(node) {}

  const void* read(std::size_t input) const { return node_.input(input).buffer.data(); }

  void* create(std::size_t result, std::size_t bytes);

  // The input's own memory if nothing else wants that input, or else new memory of the same size.
  void* reuse(std::size_t result, std::size_t input);

  // As `reuse`, and holding the input's elements either way.
  void* modify(std::size_t result, std::size_t input);

  // Whether the device found an error while computing an input. It may wait.
  bool has_bad_input() const;

 private:
  friend void run_routine(Node& node);

  struct Output {
    std::size_t result;
    Buffer fresh;
    Node* donor = nullptr;
  };

  Node& node_;
  SmallVector<Output, 2> outputs_;
};

class Routine {
 public:
  virtual ~Routine() = default;

  void forget(const Node& result) noexcept;

  // One that does the same for other nodes, or null. Ask before it has run.
  virtual std::shared_ptr<Routine> clone() const { return nullptr; }

  // Makes `node` the next of its results.
  static void add_result(const std::shared_ptr<Routine>& routine, Node& node);

  // Makes a pending array for each of `results`.
  static std::vector<Array> record(const std::shared_ptr<Routine>& routine, std::span<const Array> inputs,
                                   std::span<const ResultType> results, Variant variant = Variant::plain);

 protected:
  // Must give every result its memory through `operands`. After a failure it runs again, so one that takes
  // over an input allocates and compiles before it writes there, or else resumes where it stopped.
  virtual void compute(Operands& operands) = 0;

  // Whether an element that is NaN in this input is NaN in the results, if it has any part in them.
  virtual bool keeps_nan(std::size_t /*input*/) const { return false; }

 private:
  friend void run_routine(Node& node);

  SmallVector<Node*, 2> results_;  // null once nothing wants that result
};

// Stores every result of the node's routine that is still alive, unless that has been done. Its inputs are
// stored.
void run_routine(Node& node);

// Whether no array or pending work but `reader`'s routine, and that only once, wants `input`.
bool is_only_for(const Node& reader, std::size_t input);

// Records a Routine whose work is `compute`. That runs later, perhaps again if memory ran short, so it
// captures by value, and no Array: reach those through `inputs`. The rule of Routine::compute holds for it
// too.
using Computation = std::function<void(Operands&)>;
std::vector<Array> record_routine(std::span<const Array> inputs, std::span<const ResultType> results,
                                  Computation compute);
Array record_routine(std::initializer_list<Array> inputs, const ResultType& result, Computation compute);

// Gives a node that has no inputs this recipe.
void set_routine(Node& node, Computation compute);

}  // namespace gpulab
