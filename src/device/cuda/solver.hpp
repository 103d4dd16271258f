// Factorisations by cuSOLVER, and by cuBLAS where that has the routine.
#pragma once

#include "device/cuda/blas.hpp"
#include "device/factorisations.hpp"

struct cusolverDnContext;

namespace gpulab::cuda {

class Solver final : public Factorisations {
 public:
  explicit Solver(Blas& blas) : blas_(blas) {}

  void getrf(const Dense& a, std::int64_t* pivots) override;
  void getrs(const Dense& a, const std::int64_t* pivots, Transpose transpose, const Dense& b) override;
  void potrf(const Dense& a, std::int32_t* failed_at) override;
  void trsm(const Dense& a, Triangle triangle, Transpose transpose, const Dense& b) override;
  void geqrf(const Dense& a, void* tau) override;
  void ungqr(const Dense& a, std::int64_t count, const void* tau) override;
  void unmqr(const Dense& a, const void* tau, Transpose transpose, const Dense& b) override;
  void solve_pages(const Dense& a, const Dense& b) override;
  void gesvd(const Dense& a, const Dense& values, const Dense& u, const Dense& v) override;
  bool try_gesvd_in_place(const Dense& a, void* values, const Dense& u, const Dense& v) override;
  void hetrd(const Dense& a, const Dense& bands, void* taus) override;
  void gebrd(const Dense& a, const Dense& bands, const Dense& taus) override;
  void heevd(const Dense& a, void* values, bool vectors) override;
  void geev(const Dense& a, void* values, void* vectors) override;

  // As those of Blas.
  void close();
  void abandon() { handle_ = nullptr; }

 private:
  // Any allocation may close it, so ask afterwards.
  cusolverDnContext* handle();

  void svd_by_jacobi(const Dense& a, void* values, const Dense& u, const Dense& v);
  void svd_by_qr_iteration(const Dense& a, void* values, const Dense& u, const Dense& v);

  Blas& blas_;
  cusolverDnContext* handle_ = nullptr;
};

}  // namespace gpulab::cuda
