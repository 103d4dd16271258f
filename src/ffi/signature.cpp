#include "ffi/signature.hpp"

#include "core/error.hpp"

namespace gpulab::ffi {
namespace {

void append_item(std::string& list, const std::string& item) { list += (list.empty() ? "" : ", ") + item; }

}  // namespace

bool returns_result(const Prototype& function, const CallStyle& style) {
  return !function.result->is(Kind::nothing) && function.result != style.status;
}

bool is_given(const Prototype& function, std::size_t index, const CallStyle& style) {
  return !function.parameters[index].preset && !(style.supplies_handle && index == 0);
}

bool is_output(const Prototype& function, std::size_t index, const CallStyle& style) {
  const Type& type = *function.parameters[index].type;
  if (!type.is(Kind::pointer) || !is_given(function, index, style)) return false;
  return !style.returns_only_written ||
         !(type.has_const_target || type.points_to(Kind::opaque) || type.points_to(Kind::function));
}

std::string matlab_signature(const Prototype& function) {
  std::string inputs;
  std::string outputs;
  const Type& result = *function.result;
  if (returns_result(function, {}))
    outputs =
        result.is(Kind::pointer) && !result.points_to(Kind::character) ? "lib.pointer" : matlab_name(result);
  for (std::size_t index = 0; index < function.parameters.size(); ++index) {
    const std::string type = matlab_name(*function.parameters[index].type);
    if (is_given(function, index, {})) append_item(inputs, type);
    if (is_output(function, index, {})) append_item(outputs, type);
  }
  if (function.is_variadic) append_item(inputs, "...");
  if (outputs.find(',') != std::string::npos) outputs = '[' + outputs + ']';
  return fmt::format("{}{}{}{}", outputs, outputs.empty() ? "" : " ", function.name,
                     inputs.empty() ? "" : '(' + inputs + ')');
}

std::string named_signature(const Prototype& function, const CallStyle& style) {
  std::string inputs;
  std::string outputs = returns_result(function, style) ? c_name(*function.result) : "";
  for (std::size_t index = 0; index < function.parameters.size(); ++index) {
    const Parameter& parameter = function.parameters[index];
    const std::string type = c_name(*parameter.type);
    if (is_given(function, index, style))
      append_item(inputs, parameter.name.empty() ? type : type + ' ' + parameter.name);
    if (is_output(function, index, style))
      append_item(outputs, parameter.name.empty() ? type : parameter.name);
  }
  if (function.is_variadic) append_item(inputs, "...");
  if (outputs.find(',') != std::string::npos) outputs = '[' + outputs + ']';
  return fmt::format("{}{}{}({})", outputs, outputs.empty() ? "" : " = ", function.name, inputs);
}

}  // namespace gpulab::ffi
