// Triangular systems.
#include "core/scalar.hpp"
#include "device/cpu/lapack.hpp"
#include "device/cuda/cublas.hpp"
#include "device/numerics/dense.hpp"
#include "device/numerics/dispatch.hpp"

namespace gpulab {
namespace cuda {

inline namespace api {
cublasStatus_t cublasDtrsm_v2_64(cublasHandle_t, cublasSideMode_t, cublasFillMode_t, cublasOperation_t,
                                 cublasDiagType_t, std::int64_t, std::int64_t, const double*, const double*,
                                 std::int64_t, double*, std::int64_t);
cublasStatus_t cublasDtrsv_v2_64(cublasHandle_t, cublasFillMode_t, cublasOperation_t, cublasDiagType_t,
                                 std::int64_t, const double*, std::int64_t, double*, std::int64_t);
}  // namespace api

static void trsm(const Dense& a, Triangle triangle, Transpose transpose, const Dense& b) {
  const cublasOperation_t turn = operation(transpose, a.type);
  as_one_launch("trsm", [&] {
    if (b.columns == 1) {
      check(GPULAB_CUBLAS(a.type, trsv_v2_64)(cublas_handle(), fill_mode(triangle), turn,
                                              CUBLAS_DIAG_NON_UNIT, a.columns, elements(a.data), a.rows,
                                              elements(b.data), 1));
    } else {
      check(GPULAB_CUBLAS(a.type, trsm_v2_64)(cublas_handle(), CUBLAS_SIDE_LEFT, fill_mode(triangle), turn,
                                              CUBLAS_DIAG_NON_UNIT, a.columns, b.columns, unit_scalar(a.type),
                                              elements(a.data), a.rows, elements(b.data), b.rows));
    }
  });
}

}  // namespace cuda

namespace cpu {

static void trsm(const Dense& a, Triangle triangle, Transpose transpose, const Dense& b) {
  as_one_launch("trsm", [&] {
    const Scalar one = Scalar::of(a.type, 1);
    fortran(a.type, "trsm", "L", letter_of(triangle), letter_of(transpose, a.type), "N", a.columns, b.columns,
            one.data(), a.data, a.rows, b.data, b.rows);
  });
}

}  // namespace cpu

void numerics::trsm(const Dense& a, Triangle triangle, Transpose transpose, const Dense& b) {
  for_device(cuda::trsm, cpu::trsm)(a, triangle, transpose, b);
}

}  // namespace gpulab
