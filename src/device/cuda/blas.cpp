#include "device/cuda/blas.hpp"

#include <utility>
#include <vector>

#include "device/buffer.hpp"
#include "device/cuda/dense_arguments.hpp"
#include "device/cuda/driver.hpp"
#include "device/cuda/libraries.hpp"

namespace gpulab::cuda {
namespace {

constexpr std::size_t usual_workspace = std::size_t{32} << 20;

struct Cublas {
  SharedLibrary library = nvidia_library("cublas", "a matrix product on the GPU");
  GPULAB_CUDA_IMPORT(cublasCreate, _v2);
  GPULAB_CUDA_IMPORT(cublasDestroy, _v2);
  GPULAB_CUDA_IMPORT(cublasGetStatusString);
  GPULAB_CUDA_IMPORT(cublasSetStream, _v2);
  GPULAB_CUDA_IMPORT(cublasSetWorkspace, _v2);
};

const Cublas& cublas() {
  static const Cublas functions;
  return functions;
}

#define GPULAB_CUBLAS(type, name) \
  typed_routine<decltype(&cublasD##name)>(cublas().library, "cublas", type, #name)

void check(cublasStatus_t status) {
  if (status == CUBLAS_STATUS_SUCCESS) return;
  wait_for_main_stream();  // raises an earlier kernel's fault, if that is the cause
  if (status == CUBLAS_STATUS_ALLOC_FAILED) throw OutOfMemory(usual_workspace);
  fail("device:cublas", "cuBLAS failed: {}", cublas().cublasGetStatusString(status));
}

// These serve as real and as complex scalars.
alignas(16) constexpr double zero[] = {0, 0};

const double* one(ElementType type) {
  alignas(16) static constexpr float in_single[] = {1, 0};
  alignas(16) static constexpr double in_double[] = {1, 0};
  return is_single(type) ? elements(in_single) : in_double;
}

}  // namespace

// A new handle uses the main stream, and full precision rather than TF32.
cublasContext* Blas::handle() {
  if (handle_ == nullptr && open() != CUBLAS_STATUS_SUCCESS) {
    device().drop_caches();
    check(static_cast<cublasStatus_t>(open()));
  }
  // Setting the stream forgets the workspace.
  if (std::exchange(stream_, work_stream) != work_stream) {
    check(cublas().cublasSetStream(handle_, work_stream));
    check(cublas().cublasSetWorkspace(handle_, workspace_, usual_workspace));
  }
  return handle_;
}

// With a workspace of its own, a call that is captured picks the same kernels as any other, and allocates
// nothing.
int Blas::open() {
  CUdeviceptr memory = 0;
  if (driver().cuMemAlloc(&memory, usual_workspace) != CUDA_SUCCESS) return CUBLAS_STATUS_ALLOC_FAILED;
  cublasHandle_t created = nullptr;
  if (const cublasStatus_t status = cublas().cublasCreate(&created); status != CUBLAS_STATUS_SUCCESS) {
    driver().cuMemFree(memory);
    return status;
  }
  handle_ = created;
  workspace_ = pointer(memory);
  stream_ = main_stream;
  return cublas().cublasSetWorkspace(handle_, workspace_, usual_workspace);
}

void Blas::gemm(const Gemm& product) {
  const auto& [type, rows, columns, inner, left, right, result, pages] = product;
  const cublasOperation_t first = operation(left.transpose, type);
  const cublasOperation_t second = operation(right.transpose, type);
  if (pages > 1) {
    check(GPULAB_CUBLAS(type, gemmStridedBatched_64)(handle(), first, second, rows, columns, inner, one(type),
                                                     elements(left.data), left.leading, left.page_stride,
                                                     elements(right.data), right.leading, right.page_stride,
                                                     zero, elements(result), rows, rows * columns, pages));
  } else if (columns == 1 && second == CUBLAS_OP_N) {
    const bool turned = first != CUBLAS_OP_N;
    check(GPULAB_CUBLAS(type, gemv_v2_64)(handle(), first, turned ? inner : rows, turned ? rows : inner,
                                          one(type), elements(left.data), left.leading, elements(right.data),
                                          1, zero, elements(result), 1));
  } else {
    check(GPULAB_CUBLAS(type, gemm_v2_64)(handle(), first, second, rows, columns, inner, one(type),
                                          elements(left.data), left.leading, elements(right.data),
                                          right.leading, zero, elements(result), rows));
  }
}

void Blas::trsm(const Dense& a, Triangle triangle, Transpose transpose, const Dense& b) {
  if (b.columns == 1) {
    return check(GPULAB_CUBLAS(a.type, trsv_v2_64)(handle(), fill_mode(triangle),
                                                   operation(transpose, a.type), CUBLAS_DIAG_NON_UNIT,
                                                   a.columns, elements(a.data), a.rows, elements(b.data), 1));
  }
  check(GPULAB_CUBLAS(a.type, trsm_v2_64)(
      handle(), CUBLAS_SIDE_LEFT, fill_mode(triangle), operation(transpose, a.type), CUBLAS_DIAG_NON_UNIT,
      a.columns, b.columns, one(a.type), elements(a.data), a.rows, elements(b.data), b.rows));
}

// The batched routines take a table of the pages' addresses.
void Blas::solve_pages(const Dense& a, const Dense& b) {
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
    return check(GPULAB_CUBLAS(a.type, gelsBatched)(handle(), CUBLAS_OP_N, rows, narrow(a.columns),
                                                    right_sides, matrices, rows, matrices + pages, rows,
                                                    &bad_argument, statuses, pages));
  }
  check(GPULAB_CUBLAS(a.type, getrfBatched)(handle(), rows, matrices, rows, pivots, statuses, pages));
  check(GPULAB_CUBLAS(a.type, getrsBatched)(handle(), CUBLAS_OP_N, rows, right_sides, matrices, rows, pivots,
                                            matrices + pages, rows, &bad_argument, pages));
}

void Blas::copy(const Dense& result, const MatrixOperand& source) {
  const ElementType type = result.type;
  check(GPULAB_CUBLAS(type, geam_64)(handle(), operation(source.transpose, type), CUBLAS_OP_N, result.rows,
                                     result.columns, one(type), elements(source.data), source.leading, zero,
                                     elements(result.data), result.rows, elements(result.data), result.rows));
}

void Blas::close() {
  if (handle_ == nullptr) return;
  cublas().cublasDestroy(std::exchange(handle_, nullptr));
  driver().cuMemFree(address(workspace_));
}

}  // namespace gpulab::cuda
