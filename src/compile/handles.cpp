// Function handles in a Runner: making them, calling them, and passing them to arrayfun and its kin.
#include <algorithm>

#include "compile/interpreter.hpp"
#include "compile/runner.hpp"
#include "kernels/launching/user_kernel.hpp"
#include "trace/origin.hpp"

namespace gpulab::compile {
namespace {

using Kind = Item::Kind;

void launch(UserKernel& kernel, std::span<const Item> arguments, int outputs, Items& results) {
  if (kernel.has_own_variables()) refuse("a kernel that keeps variables on the device");
  for (Value& result : kernel.run(as_values(arguments), outputs)) results.emplace_back(std::move(result));
}

}  // namespace

// A function as arrayfun and its kin take it. If they call it, the Runner still runs it.
class Runner::CallableItem final : public Callable {
 public:
  CallableItem(Runner& runner, Item function) : runner_(runner), function_(std::move(function)) {}

  const Item& function() const { return function_; }

  std::string name() const override { return closure().handle ? closure().handle->name() : closure().name; }

  std::vector<Value> operator()(std::span<const Value> arguments, int outputs) const override {
    std::vector<Item> items(arguments.begin(), arguments.end());
    Items results;
    const trace::CallScope outermost({});
    runner_.call(function_, items, outputs, results);
    if (std::ssize(results) < outputs) refuse("a function that gives too few outputs");
    return as_values(all(results).first(outputs));
  }

  Definition definition() const override {
    if (closure().handle) return closure().handle->definition();
    if (closure().text.empty()) return {};
    const Instance& instance = *closure().instance;
    return {std::string(closure().text), instance.module.definition.file, {instance.bound.syntax.line}};
  }

  std::optional<Value> captured(const std::string& variable) const override {
    if (closure().handle) return closure().handle->captured(variable);
    const Item* found = closure().captured.find(variable);
    if (found == nullptr) return std::nullopt;
    return found->kind == Kind::function ? Value(std::make_shared<const CallableItem>(runner_, *found))
                                         : as_value(*found);
  }

  Handle find(const std::string& function) const override {
    if (closure().handle) return closure().handle->find(function);
    return closure().instance == nullptr ? nullptr : closure().instance->module.handle->find(function);
  }

 private:
  const Closure& closure() const { return payload_of<Closure>(function_); }

  Runner& runner_;
  Item function_;
};

Item Runner::closure(const Expression& expression) {
  Module& module = frame_->instance.module;
  auto made = std::make_shared<Closure>();
  if (expression.kind == Expression::Kind::handle) {
    made->name = expression.syntax->text;
    const Callee& callee = callee_named(expression.name);
    made->instance = callee.instance;
    if (callee.instance != nullptr || callee.is_replaced) made->handle = module.handle->find(made->name);
    return {Kind::function, std::move(made)};
  }
  const BoundFunction& bound = *expression.function;
  made->instance = &modules_.instance_of(bound, module);
  made->text = expression.syntax->text;
  for (const std::string& name : bound.variables) {
    const int variable =
        bound.syntax.variables.contains(name) ? none : frame_->instance.bound.variable_named(name);
    if (variable != none && frame_->variables[variable].kind != Kind::unset)
      made->captured.fields.emplace_back(name, frame_->variables[variable]);
  }
  return {Kind::function, std::move(made)};
}

// It is found once, for all who share the function. One that another Runner applies has none.
Callee Runner::resolve(const Item& function) {
  if (function.kind != Kind::function) refuse("a call of what is not a function handle");
  auto& closure = static_cast<Closure&>(*function.payload);
  if (closure.instance != nullptr || dynamic_cast<const CallableItem*>(closure.handle.get()) != nullptr)
    return {closure.instance};
  const Callee callee = closure.handle ? modules_.callee(closure.handle) : Modules::pure_callee(closure.name);
  if (callee.instance != nullptr && closure.handle->name().empty())
    closure.captured = interpreter().captured(*closure.handle);
  closure.instance = callee.instance;
  return callee;
}

void Runner::call(const Item& function, std::span<Item> arguments, int outputs, Items& results) {
  invalidate_tape();
  if (const auto kernel = kernel_in(function.value)) return launch(*kernel, arguments, outputs, results);
  const Callable* handle =
      function.kind == Kind::function ? payload_of<Closure>(function).handle.get() : nullptr;
  if (const auto* wrapped = dynamic_cast<const CallableItem*>(handle))
    return call(wrapped->function(), arguments, outputs, results);
  const Callee callee = resolve(function);
  if (callee.instance == nullptr) return call(callee, arguments, outputs, results);
  call(*callee.instance, &payload_of<Closure>(function).captured, arguments, outputs, results);
}

void Runner::apply(const Callee& callee, std::span<const Item> arguments, int outputs, Items& results) {
  // What it makes of the function rests on files that no record keeps track of.
  invalidate_records();
  const Function& applier = function_named(callee.pure->name);
  if (std::ranges::count(arguments, Kind::function, &Item::kind) == 0 || callee.is_replaced ||
      std::ranges::none_of(arguments, &Item::is_on_device))
    refuse(fmt::format("'{}' with no function handle or no gpuArray", applier.name));
  std::vector<Value> values;
  for (const Item& argument : arguments) {
    values.push_back(argument.kind == Kind::function ? std::make_shared<const CallableItem>(*this, argument)
                                                     : as_value(argument));
  }
  try {
    for (Value& result : applier(values, outputs)) results.emplace_back(std::move(result));
  } catch (const Declined& declined) {
    refuse(fmt::format("'{}', which has no device code for {}", applier.name, declined.what()));
  }
}

}  // namespace gpulab::compile
