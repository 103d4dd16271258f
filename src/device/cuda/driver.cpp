#include "device/cuda/driver.hpp"

#include <pthread.h>

#include <atomic>
#include <chrono>
#include <thread>
#include <vector>

#include "core/error.hpp"
#include "core/host.hpp"
#include "device/cuda/cuda.hpp"
#include "device/debugging.hpp"
#include "device/output.hpp"

namespace gpulab::cuda {
namespace {

std::atomic<CUresult> first_fault = CUDA_SUCCESS;
bool is_fork = false;

std::string describe(CUresult result) {
  const char* name = "an unknown error";
  const char* meaning = "no description";
  if (driver().cuGetErrorName(result, &name) != CUDA_SUCCESS) return fmt::format("error {}", +result);
  driver().cuGetErrorString(result, &meaning);
  return fmt::format("{} ({})", meaning, name);
}

// The results after which, says cuda.h, the process must be started again.
bool is_fatal(CUresult result) {
  switch (result) {
    case CUDA_ERROR_ILLEGAL_ADDRESS:
    case CUDA_ERROR_LAUNCH_TIMEOUT:
    case CUDA_ERROR_ASSERT:
    case CUDA_ERROR_HARDWARE_STACK_ERROR:
    case CUDA_ERROR_ILLEGAL_INSTRUCTION:
    case CUDA_ERROR_MISALIGNED_ADDRESS:
    case CUDA_ERROR_INVALID_ADDRESS_SPACE:
    case CUDA_ERROR_INVALID_PC:
    case CUDA_ERROR_LAUNCH_FAILED:
    case CUDA_ERROR_ECC_UNCORRECTABLE: return true;
    default: return false;
  }
}

std::string loss_message() {
  const std::string culprit = running_work();
  const char* const advice =
      first_fault == CUDA_ERROR_LAUNCH_TIMEOUT ? "Cause: a card that drives a display stops any kernel after "
                                                 "a few seconds. Give each call less work, "
                                                 "or use another card"
      : first_fault == CUDA_ERROR_CONTEXT_IS_DESTROYED
          ? "Cause: code called cudaDeviceReset, which frees all memory on a card with no memory pools. "
            "Remove that "
            "call"
          : "To find the fault: gpulab.check(@f, ...) gives the kernel's thread and line, and works even now "
            "with arguments on the host";
  return fmt::format(
      "{} failed on the GPU: {}.\n"
      "Lost: every gpuArray, and the use of the GPU until this program is started again. Other variables and "
      "other programs are unharmed.\n"
      "Now: keep your variables with save, which passes over the lost arrays, and exit.\n"
      "{}.{}",
      culprit.empty() ? "an earlier kernel" : culprit + ",", describe(first_fault), advice,
      culprit.empty() ? " After a restart, gpulab.synchronous(true) stops at the call that fails" : "");
}

CardCount take_census() {
  try {
    driver();
  } catch (const Error&) {
    return {0, "there is no NVIDIA driver for CUDA 12 or later (libcuda.so.1)"};
  }
  int count = 0;
  CUresult result = driver().cuInit(0);
  // The driver's answer where other code started it before a fork.
  is_fork = result == CUDA_ERROR_NOT_INITIALIZED;
  refuse_after_fork();
  pthread_atfork(nullptr, nullptr, [] { is_fork = true; });
  if (result == CUDA_SUCCESS) result = driver().cuDeviceGetCount(&count);
  if (result == CUDA_ERROR_NO_DEVICE || (result == CUDA_SUCCESS && count == 0)) {
    return {0, "the NVIDIA driver finds no GPU"};
  }
  if (result != CUDA_SUCCESS) return {0, "the NVIDIA driver did not start: " + describe(result)};
  return {count, ""};
}

}  // namespace

// Never destroyed, because arrays may be freed during exit.
const Driver& driver() {
  static const Driver& functions = *new Driver;
  return functions;
}

const CardCount& card_count() {
  static const CardCount gpus = take_census();
  return gpus;
}

void declare_lost(CUresult cause) {
  if (first_fault == CUDA_SUCCESS) first_fault = cause;
}

bool is_lost() { return first_fault != CUDA_SUCCESS; }

void refuse_after_fork() {
  if (!is_fork) return;
  fail("device:forked",
       "this process is a fork of one that had started CUDA, so it cannot use a GPU. Fork before the first "
       "gpuArray, gpuDevice, gpuDeviceCount or canUseGPU, or start the workers as new processes, as mpirun "
       "and parcellfun do");
}

void raise(CUresult result, std::string_view action) {
  refuse_after_fork();
  if (is_fatal(result)) declare_lost(result);
  if (is_lost()) {
    static const auto* const message = new std::string(loss_message());
    throw Error("device:lost", *message);
  }
  fail("device:cuda", "CUDA failed while {}: {}", action, describe(result));
}

// Spins as the driver's own wait does, and sleeps only once a nap is under 1% of the time waited.
void wait_for_main_stream() {
  using namespace std::chrono_literals;
  if (Stream::is_sending_thread())
    return check(driver().cuStreamSynchronize(main_stream), "waiting for the GPU");
  std::optional<OutputCapture> output;
  if (std::exchange(is_output_expected, false)) output.emplace();
  const auto started = std::chrono::steady_clock::now();
  CUresult result = CUDA_SUCCESS;
  while ((result = driver().cuStreamQuery(main_stream)) == CUDA_ERROR_NOT_READY) {
    if (std::chrono::steady_clock::now() - started < 100ms) continue;
    host().poll_interrupt();
    std::this_thread::sleep_for(200us);
  }
  // Unlike a query, this hands over what kernels have printed.
  if (output) driver().cuStreamSynchronize(main_stream);
  check(result, "waiting for the GPU");
}

}  // namespace gpulab::cuda
