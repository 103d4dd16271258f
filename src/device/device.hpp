// What the runtime needs of a device: memory, transfers, compiling and launching.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "device/stream.hpp"

namespace gpulab {

class Compiling;

enum class DeviceKind : std::uint8_t { cpu, cuda };

struct DeviceProperties {
  DeviceKind kind = DeviceKind::cpu;
  std::string name;
  int compute_major = 0;
  int compute_minor = 0;
  double driver_version = 0;  // 13.0 for CUDA 13.0
  double toolkit_version = 0;
  int multiprocessors = 1;
  int clock_khz = 0;
  int max_threads_per_block = 1024;
  int max_shared_bytes_per_block = 48 * 1024;
  std::array<int, 3> max_block = {1024, 1024, 64};
  std::array<int, 3> max_grid = {2147483647, 65535, 65535};
  std::size_t total_bytes = 0;  // no more than GPULAB_MEMORY_LIMIT
  std::string compute_mode = "Default";
  bool kernel_timeout = false;
};

// CUDA C++ that includes no header, and the name of its extern "C" __global__ function.
struct KernelSource {
  std::string_view text;
  std::string_view entry;
};

// Compiled code. It stays usable for the life of the process, across resets of either kind.
class Kernel {
 public:
  virtual ~Kernel() = default;

  // Whether a launch would do nothing but call the driver, as earlier ones did. Only then may another thread
  // make it, so a kernel's first launch is never deferred.
  virtual bool is_warm(const LaunchShape& /*shape*/) const { return false; }

  std::string name;     // for the profile and for errors; a fused kernel has none of its own
  bool prints = false;  // it calls printf
};

// Host memory that kernels can write, so that reading a flag costs no transfer. It starts as zeros.
struct SignalWords {
  static constexpr std::size_t count = 4096;
  volatile std::uint32_t* on_host = nullptr;
  std::uint32_t* on_device = nullptr;
};

// All work runs in the order in which it was asked for. The public calls keep the counters, and keep that
// order with what waits in the stream.
class Device : public CommandSink {
 public:
  explicit Device(bool defers) : stream_(*this, defers) {}

  Stream& stream() { return stream_; }

  virtual const DeviceProperties& properties() const = 0;
  virtual std::size_t available_bytes() = 0;

  // Aligned to 256 bytes. When memory is short it drops caches, trims and tries once more, then
  // throws OutOfMemory. Use Buffer rather than this pair.
  void* allocate(std::size_t bytes);
  void release(void* memory, std::size_t bytes) noexcept;

  // The host's memory is free for other use when these return.
  void upload(void* destination, const void* source, std::size_t bytes);
  void download(void* destination, const void* source, std::size_t bytes);

  void copy(void* destination, const void* source, std::size_t bytes);
  void zero(void* destination, std::size_t bytes);

  // Goes through the disk cache.
  virtual std::unique_ptr<Kernel> compile(const KernelSource& source) = 0;

  // Gives a later `compile` of this source a head start. Empty if it needs none.
  virtual std::weak_ptr<Compiling> start_compile(const KernelSource& source) = 0;

  // `arguments` holds the address of each parameter's value.
  void launch(Kernel& kernel, const LaunchShape& shape, std::span<void* const> arguments);
  void launch(LaunchRequest request);

  void synchronize();

  // Ask each time: the device's address may change after foreign code has run.
  virtual SignalWords signal_words() = 0;

  // Rebuilds what a cudaDeviceReset in foreign code destroyed. Arrays keep their contents.
  virtual void recover_from_foreign_code() {}

  // Gives back plans, workspaces and the pool's unused memory.
  void drop_caches();

 protected:
  // What gpulab's own allocations leave of total_bytes.
  std::size_t unclaimed_bytes() const;

  virtual void* try_allocate(std::size_t bytes) = 0;  // null when memory is short
  virtual void free(void* memory, std::size_t bytes) noexcept = 0;
  virtual void copy_from_host(void* destination, const void* source, std::size_t bytes) = 0;
  virtual void copy_to_host(void* destination, const void* source, std::size_t bytes) = 0;
  virtual void copy_within(void* destination, const void* source, std::size_t bytes) = 0;
  virtual void fill_with_zeros(void* destination, std::size_t bytes) = 0;
  virtual void wait() = 0;
  virtual void give_back_spare_memory() = 0;

 private:
  void start_watched(Kernel& kernel, const LaunchShape& shape, std::span<void* const> arguments);

  Stream stream_;
};

// The process's device, chosen by GPULAB_DEVICE and started on first use. It is never destroyed.
Device& device();
bool has_device_started();

// The GPUs present, or 1 under GPULAB_DEVICE=cpu. It prints no notice and starts no context.
int device_count();

}  // namespace gpulab
