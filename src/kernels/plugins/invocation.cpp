#include "kernels/plugins/invocation.hpp"

#include <algorithm>
#include <cmath>

#include "core/error.hpp"
#include "device/foreign_call.hpp"
#include "kernels/abi/values.hpp"
#include "kernels/host_bytes.hpp"
#include "runtime/evaluation.hpp"
#include "runtime/foreign.hpp"
#include "runtime/launch.hpp"

namespace gpulab {
namespace {

Invocation* innermost = nullptr;

std::string describe(gpulab_parameter parameter) {
  if (parameter.kind == GPULAB_TEXT) return "text";
  const char* kind = parameter.kind == GPULAB_DEVICE_ARRAY ? "gpuArray"
                     : parameter.kind == GPULAB_SCALAR     ? "scalar"
                                                           : "array";
  if (parameter.type == GPULAB_ANY_TYPE) return kind;
  return fmt::format("{} {}", describe(element_type_of(parameter.type)), kind);
}

bool is_whole_in(ElementType type, const Scalar& number) {
  const double kept = converted(number, type).real();
  return kept == number.real();
}

// The conversions that it takes for `value` to fit; empty if it cannot.
std::optional<int> cost_of(gpulab_parameter parameter, const Value& value) {
  const bool is_text = std::holds_alternative<std::string>(value);
  if (is_text != (parameter.kind == GPULAB_TEXT) || !has_elements(value)) return std::nullopt;
  if (is_text) return 0;
  const ElementType given = type_of(value);
  const ElementType wanted = parameter.type == GPULAB_ANY_TYPE ? given : element_type_of(parameter.type);
  const bool on_device = std::holds_alternative<Array>(value);
  const bool stays = on_device && parameter.kind == GPULAB_DEVICE_ARRAY;
  if (given != wanted && (stays || (is_complex(given) && !is_complex(wanted)))) return std::nullopt;
  if (parameter.kind == GPULAB_SCALAR) {
    if (!shape_of(value).is_scalar()) return std::nullopt;
    // A size or an index is never rounded in silence.
    if (!is_float(wanted) && given != wanted && !is_whole_in(wanted, Scalar(given, bytes_of(value).data())))
      return std::nullopt;
  }
  const bool moves = on_device != (parameter.kind == GPULAB_DEVICE_ARRAY);
  // So the class of an array decides before that of any scalar.
  const int conversion = parameter.kind == GPULAB_SCALAR ? 2 : 1000;
  return (given != wanted ? conversion : 0) + (moves || parameter.type == GPULAB_ANY_TYPE ? 1 : 0);
}

std::optional<int> cost_of(const gpulab_function& function, std::span<const Value> arguments) {
  if (function.parameter_count == GPULAB_ANY_COUNT) return std::numeric_limits<int>::max();
  if (function.parameter_count != std::ssize(arguments)) return std::nullopt;
  int total = 0;
  for (std::size_t index = 0; index < arguments.size(); ++index) {
    const std::optional<int> cost = cost_of(function.parameters[index], arguments[index]);
    if (!cost) return std::nullopt;
    total += *cost;
  }
  return total;
}

std::string show(const Value& value) {
  const auto* scalar = std::get_if<Scalar>(&value);
  if (scalar != nullptr && !is_complex(scalar->type()))
    return fmt::format("the {} {}", class_name(scalar->type()), scalar->real());
  const auto* array = std::get_if<Array>(&value);
  return array == nullptr
             ? describe(value)
             : fmt::format("a {} {} gpuArray", to_string(array->shape()), describe(array->type()));
}

const gpulab_function& choose(std::string_view label, std::span<const gpulab_function* const> overloads,
                              std::span<const Value> arguments) {
  const gpulab_function* best = nullptr;
  int least = 0;
  for (const gpulab_function* function : overloads) {
    const std::optional<int> cost = cost_of(*function, arguments);
    if (!cost || (best != nullptr && *cost >= least)) continue;
    best = function;
    least = *cost;
  }
  if (best != nullptr) return *best;
  std::string given;
  for (const Value& value : arguments) given += (given.empty() ? "" : ", ") + show(value);
  std::string accepted;
  for (const gpulab_function* function : overloads) accepted += "\n  " + signature_of(*function);
  const bool count_fits =
      std::ranges::count(overloads, std::ssize(arguments), &gpulab_function::parameter_count) > 0;
  fail(count_fits ? "kernels:argumentType" : "kernels:argumentCount", "{}: cannot take {}. It takes{}", label,
       given.empty() ? "no arguments" : given, accepted);
}

[[noreturn]] void reject_outputs(std::string_view label, std::size_t most, int wanted) {
  fail("kernels:outputCount", "{}: gives {} output(s), not {}", label, most, wanted);
}

}  // namespace

std::string signature_of(const gpulab_function& function) {
  std::string list = function.parameter_count == GPULAB_ANY_COUNT ? "..." : "";
  for (int index = 0; index < function.parameter_count; ++index)
    list += (index > 0 ? ", " : "") + describe(function.parameters[index]);
  return fmt::format("{}({})", function.name, list);
}

SmallVector<Value, 2> Invocation::run(std::string_view label,
                                      std::span<const gpulab_function* const> overloads,
                                      std::span<const Value> arguments, int outputs, NamedArrays& named) {
  const gpulab_function& function = choose(label, overloads, arguments);
  if (function.result_count != GPULAB_ANY_COUNT && outputs > function.result_count)
    reject_outputs(label, function.result_count, outputs);
  finish_launches();
  send_started_work();
  Invocation invocation(arguments, named);
  const gpulab_call call = {arguments.size(), static_cast<std::uint64_t>(outputs)};
  std::optional<Error> error;
  const ForeignCall foreign(label);
  int last_error = 0;  // the SDK raises it at the end of each call, so none is kept
  const OwnLastError own_error(last_error);
  if (const gpulab_error* failure = function.run(function.target, &call)) {
    const std::string id = failure->id;
    error.emplace(id.starts_with("gpulab:") ? id.substr(7) : "plugin:" + id,
                  fmt::format("{}: {}", label, failure->message));
  }
  finish_foreign_call();
  if (invocation.postponed_) std::rethrow_exception(invocation.postponed_);
  if (error) throw Error(*error);
  SmallVector<Value, 2>& results = invocation.results_;
  if (std::ssize(results) < outputs) reject_outputs(label, results.size(), outputs);
  while (std::ssize(results) > std::max(outputs, 1)) results.pop_back();
  return std::move(results);
}

Invocation::Invocation(std::span<const Value> arguments, NamedArrays& named)
    : arguments_(arguments), named_(named), outer_(std::exchange(innermost, this)) {}

Invocation::~Invocation() { innermost = outer_; }

Invocation* Invocation::running() { return innermost; }

Invocation& Invocation::current() {
  if (innermost == nullptr)
    fail("plugin:noCall", "arguments, results and named arrays exist only while a plug-in's function runs");
  return *innermost;
}

bool Invocation::accepts(std::size_t index, gpulab_parameter parameter) const {
  return index < arguments_.size() && cost_of(parameter, arguments_[index]).has_value();
}

gpulab_value Invocation::argument(std::size_t index, gpulab_parameter parameter) {
  if (index >= arguments_.size()) {
    fail("kernels:argumentCount", "needs argument {} ({}), but got only {}", index + 1, describe(parameter),
         arguments_.size());
  }
  const Value& value = arguments_[index];
  if (!accepts(index, parameter))
    fail("kernels:argumentType", "argument {} must be {}; got {}", index + 1, describe(parameter),
         show(value));
  const bool is_text = parameter.kind == GPULAB_TEXT;
  const ElementType type = is_text                             ? ElementType::uint8
                           : parameter.type == GPULAB_ANY_TYPE ? type_of(value)
                                                               : element_type_of(parameter.type);
  gpulab_value lent = {parameter.kind, static_cast<std::int32_t>(type), 0, nullptr, 0, nullptr, 0};
  if (parameter.kind == GPULAB_DEVICE_ARRAY) {
    lent.array = lent_arrays_.emplace_back(to_array(value, type)).number();
    return lent;
  }
  // A vector's memory is aligned for any element.
  const ValueBytes bytes = converted_bytes(value, type);
  const auto& [shape, elements] =
      lent_elements_.emplace_back(shape_of(value), std::vector<std::byte>(bytes.begin(), bytes.end()));
  lent.rank = shape.rank();
  lent.extents = reinterpret_cast<const std::uint64_t*>(shape.extents().data());
  lent.count = static_cast<std::uint64_t>(shape.count());
  lent.elements = elements.empty() ? static_cast<const void*>("") : elements.data();
  return lent;
}

void Invocation::give(const gpulab_value& result) {
  const auto* first = static_cast<const char*>(result.elements);
  if (result.kind == GPULAB_DEVICE_ARRAY) {
    results_.emplace_back(array_of(result.array));
  } else if (result.kind == GPULAB_TEXT) {
    results_.emplace_back(std::string(first, first + result.count));
  } else {
    const ElementType type = element_type_of(result.type);
    const Shape shape = result.kind == GPULAB_SCALAR ? Shape{1, 1} : shape_of(result.rank, result.extents);
    const auto owner = std::make_shared<std::vector<char>>(first, first + shape.count() * size_of(type));
    results_.emplace_back(HostArray{type, shape, owner->data(), owner});
  }
}

}  // namespace gpulab
