// Reads a kernel's name and parameters from the symbol that a compiler gave it.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "kernels/declarations/prototype.hpp"

namespace gpulab::source {

// Unchanged if it is not mangled.
std::string demangle(const std::string& symbol);

// The parts of a demangled function's name or type: "void ns::scale<float>(float*, int)".
struct FunctionName {
  std::string name;                       // "ns::scale<float>"
  std::optional<std::string> parameters;  // "float*, int"; a name with C linkage has none
};
FunctionName split_function_name(std::string_view demangled);

// The parameters of the kernel type in CodeFacts::signature.
std::vector<Declared> parameters_in_signature(const std::string& signature);

}  // namespace gpulab::source
