// Finds the kernels, device variables and type names of preprocessed CUDA C++.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "kernels/declarations/prototype.hpp"

namespace gpulab::source {

struct TemplateParameter {
  std::string name;
  std::string default_value;
};

struct KernelDeclaration {
  std::string name;  // with its namespaces
  std::vector<Declared> parameters;
  std::vector<TemplateParameter> template_parameters;
  std::vector<std::string> instances;  // the arguments of explicit instantiations, such as "<float>"
  bool is_overloaded = false;
  std::ptrdiff_t body = 0;         // the token that opens it; 0 for a prototype
  std::optional<int> max_threads;  // from __launch_bounds__

  // "float* x, int n"
  std::string parameter_list() const;
};

struct Declarations {
  std::vector<KernelDeclaration> kernels;
  std::vector<std::string> variables;              // __constant__ and __device__, with their namespaces
  std::map<std::string, Declared> variable_types;  // of their elements
  Aliases aliases;
  std::map<std::string, std::vector<Declared>> members;  // of each struct, by tag and by typedef
};

Declarations find_declarations(std::string_view preprocessed);

// The type of every number in a value of this type, which may be a vector or a struct. Empty if they differ.
std::optional<ElementType> sole_element_type(const Declared& declared, const Declarations& declarations,
                                             std::size_t depth = 0);

}  // namespace gpulab::source
