// Products of a sparse matrix and a full one.
#include "device/cpu/sparse_rows.hpp"
#include "device/cuda/cusparse.hpp"
#include "device/numerics/dispatch.hpp"
#include "device/numerics/sparse.hpp"

namespace gpulab {
namespace cuda {

inline namespace api {
cusparseStatus_t cusparseSpMM(cusparseHandle_t, cusparseOperation_t, cusparseOperation_t, const void*,
                              cusparseSpMatDescr_t, cusparseDnMatDescr_t, const void*, cusparseDnMatDescr_t,
                              cudaDataType, cusparseSpMMAlg_t, void*);
cusparseStatus_t cusparseSpMM_bufferSize(cusparseHandle_t, cusparseOperation_t, cusparseOperation_t,
                                         const void*, cusparseSpMatDescr_t, cusparseDnMatDescr_t, const void*,
                                         cusparseDnMatDescr_t, cudaDataType, cusparseSpMMAlg_t, std::size_t*);
cusparseStatus_t cusparseSpMV(cusparseHandle_t, cusparseOperation_t, const void*, cusparseSpMatDescr_t,
                              cusparseDnVecDescr_t, const void*, cusparseDnVecDescr_t, cudaDataType,
                              cusparseSpMVAlg_t, void*);
cusparseStatus_t cusparseSpMV_bufferSize(cusparseHandle_t, cusparseOperation_t, const void*,
                                         cusparseSpMatDescr_t, cusparseDnVecDescr_t, const void*,
                                         cusparseDnVecDescr_t, cudaDataType, cusparseSpMVAlg_t, std::size_t*);
}  // namespace api

static void sparse_product(const CompressedRows& matrix, const void* right, std::int64_t columns,
                           DenseOrder order, void* result) {
  as_one_launch("sparse product", [&] {
    const auto described = describe_sparse(matrix);
    const auto with_workspace = [](auto measure, auto routine, auto... arguments) {
      std::size_t bytes = 0;
      check(measure(arguments..., &bytes));
      check(routine(arguments..., sparse_workspace(bytes).data()));
    };
    if (columns == 1) {
      with_workspace(GPULAB_CUSPARSE(SpMV_bufferSize), GPULAB_CUSPARSE(SpMV), cusparse_handle(), untransposed,
                     unit_scalar(ElementType::float64), described.get(),
                     describe_vector(matrix, right, matrix.columns).get(), zero_scalar,
                     describe_vector(matrix, result, matrix.rows).get(), data_type(matrix.type),
                     CUSPARSE_SPMV_ALG_DEFAULT);
    } else {
      for (std::int64_t first = 0; first < columns; first += columns_at_once) {
        with_workspace(GPULAB_CUSPARSE(SpMM_bufferSize), GPULAB_CUSPARSE(SpMM), cusparse_handle(),
                       untransposed, untransposed, unit_scalar(ElementType::float64), described.get(),
                       describe_block(matrix, right, matrix.columns, columns, order, first).get(),
                       zero_scalar, describe_block(matrix, result, matrix.rows, columns, order, first).get(),
                       data_type(matrix.type), CUSPARSE_SPMM_ALG_DEFAULT);
      }
    }
  });
}

}  // namespace cuda

namespace cpu {

template <class Element>
static void multiply_rows(const SparseRows<Element>& rows, const void* right, std::int64_t columns,
                          DenseOrder order, void* result) {
  const bool by_rows = order == DenseOrder::by_rows;
  const std::int64_t step = by_rows ? columns : 1;
  for (std::int64_t column = 0; column < columns; ++column) {
    const Element* known = static_cast<const Element*>(right) + column * (by_rows ? 1 : rows.matrix.columns);
    Element* sums = static_cast<Element*>(result) + column * (by_rows ? 1 : rows.matrix.rows);
    for (std::int64_t row = 0; row < rows.matrix.rows; ++row) {
      sums[row * step] = rows.weighted_sum(rows.start(row), rows.start(row + 1), known, step);
    }
  }
}

static void sparse_product(const CompressedRows& matrix, const void* right, std::int64_t columns,
                           DenseOrder order, void* result) {
  as_one_launch("sparse", [&] {
    with_rows(matrix, [&](const auto& rows) { multiply_rows(rows, right, columns, order, result); });
  });
}

}  // namespace cpu

void numerics::sparse_product(const CompressedRows& matrix, const void* right, std::int64_t columns,
                              DenseOrder order, void* result) {
  for_device(cuda::sparse_product, cpu::sparse_product)(matrix, right, columns, order, result);
}

}  // namespace gpulab
