// What a device needs around a call of a MEX file, a plug-in or a library. None of it starts a device.
#pragma once

#include <optional>
#include <string_view>

#include "device/output.hpp"
#include "trace/watch.hpp"

namespace gpulab {

// Lives while a MEX file or a plug-in runs. An empty name stands for that of the function being called.
class ForeignCall {
 public:
  explicit ForeignCall(std::string_view name = {});
  ForeignCall(const ForeignCall&) = delete;
  ForeignCall& operator=(const ForeignCall&) = delete;
  ~ForeignCall() { is_output_expected = true; }

 private:
  std::optional<OutputCapture> output_;
  trace::Span span_;
};

// Each library has a last CUDA error of its own. While this lives, that is the one which is `kept` between
// its calls.
class OwnLastError {
 public:
  explicit OwnLastError(int& kept);
  OwnLastError(const OwnLastError&) = delete;
  ~OwnLastError();

 private:
  int& kept_;
  int outer_;
};

// Rebuilds what a cudaDeviceReset in foreign code destroyed.
void recover_from_foreign_code();

// Recovers, and throws if a kernel of the call is known to have failed. Call it while the call's span lives.
void finish_foreign_call();

}  // namespace gpulab
