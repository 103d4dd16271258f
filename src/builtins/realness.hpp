// What the function table does about arguments that are held as complex and may act as real.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "array/realness.hpp"
#include "builtins/table.hpp"

namespace gpulab {

inline bool may_be_real(const Value& value) {
  const auto* array = std::get_if<Array>(&value);
  return array != nullptr && may_be_real(*array);
}

inline bool is_surely_complex(const Value& value) {
  return has_elements(value) && is_complex(type_of(value)) && !may_be_real(value);
}

// The arguments, with those that act as real made so; nothing if there are none. It waits for the device.
std::optional<std::vector<Value>> narrowed(std::span<const Value> arguments);

// As in_either_order, for all the arguments and results. The results' sizes must not depend on the order.
Function ordering(Function function);

// For a function that treats real values in another way, and can afford to wait for the flag.
Function narrowing(Function function);

}  // namespace gpulab
