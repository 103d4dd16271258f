// The functions that a Runner answers itself, because they look into the running call or make another.
#include "compile/runner.hpp"

namespace gpulab::compile {

void Runner::call_intrinsic(const Callee& callee, std::span<Item> arguments, int outputs, Items& results) {
  const auto* text = arguments.empty() ? nullptr : arguments[0].as<std::string>();
  switch (callee.intrinsic) {
    case Intrinsic::nargin:
    case Intrinsic::nargout:
      if (!is_in_named_function() || !arguments.empty()) break;
      results.emplace_back(callee.intrinsic == Intrinsic::nargin ? whole(frame_->arguments)
                                                                 : whole(frame_->outputs));
      return;
    case Intrinsic::narginchk: {
      if (!is_in_named_function() || arguments.size() != 2 || outputs > 0) break;
      const auto count = static_cast<double>(frame_->arguments);
      if (arguments[0].number() && arguments[0].number() <= count && arguments[1].number() >= count) return;
      [[fallthrough]];
    }
    case Intrinsic::error: fail("call:users", "the function raises an error");
    case Intrinsic::exist: {
      if (!is_in_named_function() || arguments.size() != 2 || text == nullptr || *text == "ans") break;
      if (const auto* kind = arguments[1].as<std::string>(); kind == nullptr || *kind != "var") break;
      const int variable = frame_->instance.bound.variable_named(*text);
      if (variable != none && frame_->variables[variable].kind == Item::Kind::object) break;
      results.emplace_back(
          number(variable != none && frame_->variables[variable].kind != Item::Kind::unset ? 1 : 0));
      return;
    }
    case Intrinsic::feval:
      if (arguments.empty() || text != nullptr) break;
      return call(arguments[0], arguments.subspan(1), outputs, results);
    case Intrinsic::compiled:
      if (arguments.size() < 2) break;
      return call(arguments[1], arguments.subspan(2), outputs, results);
    case Intrinsic::expression:
      if (text == nullptr || *text != "apply_expression") break;
      results.emplace_back(
          std::move(function_named(*text)(as_values(arguments.subspan(1)), outputs).front()));
      return;
    case Intrinsic::evaluate: function_named("eval")(as_values(arguments), outputs); return;
    default: return apply(callee, arguments, outputs, results);
  }
  refuse("a question or a call that only the host can look into");
}

}  // namespace gpulab::compile
