// What the device keeps open in NVIDIA's numerical libraries. Each handle is made when it is first asked for.
//
// `close` frees one, as when memory is short. After a reset it points at what no longer exists, so `abandon`
// forgets it instead.
#pragma once

#include <string_view>

#include "device/cuda/fft_plans.hpp"
#include "device/stream.hpp"

struct cublasContext;
struct cusolverDnContext;
struct cusparseContext;
struct CUstream_st;

namespace gpulab::cuda {

class BlasHandle {
 public:
  cublasContext* get();
  bool is_open() const { return handle_ != nullptr; }
  void close();
  void abandon() { handle_ = nullptr; }

 private:
  int open();

  cublasContext* handle_ = nullptr;
  void* workspace_ = nullptr;
  CUstream_st* stream_ = nullptr;
};

class SolverHandle {
 public:
  cusolverDnContext* get();
  void close();
  void abandon() { handle_ = nullptr; }

 private:
  cusolverDnContext* handle_ = nullptr;
};

// A TriangularSolver's analysis belongs to it. None may be left at `close`, and none may be freed after a
// reset.
class SparseHandle {
 public:
  cusparseContext* get();
  void close();
  void abandon() {
    handle_ = nullptr;
    ++resets_;
  }
  int resets() const { return resets_; }

 private:
  cusparseContext* handle_ = nullptr;
  int resets_ = 0;
};

struct LibraryHandles {
  BlasHandle blas;
  SolverHandle solver;
  SparseHandle sparse;
  FftPlans fft_plans;
};

// Those of device(), which must be a GPU.
LibraryHandles& library_handles();

// Makes a library's call a command of the stream, and counts it as one launch. A first call sets the library
// up, which may fail for lack of memory, so only one that `is_warm` is left to the other thread.
void add_to_stream(std::string_view name, bool is_warm, StreamCommand command);

}  // namespace gpulab::cuda
