// On the host a complex number whose imaginary part is zero is real, unless `complex` made it. Here it keeps
// its type, so what depends on the difference decides for each element.
#pragma once

#include <span>
#include <string_view>

#include "translate/generate/code.hpp"

namespace gpulab::translate {

// A logical value.
Number acts_as_real(Code& code, const Number& number);

// The result of <, >, <=, >=, max or min of two numbers, if one of them is complex.
std::optional<Number> ordered_complex(Code& code, std::string_view name, std::span<const Term> arguments);

// A real number has no -0 that could put it below a branch cut of this function.
Terms above_branch_cuts(Code& code, std::string_view name, std::span<const Term> arguments);

}  // namespace gpulab::translate
