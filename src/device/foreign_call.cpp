#include "device/foreign_call.hpp"

#include "device/cpu/emulation/runtime/faults.hpp"
#include "device/debugging.hpp"
#include "device/device.hpp"
#include "device/output.hpp"

namespace gpulab {

// A checker's parent takes the output as it comes, so that none is lost in a crash.
ForeignCall::ForeignCall(std::string_view name) : span_(trace::Work::foreign, name) {
  if (!is_checking()) output_.emplace();
}

// On a GPU each library links its own CUDA runtime, but the CPU device has one for them all.
OwnLastError::OwnLastError(int& kept) : kept_(kept), outer_(emulation::exchange_last_error(kept)) {}

OwnLastError::~OwnLastError() { kept_ = emulation::exchange_last_error(outer_); }

void recover_from_foreign_code() {
  if (has_device_started()) device().recover_from_foreign_code();
}

void finish_foreign_call() {
  recover_from_foreign_code();
  emulation::raise_kernel_fault();
  if (!waits_at_once() || !has_device_started()) return;
  is_output_expected = true;
  device().synchronize();
}

}  // namespace gpulab
