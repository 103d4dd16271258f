// When a Runner replays an expression from its tape, and when it makes one.
//
// A tape only adds nodes. Branches are thus decided afresh and windows end where they would in a plain run,
// so compiled steps fuse with each other and give the same bits.
#include <algorithm>

#include "array/elementwise.hpp"
#include "array/random.hpp"
#include "compile/runner.hpp"
#include "runtime/runtime.hpp"
#include "trace/counters.hpp"
#include "trace/watch.hpp"

namespace gpulab::compile {
namespace {

constexpr std::size_t bytes_per_node = 320;

struct TapedExpression final : Recording {
  TapedExpression(Tape made, Calls called) : tape(std::move(made)), calls(std::move(called)) {
    bytes = (tape.size() + 1) * bytes_per_node;
  }

  Tape tape;
  Calls calls;
};

// A product reads such a factor where it lies, which a record made from another kind would not.
bool has_strided_array(const Key& key) {
  return std::ranges::any_of(key.arrays(), [](const Array* array) {
    return array->node().kind == NodeKind::view || (is_complex(array->type()) && op::conj.under(*array));
  });
}

// The variable, or its field. Null if that is not within single structs.
const Item* read_in_place(const Expression& expression, std::span<const Item> variables) {
  if (expression.kind == Expression::Kind::name) return &variables[expression.variable];
  const Item* holder = read_in_place(expression.parts[0], variables);
  if (holder == nullptr || holder->kind != Item::Kind::structure) return nullptr;
  return payload_of<Structure>(*holder).find(expression.syntax->text);
}

}  // namespace

const Callee& Runner::callee_named(int name) {
  const Callee& callee = modules_.callee(frame_->instance, name);
  if (runtime().tape_maker == nullptr) return callee;
  if (callee.pure == nullptr || callee.intrinsic != Intrinsic::no || callee.is_replaced) invalidate_tape();
  if (std::ranges::count(calls_, std::pair(name, callee.pure)) == 0) calls_.emplace_back(name, callee.pure);
  return callee;
}

std::optional<Array> Runner::replay(const Recordable& code, const RunDirectly& run_directly) {
  RecordCache& cache = code.cache;
  // Observers are told of each operation as it is made.
  if (trace::is_watching || trace::is_synchronous) return run_directly(), std::nullopt;
  Key key;
  const bool has_key = std::ranges::all_of(code.reads, [&](const Expression* read) {
    const Item* item = read_in_place(*read, {frame_->variables.data(), frame_->variables.size()});
    return item != nullptr && key.add(*item);
  });
  if (!has_key) cache.back_off();
  bool is_worth_making = false;
  const auto found =
      std::static_pointer_cast<const TapedExpression>(has_key ? cache.find(key, is_worth_making) : nullptr);
  const auto means_the_same = [&](const auto& call) {
    const Callee& callee = callee_named(call.first);
    return callee.pure == call.second && !callee.is_replaced;
  };
  if (found && std::ranges::all_of(found->calls, means_the_same) &&
      !(found->tape.has_routine() && has_strided_array(key))) {
    ++counters().replays;
    return found->tape.replay(key.arrays());
  }
  if (!is_worth_making || runtime().tape_maker != nullptr) return run_directly(), std::nullopt;

  const RandomStreams streams = random_streams;
  TapeMaker maker(key.arrays());
  calls_.clear();
  const Array* result = run_directly();
  std::optional<Tape> tape =
      result != nullptr && random_streams == streams ? maker.finish(*result) : std::nullopt;
  if (tape) {
    cache.keep(key, std::make_shared<TapedExpression>(std::move(*tape), calls_));
  } else if (!maker.is_worth_another_try()) {
    cache.back_off();
  }
  return std::nullopt;
}

}  // namespace gpulab::compile
