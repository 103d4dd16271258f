// What both front ends do as values and errors leave the runtime.
#pragma once

#include <exception>

#include "builtins/value.hpp"
#include "core/error.hpp"

namespace gpulab::hosts {

// In the hosts' form: compressed by columns, with 64-bit indices.
void download_sparse(const SparseMatrix& matrix, void* column_starts, void* rows, void* values);

// The error that the user sees for any exception but the interpreter's own.
Error as_error(const std::exception& problem);

}  // namespace gpulab::hosts
