// Reads the parameters of a kernel from C++, and says which arrays and values fit them.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/element_type.hpp"

namespace gpulab::source {

// A parameter as it is written.
struct Declared {
  std::string name;
  std::string base;  // "unsigned int", "T", "complex<float>": without qualifiers, stars or namespaces
  int pointers = 0;
  bool is_const = false;  // of the base
  bool is_plain = true;   // not a reference, a function or a pack
  std::string text;       // all of it but a default value
};

// What typedef, using and enum have named.
using Aliases = std::map<std::string, Declared, std::less<>>;

// `list` reads "float *, const float *x, int n", with or without parentheses around it.
std::vector<Declared> read_parameters(std::string_view list);

// A parameter as a launch needs it.
struct Parameter {
  std::string text;
  std::optional<ElementType> type;  // empty for a pointer to void or to a struct, which takes any array
  int width = 1;                    // elements in one value: 4 for float4, but 1 for float2, which is complex
  bool is_pointer = false;
  bool is_written = false;

  std::size_t bytes() const { return is_pointer ? sizeof(void*) : size_of(*type) * width; }

  // As MATLAB's ArgumentTypes has it: "inout single vector".
  std::string summary() const;
};

// Throws for a type that no value fits. A name that is not known is such a type, unless `is_from_compiler`,
// when it can only be a struct.
Parameter resolve(const Declared& declared, const Aliases& aliases, bool is_from_compiler);

// The C++ type of an element, for a template's argument.
std::string_view cuda_type_name(ElementType type);

}  // namespace gpulab::source
