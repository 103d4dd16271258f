// The values that setConstantMemory is given, and their conversion to a variable's type.
#pragma once

#include <string>

#include "builtins/value.hpp"
#include "kernels/launching/kernel_instance.hpp"

namespace gpulab {

struct Constant {
  std::string name;
  ElementType type;
  std::string bytes;

  // Text gives uint8.
  static Constant of(std::string name, const Value& value);

  // Whether writing this leaves nothing of `earlier`, whatever the variable's type.
  bool replaces(const Constant& earlier) const {
    return name == earlier.name && type == earlier.type && bytes.size() >= earlier.bytes.size();
  }
};

// What to write at the start of a variable of `room` bytes. Throws unless the value converts and fits.
std::string bytes_for(const Constant& constant, const VariableType& variable, std::size_t room);

}  // namespace gpulab
