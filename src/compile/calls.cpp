// How a Runner calls a function: its frame, its arguments and its outputs.
#include <algorithm>

#include "compile/interpreter.hpp"
#include "compile/runner.hpp"

namespace gpulab::compile {
namespace {

using Kind = Item::Kind;

Item list_of(std::span<Item> items) {
  return cells_of({items.empty() ? 0 : 1, std::ssize(items)},
                  {std::move_iterator(items.begin()), std::move_iterator(items.end())});
}

}  // namespace

void Runner::call(const Callee& callee, std::span<Item> arguments, int outputs, Items& results) {
  if (callee.instance != nullptr) return call(*callee.instance, nullptr, arguments, outputs, results);
  if (callee.intrinsic != Intrinsic::no) return call_intrinsic(callee, arguments, outputs, results);
  if (callee.pure->on_device != nullptr && std::ranges::count(arguments, Kind::function, &Item::kind) > 0)
    return apply(callee, arguments, outputs, results);
  if (callee.pure->is_method_file && outputs == 0 && is_in_named_function())
    refuse(fmt::format("'{}', which may print or plot when its result is not taken", callee.pure->name),
           "Assign its result");
  const std::size_t most = results.size() + std::max(outputs, 1);
  call_pure(*callee.pure, arguments, outputs, results, callee.is_replaced);
  if (results.size() > most) results.resize(most);
  if (outputs > 0 && results.size() < most) refuse("a function that gives too few outputs");
}

void Runner::call(Instance& instance, const Structure* captured, std::span<Item> arguments, int outputs,
                  Items& results) {
  const BoundFunction& bound = instance.bound;
  const bool is_anonymous = bound.syntax.name.empty();
  const std::size_t named = bound.parameters.size() - (bound.takes_list ? 1 : 0);
  if ((!bound.takes_list && arguments.size() > named) ||
      (!is_anonymous && !bound.gives_list && outputs > std::ssize(bound.outputs)))
    fail("call:argumentCount", "{}: called with too many inputs or outputs", bound.syntax.name);
  interpreter().poll_interrupt();
  Frame frame{instance, SmallVector<Item, 16>(bound.variables.size()), arguments.size(), outputs};
  for (std::size_t field = 0; captured != nullptr && field < captured->fields.size(); ++field) {
    const auto& [name, item] = captured->fields[field];
    if (const int variable = bound.variable_named(name);
        variable != none && !bound.syntax.variables.contains(name))
      frame.variables[variable] = item;
  }
  for (std::size_t number = 0; number < std::min(named, arguments.size()); ++number) {
    if (bound.parameters[number] != none)
      frame.variables[bound.parameters[number]] = std::move(arguments[number]);
  }
  if (bound.takes_list)
    frame.variables[bound.parameters.back()] = list_of(arguments.subspan(std::min(named, arguments.size())));

  const std::tuple outer(std::exchange(frame_, &frame), std::exchange(running_, &instance), line_);
  if (is_anonymous) {
    line_ = bound.syntax.line;
    const std::size_t most = results.size() + std::max(outputs, 1);
    evaluate(bound.body.front().value, outputs, results);
    if (results.size() > most) refuse("an anonymous function that gives a list");
  } else {
    run(bound.body);
    take_outputs(frame, results);
  }
  std::tie(frame_, running_, line_) = outer;
}

void Runner::take_outputs(Frame& frame, Items& results) {
  const BoundFunction& bound = frame.instance.bound;
  const std::size_t named = bound.outputs.size() - (bound.gives_list ? 1 : 0);
  for (std::size_t output = 0; output < static_cast<std::size_t>(std::max(frame.outputs, 1)); ++output) {
    const Item* item = output < named ? &frame.variables[bound.outputs[output]] : nullptr;
    if (item == nullptr && bound.gives_list && frame.variables[bound.outputs.back()].kind == Kind::cells) {
      const std::vector<Item>& list = payload_of<CellArray>(frame.variables[bound.outputs.back()]).items;
      if (output - named < list.size()) item = &list[output - named];
    }
    if (item != nullptr && item->kind != Kind::unset) {
      results.push_back(*item);
    } else if (frame.outputs > 0) {
      refuse("an output that is not set");
    }
  }
}

}  // namespace gpulab::compile
