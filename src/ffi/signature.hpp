// Which of a function's parameters the caller gives and gets back, and how that is shown.
#pragma once

#include <span>
#include <string>

#include "ffi/declarations.hpp"

namespace gpulab::ffi {

struct CallValue;

// By default, calllib's: the outputs are the C result, then every pointer argument.
struct CallStyle {
  bool returns_only_written = false;  // leaves out const pointers and handles
  const Type* status = nullptr;       // a result of this type is an error unless it is zero, and no output
  bool supplies_handle = false;       // the first argument is `handle`
  const CallValue* handle = nullptr;
  std::span<const std::string> device_parameters = {};  // by name; these refuse the host's memory
};

bool returns_result(const Prototype& function, const CallStyle& style);
bool is_given(const Prototype& function, std::size_t index, const CallStyle& style);
bool is_output(const Prototype& function, std::size_t index, const CallStyle& style);

// As MATLAB lists it: "[int32, doublePtr] scale(doublePtr, int32)".
std::string matlab_signature(const Prototype& function);

// With names: "x = scale(double* x, int32 count)".
std::string named_signature(const Prototype& function, const CallStyle& style);

}  // namespace gpulab::ffi
