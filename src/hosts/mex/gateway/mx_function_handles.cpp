#include "mx_function_handles.hpp"

#include <array>

#include "array/convert.hpp"
#include "builtins/sparse/arguments.hpp"
#include "mx_values.hpp"

namespace gpulab::gateway {
namespace {

// What is left of a function's result once the interpreter's array has gone.
Value detached(Value value) {
  if (const auto* array = std::get_if<HostArray>(&value)) return copy_of(*array);
  if (std::holds_alternative<HostSparse>(value)) return sparse::to_sparse(value);
  const bool shares = std::holds_alternative<Record>(value) || std::holds_alternative<Handle>(value);
  return shares ? Opaque{describe(value)} : std::move(value);
}

// The C API cannot see into a handle, so m/gpulab_inspect.m does.
class MxFunction : public Callable {
 public:
  // `handle` is a function handle, or what gpulab_inspect gave for a name.
  explicit MxFunction(Mx handle) : handle_(handle) {}

  std::string name() const override { return text_of(facts()[0]); }

  // A solver calls this at each step, so results cannot wait for the gateway's call to end.
  std::vector<Value> operator()(std::span<const Value> arguments, int outputs) const override {
    std::vector<Mx> inputs;
    for (const Value& argument : arguments) inputs.push_back(to_mx(argument));
    Mx answers = ask("call", outputs, inputs, handle_);
    std::vector<Value> results;
    for (Mx result : items_of(answers)) results.push_back(detached(to_value(result)));
    mx().destroy(answers);
    return results;
  }

  Definition definition() const override {
    return {text_of(facts()[1]), text_of(facts()[2]), {}, numbers_of(to_value(facts()[3])).front() != 0};
  }

  std::optional<Value> captured(const std::string& variable) const override {
    const std::vector<Mx> found = about("captured", variable);
    return found.empty() ? std::nullopt : std::optional(to_value(found.front()));
  }

  Handle find(const std::string& function) const override {
    const std::vector<Mx> found = about("find", function);
    return found.empty() ? nullptr : to_handle(found.front());
  }

  std::vector<Mx> about(std::string_view question, std::string_view name = {}) const {
    return items_of(ask("inspect", 0, std::array{make_text(question), make_text(name)}, handle_));
  }

 private:
  const std::vector<Mx>& facts() const {
    if (facts_.empty()) facts_ = about("definition");
    return facts_;
  }

  Mx handle_;
  mutable std::vector<Mx> facts_;
};

}  // namespace

std::vector<Mx> workspace_of(const Callable& function) {
  return dynamic_cast<const MxFunction&>(function).about("workspace");
}

Handle to_handle(Mx handle) { return std::make_shared<const MxFunction>(handle); }

}  // namespace gpulab::gateway
