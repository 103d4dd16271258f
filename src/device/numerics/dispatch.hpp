// What the files of this folder share. Each holds a few library routines whole: the NVIDIA entry points that
// they need, their code for a GPU in `cuda`, their code for the CPU device in `cpu`, and the choice between
// the two.
#pragma once

#include <string_view>

#include "core/error.hpp"
#include "device/device.hpp"
#include "trace/counters.hpp"
#include "trace/watch.hpp"

namespace gpulab {

inline bool is_on_gpu() { return device().properties().kind == DeviceKind::cuda; }

// The present device's function, to be called at once. A library is called on this thread, so whatever waits
// in the stream is sent first.
template <class Function>
Function* for_device(Function* on_gpu, Function* on_cpu) {
  if (!is_on_gpu()) return on_cpu;
  device().stream().drain();
  return on_gpu;
}

// Counts `work` in gpulab.stats, and shows it under `name` in the profile.
template <class Work>
void as_one_launch(std::string_view name, Work work) {
  const trace::Span span(trace::Work::routine, name);
  work();
  ++counters().launches;
}

inline void require_convergence(int status, std::string_view what) {
  if (status != 0) fail("linalg:noConvergence", "the {} did not converge", what);
}

}  // namespace gpulab
