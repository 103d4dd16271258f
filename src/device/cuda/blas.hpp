// Matrix products, triangular systems and batches of small systems, by cuBLAS.
#pragma once

#include "device/factorisations.hpp"

struct cublasContext;
struct CUstream_st;

namespace gpulab::cuda {

class Blas {
 public:
  void gemm(const Gemm& product);

  // These two are those of Factorisations.
  void trsm(const Dense& a, Triangle triangle, Transpose transpose, const Dense& b);
  void solve_pages(const Dense& a, const Dense& b);

  void copy(const Dense& result, const MatrixOperand& source);

  // Frees the handle, with the workspace that cuBLAS keeps in it.
  bool is_open() const { return handle_ != nullptr; }
  void close();

  // After a reset the handle points at what no longer exists, so it must not be freed.
  void abandon() { handle_ = nullptr; }

 private:
  // Any allocation may close it, so ask afterwards.
  cublasContext* handle();

  int open();

  cublasContext* handle_ = nullptr;
  void* workspace_ = nullptr;
  CUstream_st* stream_ = nullptr;
};

}  // namespace gpulab::cuda
