// Matrix products. On a GPU they are commands of the stream, so a CUDA graph can replay them.
#include <climits>

#include "core/error.hpp"
#include "device/cpu/host_libraries.hpp"
#include "device/cuda/cublas.hpp"
#include "device/cuda/library_handles.hpp"
#include "device/numerics/dense.hpp"
#include "device/numerics/dispatch.hpp"

namespace gpulab {
namespace cuda {

inline namespace api {
cublasStatus_t cublasDgemm_v2_64(cublasHandle_t, cublasOperation_t, cublasOperation_t, std::int64_t,
                                 std::int64_t, std::int64_t, const double*, const double*, std::int64_t,
                                 const double*, std::int64_t, const double*, double*, std::int64_t);
cublasStatus_t cublasDgemmStridedBatched_64(cublasHandle_t, cublasOperation_t, cublasOperation_t,
                                            std::int64_t, std::int64_t, std::int64_t, const double*,
                                            const double*, std::int64_t, long long, const double*,
                                            std::int64_t, long long, const double*, double*, std::int64_t,
                                            long long, std::int64_t);
cublasStatus_t cublasDgemv_v2_64(cublasHandle_t, cublasOperation_t, std::int64_t, std::int64_t, const double*,
                                 const double*, std::int64_t, const double*, std::int64_t, const double*,
                                 double*, std::int64_t);
}  // namespace api

static void start_gemm(const Gemm& product) {
  const auto& [type, rows, columns, inner, left, right, result, pages] = product;
  const cublasOperation_t first = operation(left.transpose, type);
  const cublasOperation_t second = operation(right.transpose, type);
  if (pages > 1) {
    check(GPULAB_CUBLAS(type, gemmStridedBatched_64)(
        cublas_handle(), first, second, rows, columns, inner, unit_scalar(type), elements(left.data),
        left.leading, left.page_stride, elements(right.data), right.leading, right.page_stride, zero_scalar,
        elements(result), rows, rows * columns, pages));
  } else if (columns == 1 && second == CUBLAS_OP_N) {
    const bool turned = first != CUBLAS_OP_N;
    check(GPULAB_CUBLAS(type, gemv_v2_64)(
        cublas_handle(), first, turned ? inner : rows, turned ? rows : inner, unit_scalar(type),
        elements(left.data), left.leading, elements(right.data), 1, zero_scalar, elements(result), 1));
  } else {
    check(GPULAB_CUBLAS(type, gemm_v2_64)(
        cublas_handle(), first, second, rows, columns, inner, unit_scalar(type), elements(left.data),
        left.leading, elements(right.data), right.leading, zero_scalar, elements(result), rows));
  }
}

static void gemm(const Gemm& product) {
  const auto& [type, rows, columns, inner, left, right, result, pages] = product;
  // The library picks its kernel by the factors' alignment too.
  const auto alignment = [](const void* memory) { return static_cast<std::int64_t>(address(memory) % 256); };
  add_to_stream(
      "gemm", library_handles().blas.is_open(),
      replayable("gemm",
                 {static_cast<int>(type), rows, columns, inner, pages, left.leading, left.page_stride,
                  static_cast<int>(left.transpose), alignment(left.data), right.leading, right.page_stride,
                  static_cast<int>(right.transpose), alignment(right.data)},
                 {left.data, right.data, result}, [product] { start_gemm(product); }));
}

}  // namespace cuda

namespace cpu {

// The last two arguments are the lengths of the first two.
using FortranGemm = void (*)(const char*, const char*, const int*, const int*, const int*, const void*,
                             const void*, const int*, const void*, const int*, const void*, void*, const int*,
                             std::size_t, std::size_t);

static FortranGemm gemm_for(ElementType type) {
  const SharedLibrary& blas = host_blas();
  if (is_complex(type)) return blas.find<FortranGemm>(is_single(type) ? "cgemm_" : "zgemm_");
  return blas.find<FortranGemm>(is_single(type) ? "sgemm_" : "dgemm_");
}

static int blas_size(std::int64_t size) {
  if (size > INT_MAX) {
    fail("device:tooLarge", "a matrix product on the CPU device takes sizes up to {}, got {}", INT_MAX, size);
  }
  return static_cast<int>(size);
}

static const char* blas_letter(Transpose transpose) {
  if (transpose == Transpose::none) return "N";
  return transpose == Transpose::plain ? "T" : "C";
}

template <class Real>
static void multiply_page(const Gemm& product) {
  // These serve as real and as complex scalars.
  const Real one[] = {1, 0};
  const Real zero[] = {0, 0};
  const int rows = blas_size(product.rows);
  const int columns = blas_size(product.columns);
  const int inner = blas_size(product.inner);
  const int left_leading = blas_size(product.left.leading);
  const int right_leading = blas_size(product.right.leading);
  gemm_for(product.type)(blas_letter(product.left.transpose), blas_letter(product.right.transpose), &rows,
                         &columns, &inner, one, product.left.data, &left_leading, product.right.data,
                         &right_leading, zero, product.result, &rows, 1, 1);
}

static void gemm(const Gemm& product) {
  as_one_launch("gemm", [&] {
    const auto advanced = [&](const void* data, std::int64_t elements) {
      return static_cast<std::byte*>(const_cast<void*>(data)) + elements * size_of(product.type);
    };
    Gemm page = product;
    for (std::int64_t index = 0; index < product.pages; ++index) {
      page.left.data = advanced(product.left.data, index * product.left.page_stride);
      page.right.data = advanced(product.right.data, index * product.right.page_stride);
      page.result = advanced(product.result, index * product.rows * product.columns);
      (is_single(product.type) ? multiply_page<float> : multiply_page<double>)(page);
    }
  });
}

}  // namespace cpu

void numerics::gemm(const Gemm& product) { (is_on_gpu() ? cuda::gemm : cpu::gemm)(product); }

}  // namespace gpulab
