// Solves a system on each page of an array.
#include <vector>

#include "device/buffer.hpp"
#include "device/cuda/cublas.hpp"
#include "device/numerics/dense.hpp"
#include "device/numerics/dispatch.hpp"

namespace gpulab {
namespace cuda {

inline namespace api {
cublasStatus_t cublasDgelsBatched(cublasHandle_t, cublasOperation_t, int, int, int, double* const*, int,
                                  double* const*, int, int*, int*, int);
cublasStatus_t cublasDgetrfBatched(cublasHandle_t, int, double* const*, int, int*, int*, int);
cublasStatus_t cublasDgetrsBatched(cublasHandle_t, cublasOperation_t, int, int, const double* const*, int,
                                   const int*, double* const*, int, int*, int);
}  // namespace api

// The batched routines take a table of the pages' addresses.
static void solve_batch(const Dense& a, const Dense& b) {
  const int pages = narrow(a.pages);
  const int rows = narrow(a.rows);
  const int right_sides = narrow(b.columns);
  std::vector<void*> addresses(2 * a.pages);
  for (std::int64_t page = 0; page < a.pages; ++page) {
    addresses[page] = a.page(page).data;
    addresses[a.pages + page] = b.page(page).data;
  }
  const Buffer table(addresses.size() * sizeof(void*));
  const Buffer integers(narrow(a.pages * (a.columns + 1)) * sizeof(int));
  device().upload(table.data(), addresses.data(), table.bytes());
  auto* const* matrices = static_cast<double**>(table.data());
  int* statuses = static_cast<int*>(integers.data());
  int* pivots = statuses + pages;
  int bad_argument = 0;
  if (a.rows > a.columns) {
    return check(GPULAB_CUBLAS(a.type, gelsBatched)(cublas_handle(), CUBLAS_OP_N, rows, narrow(a.columns),
                                                    right_sides, matrices, rows, matrices + pages, rows,
                                                    &bad_argument, statuses, pages));
  }
  check(GPULAB_CUBLAS(a.type, getrfBatched)(cublas_handle(), rows, matrices, rows, pivots, statuses, pages));
  check(GPULAB_CUBLAS(a.type, getrsBatched)(cublas_handle(), CUBLAS_OP_N, rows, right_sides, matrices, rows,
                                            pivots, matrices + pages, rows, &bad_argument, pages));
}

}  // namespace cuda

void numerics::solve_pages(const Dense& a, const Dense& b) {
  // The batched routines give a page few threads, so a few large pages are faster one by one.
  if (is_on_gpu() && (a.rows <= 32 || a.pages * 16 >= a.rows)) {
    device().stream().drain();
    return as_one_launch("cuBLAS", [&] { cuda::solve_batch(a, b); });
  }
  const Buffer scratch(a.columns * size_of(ElementType::complex128));
  auto* pivots = static_cast<std::int64_t*>(scratch.data());
  for (std::int64_t page = 0; page < a.pages; ++page) {
    if (a.rows == a.columns) {
      getrf(a.page(page), pivots);
      getrs(a.page(page), pivots, Transpose::none, b.page(page));
    } else {
      geqrf(a.page(page), scratch.data());
      unmqr(a.page(page), scratch.data(), Transpose::conjugate, b.page(page));
      trsm(a.page(page), Triangle::upper, Transpose::none, b.page(page));
    }
  }
}

}  // namespace gpulab
