// Reads the matrices that the functions of linear algebra take.
#pragma once

#include "builtins/table.hpp"

namespace gpulab {

// Integers and logical values become double; text is refused.
Array float_argument(const Call& call, const Value& value);
Array matrix_argument(const Call& call, const Value& value);

// Any empty matrix counts as 0x0.
Array square_argument(const Call& call, const Value& value);

// Refuses integers and logical values.
void require_float(const Call& call, const Value& value);

// Lets logical values through.
void refuse_integers(const Call& call, const Value& value);

// The type of a result for an empty matrix of `type`, from the functions that in Octave give a double.
ElementType type_for_empty(ElementType type);

// The first argument. It waits for the device.
Array finite_matrix_argument(const Call& call);

}  // namespace gpulab
