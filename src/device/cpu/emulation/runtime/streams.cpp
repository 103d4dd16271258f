// The CUDA runtime's streams and events.
// Work is done when it is asked for, which is one of the orders that streams allow.
#include <chrono>
#include <cstdint>
#include <map>
#include <mutex>
#include <optional>

#include "device/cpu/emulation/runtime/state.hpp"

using namespace gpulab::emulation;

namespace {

using Clock = std::chrono::steady_clock;

struct Stream {};

struct Event {
  bool is_timed = true;
  std::optional<Clock::time_point> recorded;
};

// A handle is a number that is never used again, so a stale one is always an error.
template <class Handle, class Value>
class Handles {
 public:
  cudaError_t create(Handle* handle, const Value& value) {
    if (handle == nullptr) return report(cudaErrorInvalidValue);
    const std::scoped_lock lock(mutex_);
    *handle = reinterpret_cast<Handle>(++last_);  // NOLINT(performance-no-int-to-ptr)
    values_.emplace(*handle, value);
    return cudaSuccess;
  }

  template <class Action>
  cudaError_t with(Handle handle, Action action) {
    const std::scoped_lock lock(mutex_);
    const auto found = values_.find(handle);
    if (found == values_.end()) return report(cudaErrorInvalidResourceHandle);
    action(found->second);
    return cudaSuccess;
  }

  cudaError_t check(Handle handle) {
    return with(handle, [](const Value&) {});
  }
  cudaError_t destroy(Handle handle) {
    return with(handle, [&](const Value&) { values_.erase(handle); });
  }

  void clear() {
    const std::scoped_lock lock(mutex_);
    values_.clear();
  }

  // Never destroyed: a program's static objects destroy their handles at exit.
  static Handles& all() {
    static auto* const handles = new Handles;
    return *handles;
  }

 private:
  std::mutex mutex_;
  std::map<Handle, Value> values_;
  std::uintptr_t last_ = 2;  // cudaStreamPerThread
};

using Streams = Handles<cudaStream_t, Stream>;
using Events = Handles<cudaEvent_t, Event>;

}  // namespace

cudaError_t gpulab::emulation::check_stream(cudaStream_t stream) {
  return reinterpret_cast<std::uintptr_t>(stream) <= 2 ? cudaSuccess : Streams::all().check(stream);
}

void gpulab::emulation::destroy_streams_and_events() {
  Streams::all().clear();
  Events::all().clear();
}

cudaError_t cudaStreamCreate(cudaStream_t* stream) { return Streams::all().create(stream, {}); }
cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned /*flags*/) {
  return cudaStreamCreate(stream);
}
cudaError_t cudaStreamCreateWithPriority(cudaStream_t* stream, unsigned /*flags*/, int /*priority*/) {
  return cudaStreamCreate(stream);
}
cudaError_t cudaStreamDestroy(cudaStream_t stream) { return Streams::all().destroy(stream); }
cudaError_t cudaStreamQuery(cudaStream_t stream) { return cudaStreamSynchronize(stream); }

cudaError_t cudaDeviceGetStreamPriorityRange(int* least, int* greatest) {
  for (int* priority : {least, greatest}) {
    if (priority != nullptr) *priority = 0;
  }
  return cudaSuccess;
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
  const cudaError_t error = check_stream(stream);
  return error != cudaSuccess ? error : cudaDeviceSynchronize();
}

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned /*flags*/) {
  const cudaError_t error = check_stream(stream);
  return error != cudaSuccess ? error : Events::all().check(event);
}

cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t callback, void* data,
                                  unsigned /*flags*/) {
  if (callback == nullptr) return report(cudaErrorInvalidValue);
  const cudaError_t error = check_stream(stream);
  if (error == cudaSuccess) callback(stream, cudaSuccess, data);
  return error;
}

cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void* data) {
  if (function == nullptr) return report(cudaErrorInvalidValue);
  const cudaError_t error = check_stream(stream);
  if (error == cudaSuccess) function(data);
  return error;
}

cudaError_t cudaEventCreate(cudaEvent_t* event) { return Events::all().create(event, {}); }
cudaError_t cudaEventDestroy(cudaEvent_t event) { return Events::all().destroy(event); }
cudaError_t cudaEventQuery(cudaEvent_t event) { return cudaEventSynchronize(event); }

cudaError_t cudaEventCreateWithFlags(cudaEvent_t* event, unsigned flags) {
  return Events::all().create(event, {(flags & cudaEventDisableTiming) == 0, std::nullopt});
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
  if (const cudaError_t error = check_stream(stream); error != cudaSuccess) return error;
  return Events::all().with(event, [](Event& found) {
    if (found.is_timed) found.recorded = Clock::now();
  });
}

cudaError_t cudaEventSynchronize(cudaEvent_t event) {
  const cudaError_t error = Events::all().check(event);
  return error != cudaSuccess ? error : cudaDeviceSynchronize();
}

cudaError_t cudaEventElapsedTime(float* milliseconds, cudaEvent_t start, cudaEvent_t end) {
  if (milliseconds == nullptr) return report(cudaErrorInvalidValue);
  std::optional<Clock::time_point> from;
  std::optional<Clock::time_point> to;
  Events::all().with(start, [&](const Event& found) { from = found.recorded; });
  Events::all().with(end, [&](const Event& found) { to = found.recorded; });
  if (!from || !to) return report(cudaErrorInvalidResourceHandle);
  *milliseconds = std::chrono::duration<float, std::milli>(*to - *from).count();
  return cudaSuccess;
}
