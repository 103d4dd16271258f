#include "device/cuda/cusparse.hpp"

#include <utility>

#include "device/cuda/driver.hpp"
#include "device/cuda/libraries.hpp"

namespace gpulab::cuda {

// Never destroyed, since a matrix may keep its analysis until the process ends.
const SharedLibrary& cusparse() {
  static const auto* const library =
      new SharedLibrary(nvidia_library("cusparse", "a sparse matrix on the GPU"));
  return *library;
}

void check(cusparseStatus_t status) {
  if (status == CUSPARSE_STATUS_SUCCESS) return;
  wait_for_main_stream();  // raises an earlier kernel's fault, if that is the cause
  constexpr std::size_t least_workspace = std::size_t{1} << 20;
  if (status == CUSPARSE_STATUS_ALLOC_FAILED) throw OutOfMemory(least_workspace);
  fail("device:cusparse", "cuSPARSE failed: {}", GPULAB_CUSPARSE(GetErrorString)(status));
}

Owned<cusparseSpMatDescr> describe_sparse(const CompressedRows& matrix) {
  const auto index = matrix.index_type == ElementType::int32 ? CUSPARSE_INDEX_32I : CUSPARSE_INDEX_64I;
  return create_descriptor(GPULAB_CUSPARSE(CreateCsr), GPULAB_CUSPARSE(DestroySpMat), matrix.rows,
                           matrix.columns, matrix.count, const_cast<void*>(matrix.starts),
                           const_cast<void*>(matrix.indices), const_cast<void*>(matrix.values), index, index,
                           CUSPARSE_INDEX_BASE_ZERO, data_type(matrix.type));
}

Owned<cusparseDnVecDescr> describe_vector(const CompressedRows& matrix, const void* data, std::int64_t rows) {
  return create_descriptor(GPULAB_CUSPARSE(CreateDnVec), GPULAB_CUSPARSE(DestroyDnVec), rows,
                           const_cast<void*>(data), data_type(matrix.type));
}

Owned<cusparseDnMatDescr> describe_block(const CompressedRows& matrix, const void* data, std::int64_t rows,
                                         std::int64_t columns, DenseOrder order, std::int64_t first) {
  const bool by_rows = order == DenseOrder::by_rows;
  auto* start = static_cast<std::byte*>(const_cast<void*>(data));
  start += first * (by_rows ? 1 : rows) * size_of(matrix.type);
  return create_descriptor(GPULAB_CUSPARSE(CreateDnMat), GPULAB_CUSPARSE(DestroyDnMat), rows,
                           std::min(columns - first, columns_at_once), by_rows ? columns : rows, start,
                           data_type(matrix.type), by_rows ? CUSPARSE_ORDER_ROW : CUSPARSE_ORDER_COL);
}

// A new handle uses the main stream.
cusparseContext* SparseHandle::get() {
  if (handle_ != nullptr) return handle_;
  cusparseHandle_t created = nullptr;
  if (GPULAB_CUSPARSE(Create)(&created) != CUSPARSE_STATUS_SUCCESS) {
    device().drop_caches();
    check(GPULAB_CUSPARSE(Create)(&created));
  }
  return handle_ = created;
}

void SparseHandle::close() {
  if (handle_ != nullptr) GPULAB_CUSPARSE(Destroy)(std::exchange(handle_, nullptr));
}

}  // namespace gpulab::cuda
