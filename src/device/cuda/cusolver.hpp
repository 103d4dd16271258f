// What every call into cuSOLVER needs: the library, its handle, its statuses and a workspace.
#pragma once

#include <optional>
#include <vector>

#include "device/buffer.hpp"
#include "device/cuda/api/cusolver.hpp"
#include "device/cuda/library_arguments.hpp"
#include "device/cuda/library_handles.hpp"
#include "trace/watch.hpp"

namespace gpulab::cuda {

const SharedLibrary& cusolver();

#define GPULAB_CUSOLVER(name) GPULAB_FUNCTION_IN(cusolver(), cusolverDn##name)

// The routine for `type`. Only the one for doubles is declared, as cusolverDnD and then `name`. The complex
// ones may have another name.
#define GPULAB_TYPED_CUSOLVER(type, name, complex_name)                       \
  typed_routine<decltype(&cusolverDnD##name)>(cusolver(), "cusolverDn", type, \
                                              is_complex(type) ? #complex_name : #name)

// Any allocation may close it, so ask afterwards.
inline cusolverDnHandle_t cusolver_handle() { return library_handles().solver.get(); }

void check(cusolverStatus_t status);

cusolverDnParams_t default_options();

inline cusolverEigMode_t eigen_mode(bool vectors) {
  return vectors ? CUSOLVER_EIG_MODE_VECTOR : CUSOLVER_EIG_MODE_NOVECTOR;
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
