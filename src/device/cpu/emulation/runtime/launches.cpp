// Checks and runs the launches of a rewritten .cu file.
#include <array>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <gpulab/cpu/launch_abi.hpp>
#include <mutex>

#include "device/cpu/emulation/block_runner.hpp"
#include "device/cpu/emulation/runtime/faults.hpp"
#include "device/cpu/emulation/runtime/position.hpp"
#include "device/cpu/emulation/runtime/state.hpp"
#include "device/output.hpp"

using namespace gpulab::emulation;
using gpulab::cpu::PendingLaunch;

namespace {

thread_local PendingLaunch* pending = nullptr;

// While one lives, a kernel's bad address or division ends the kernel and not the process. A debugger
// still sees the signal first.
class FaultGuard {
 public:
  FaultGuard() {
    const std::scoped_lock lock(mutex);
    if (users++ > 0) return;
    struct sigaction action {};
    action.sa_handler = handle;
    action.sa_flags = SA_NODEFER | SA_ONSTACK;  // the handler leaves by a jump, which restores no mask
    for (std::size_t i = 0; i < signals.size(); ++i) sigaction(signals[i], &action, &before[i]);
  }

  ~FaultGuard() {
    const std::scoped_lock lock(mutex);
    if (--users == 0) restore();
  }

 private:
  static void restore() {
    for (std::size_t i = 0; i < signals.size(); ++i) sigaction(signals[i], &before[i], nullptr);
  }

  static void handle(int signal) {
    if (BlockRunner* runner = BlockRunner::active())
      runner->stop(signal == SIGFPE ? Fault::division : Fault::illegal_address);
    restore();  // another thread's fault, which now happens again under its own handler
  }

  static constexpr std::array signals = {SIGSEGV, SIGBUS, SIGFPE};
  static inline std::array<struct sigaction, signals.size()> before{};
  static inline std::mutex mutex;
  static inline int users = 0;
};

cudaError_t error_of(Fault fault) {
  switch (fault) {
    case Fault::assertion: return cudaErrorAssert;
    case Fault::illegal_address: return cudaErrorIllegalAddress;
    case Fault::no_stack: return cudaErrorLaunchOutOfResources;
    default: return cudaErrorLaunchFailure;
  }
}

cudaError_t run(const char* name, const Launch& launch, cudaStream_t stream) {
  if (!has_valid_shape(launch)) return cudaErrorInvalidValue;  // as CUDA 13 does
  if (launch.shared_bytes > dynamic_shared_limit()) return cudaErrorInvalidValue;
  if (const cudaError_t error = check_stream(stream); error != cudaSuccess) return error;
  note_running_kernel(name);
  const FaultGuard guard;
  const Fault fault = run_blocks(launch);
  gpulab::deliver_output();
  if (fault != Fault::none) {
    note_kernel_fault(name, fault);
    defer_error(error_of(fault));
  }
  return cudaSuccess;
}

}  // namespace

extern "C" const gpulab::cpu::Services* gpulab_cpu_services() { return &kernel_services; }

void gpulab_cpu_begin_launch(PendingLaunch* launch) noexcept {
  launch->outer = pending;
  pending = launch;
}

void gpulab_cpu_end_launch(PendingLaunch* launch) noexcept {
  if (pending != launch) return;
  pending = launch->outer;
  report(cudaErrorInvalidDeviceFunction);  // what was called is not a kernel
}

void gpulab_cpu_run_kernel(const char* name, Entry entry, void* body) noexcept {
  const PendingLaunch* launch = pending;
  if (launch == nullptr) {
    report(cudaErrorMissingConfiguration);
    return;
  }
  pending = launch->outer;
  report(run(name, {entry, &body, launch->grid, launch->block, launch->shared_bytes},
             static_cast<cudaStream_t>(launch->stream)));
}

void* gpulab_cpu_dynamic_shared() noexcept { return BlockRunner::local().dynamic_shared(); }

void gpulab_cpu_assert_fail(const char* condition, const char* file, unsigned line,
                            const char* /*function*/) noexcept {
  BlockRunner* runner = BlockRunner::active();
  if (runner == nullptr) {
    std::fprintf(stderr, "%s:%u: assertion failed: %s\n", file, line, condition);
    std::abort();  // host code, where that is what assert means
  }
  const auto [x, y, z] = runner->block().index;
  std::fprintf(stderr, "%s:%u: assertion failed in block (%u, %u, %u): %s\n", file, line, x, y, z, condition);
  runner->stop(Fault::assertion);
}
