#include "common/boundary.hpp"

#include <new>

#include "array/convert.hpp"
#include "builtins/sparse/arguments.hpp"

namespace gpulab::hosts {

void download_sparse(const SparseMatrix& matrix, void* column_starts, void* rows, void* values) {
  const Compressed columns = matrix.by_columns();
  download(convert(columns.starts, ElementType::int64), column_starts);
  download(convert(columns.indices, ElementType::int64), rows);
  download(columns.values, values);
}

Error as_error(const std::exception& problem) {
  if (const auto* own = dynamic_cast<const Error*>(&problem)) return *own;
  if (dynamic_cast<const std::bad_alloc*>(&problem) != nullptr)
    return {"host:outOfMemory", "gpulab: the host is out of memory"};
  return {"host:internal", fmt::format("gpulab: internal error: {}", problem.what())};
}

}  // namespace gpulab::hosts
