// Element-wise operations that read a stored table wherever they like, as a binary search does.
#pragma once

#include "runtime/array.hpp"

namespace gpulab {

// As `apply`, and fuses as that does. The expression also sees `const void* table`, the address of
// `table`'s elements. `op` has no check, and there are one to three operands.
Array consult(const ScalarOp& op, ElementType type, const Shape& shape, const Array& table,
              std::initializer_list<const Array*> operands);

}  // namespace gpulab
