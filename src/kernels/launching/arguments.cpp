#include "kernels/launching/arguments.hpp"

#include "builtins/realness.hpp"
#include "core/error.hpp"
#include "kernels/host_bytes.hpp"

namespace gpulab {
namespace {

using source::Parameter;

std::string parameter_list(const KernelInstance& instance) {
  std::string list;
  for (const Parameter& parameter : instance.parameters) list += (list.empty() ? "" : ", ") + parameter.text;
  return list;
}

std::int64_t count_of(const Value& value) {
  const auto* array = std::get_if<Array>(&value);
  return array != nullptr                        ? array->count()
         : std::holds_alternative<Scalar>(value) ? 1
                                                 : shape_of(value).count();
}

// What the parameter needs, if `value` is not that.
std::string unmet_need(const Parameter& parameter, const Value& value) {
  if (!has_elements(value)) return "a full numeric or logical value";
  if (!parameter.type) return "";
  const ElementType wanted = *parameter.type;
  const ElementType given = type_of(value);
  const std::int64_t count = count_of(value);
  if (is_complex(given) && !is_complex(wanted)) return fmt::format("real {} values", class_name(wanted));
  if (!parameter.is_pointer) {
    const bool is_pair = is_complex(wanted) && !is_complex(given) && count == 2;
    if (count == parameter.width || is_pair) return "";
    return parameter.width == 1 ? "a scalar" : fmt::format("{} numbers", parameter.width);
  }
  if (std::holds_alternative<Array>(value) && given != wanted) {
    return fmt::format("a {} gpuArray, as {}(x) gives", describe(wanted),
                       real_of(wanted) == given ? "complex" : class_name(wanted));
  }
  return count % parameter.width == 0 ? "" : fmt::format("a multiple of {} elements", parameter.width);
}

}  // namespace

void reject_count(std::string_view kernel, std::string_view parameter_list, std::size_t expected,
                  std::size_t given) {
  fail("kernels:argumentCount", "{}({}) takes {} argument(s), got {}", kernel, parameter_list, expected,
       given);
}

std::vector<LaunchArgument> bind_arguments(const KernelInstance& instance, std::span<const Value> arguments) {
  const std::vector<Parameter>& parameters = instance.parameters;
  if (arguments.size() != parameters.size())
    reject_count(instance.name, parameter_list(instance), parameters.size(), arguments.size());
  for (std::size_t index = 0; index < arguments.size(); ++index) {
    const std::string need = unmet_need(parameters[index], arguments[index]);
    if (need.empty()) continue;
    if (may_be_real(arguments[index]) && !is_complex(*parameters[index].type)) {
      std::vector<Value> changed(arguments.begin(), arguments.end());
      changed[index] = checked_real_part(std::get<Array>(arguments[index]));
      return bind_arguments(instance, changed);
    }
    fail("kernels:argumentType", "{}({}): argument {} ({}) must be {}; got {}", instance.name,
         parameter_list(instance), index + 1, parameters[index].text, need, describe(arguments[index]));
  }
  std::vector<LaunchArgument> bound;
  bound.reserve(arguments.size());
  for (const Parameter& parameter : parameters) {
    const Value& value = arguments[bound.size()];
    if (!parameter.is_pointer) {
      // Two numbers may stand for the parts of a complex one.
      bound.emplace_back(
          converted_bytes(value, count_of(value) > 1 ? real_of(*parameter.type) : *parameter.type));
      continue;
    }
    const bool is_ready = !parameter.type || std::holds_alternative<Array>(value);
    Array array = is_ready ? to_array(with_codes(value)) : to_array(with_codes(value), *parameter.type);
    if (parameter.is_written) {
      bound.emplace_back(WrittenArray{std::move(array)});
    } else {
      bound.emplace_back(ReadArray{std::move(array)});
    }
  }
  return bound;
}

}  // namespace gpulab
