#include "translate/host_loop.hpp"

#include <algorithm>

#include "core/host.hpp"

namespace gpulab::translate {
namespace {

Scalar scalar_in(const Call& call, const Value& result) {
  if (!has_elements(result) || std::holds_alternative<std::string>(result) || !shape_of(result).is_scalar())
    fail("function:result", "{}: the function must give one number for each element, got {}", call.name,
         describe(result));
  alignas(16) std::array<std::byte, 16> element{};
  download(to_array(result), element.data());
  return {type_of(result), element.data()};
}

// Real and complex results of one class may mix.
Array upload_all(const Call& call, const std::vector<Scalar>& results, const Shape& shape) {
  ElementType type = results.empty() ? ElementType::float64 : results.front().type();
  for (const Scalar& result : results) {
    if (real_of(result.type()) != real_of(type))
      fail("type:mismatch", "{}: the results must have one class, got {} and {}", call.name, class_name(type),
           class_name(result.type()));
    type = std::max(type, result.type());
  }
  std::vector<std::byte> elements(results.size() * size_of(type));
  for (std::size_t index = 0; index < results.size(); ++index) {
    std::copy_n(static_cast<const std::byte*>(results[index].data()), size_of(results[index].type()),
                &elements[index * size_of(type)]);
  }
  return upload(type, shape, elements.data());
}

}  // namespace

void apply_on_host(Call& call, const Callable& function, std::span<const Value> arguments,
                   const Shape& shape) {
  std::vector<std::vector<std::byte>> inputs;
  for (const Value& argument : arguments) {
    const Array expanded = expand(to_array(with_codes(argument)), shape);
    download(expanded, inputs.emplace_back(expanded.bytes()).data());
  }
  std::vector<std::vector<Scalar>> outputs(call.outputs);
  std::vector<Value> elements(arguments.size());
  for (std::int64_t index = 0; index < shape.count(); ++index) {
    host().poll_interrupt();
    for (std::size_t input = 0; input < arguments.size(); ++input) {
      const ElementType type = type_of(arguments[input]);
      elements[input] = Scalar(type, &inputs[input][index * size_of(type)]);
    }
    const std::vector<Value> results = function(elements, call.outputs);
    for (std::size_t output = 0; output < outputs.size(); ++output)
      outputs[output].push_back(scalar_in(call, results[output]));
  }
  for (const auto& results : outputs) call.give(upload_all(call, results, shape));
}

}  // namespace gpulab::translate
