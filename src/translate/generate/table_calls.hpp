// Gets device code from the function table. A function is called on stand-ins for its arguments, and the
// operations that it records are written out, so its classes, values and errors are the table's own.
#pragma once

#include <span>
#include <string_view>

#include "array/elementwise.hpp"
#include "translate/generate/code.hpp"

namespace gpulab::translate {

bool is_in_table(std::string_view name);

Terms call_table(Code& code, std::string_view name, std::span<const Term> arguments, int outputs);
Number call_table(Code& code, std::string_view name, std::initializer_list<Term> arguments);

// One row of the element-wise table, with nothing round it.
Number call_elementwise_row(Code& code, const Binary& function, const Number& first, const Number& second);

// `use` completes "an array as ...". One character counts as its code.
Number as_number(Code& code, const Term& term, std::string_view use);

// As the function table's `convert`.
Number converted(Code& code, const Number& number, ElementType type);

}  // namespace gpulab::translate
