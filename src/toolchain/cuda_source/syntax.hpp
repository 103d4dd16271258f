// Finds the parts of C++ declarations among tokens, without knowing which names are types.
#pragma once

#include <string_view>
#include <vector>

#include "toolchain/cuda_source/source.hpp"

namespace gpulab::source {

// The > that closes the < at `open`, or else where the statement or the brackets around it end.
At closing_angle(const Source& source, At open);
At opening_angle(const Source& source, At close);

// What follows the template arguments that open at `at`; `at` if none do.
At past_angles(const Source& source, At at);

// Commas inside any brackets, angle ones too, do not count.
std::vector<Span> split_at_commas(const Source& source, Span whole);

// The innermost bracket that is open, or -1.
At enclosing_bracket(const Source& source, At at);

// Of the declaration that the specifier at `at` belongs to.
At first_specifier(const Source& source, At at);
bool is_declared(const Source& source, At at, std::string_view specifier);

// The first (, [, {, =, comma or semicolon of a declaration from `from` on, past attributes and template
// arguments. It follows the declared name.
At after_name(const Source& source, At from);

// The brace that opens the body of the function with these parameters; or if it has none, a ; or =.
At body_after(const Source& source, At parameters);

}  // namespace gpulab::source
