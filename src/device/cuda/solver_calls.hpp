// What every call into cuSOLVER needs: the library, its statuses and a workspace.
#pragma once

#include <vector>

#include "device/buffer.hpp"
#include "device/cuda/api/cusolver.hpp"
#include "device/cuda/dense_arguments.hpp"
#include "trace/watch.hpp"

namespace gpulab::cuda {

const SharedLibrary& cusolver();

// Each routine is found when it is called, so that an older library lacks only what it lacks.
#define GPULAB_CUSOLVER(name) cusolver().find<decltype(&cusolverDn##name)>("cusolverDn" #name)

// `name` is that of the real routines; the complex ones may have another.
#define GPULAB_TYPED_CUSOLVER(type, name, complex_name)                       \
  typed_routine<decltype(&cusolverDnD##name)>(cusolver(), "cusolverDn", type, \
                                              is_complex(type) ? #complex_name : #name)

void check(cusolverStatus_t status);

cusolverDnParams_t default_options();

inline cudaDataType data_type(ElementType type) {
  if (is_complex(type)) return is_single(type) ? CUDA_C_32F : CUDA_C_64F;
  return is_single(type) ? CUDA_R_32F : CUDA_R_64F;
}

// The memory of one call, which counts as a launch. A routine's query fills in the two sizes.
class Workspace {
 public:
  std::size_t device_bytes = 0;
  std::size_t host_bytes = 0;

  ~Workspace();

  void allocate(std::int64_t statuses = 1);

  void* on_device() const { return device_.data(); }
  void* on_host() { return host_.data(); }
  int* status() const { return static_cast<int*>(status_.data()); }

  // Waits for the device.
  int read_status() const;

 private:
  Buffer device_;
  Buffer status_;
  std::optional<trace::Span> span_;  // the routine runs between allocate and the end
  std::vector<std::byte> host_;
};

}  // namespace gpulab::cuda
