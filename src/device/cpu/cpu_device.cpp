#include "device/cpu/cpu_device.hpp"

#include <malloc.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <cstring>

#include "core/host.hpp"
#include "device/cpu/cpu_kernel.hpp"
#include "device/cpu/host_memory.hpp"
#include "device/cuda/cuda.hpp"
#include "device/debugging.hpp"
#include "device/huge_pages.hpp"
#include "device/settings.hpp"
#include "toolchain/files.hpp"
#include "toolchain/fingerprints.hpp"
#include "toolchain/locations.hpp"

namespace gpulab {
namespace {

// Left for the interpreter and the compiler. It also covers what is allocated between two measurements.
constexpr std::size_t reserve_bytes = std::size_t{256} << 20;
constexpr std::size_t bytes_between_measurements = std::size_t{64} << 20;

std::size_t spare_host_bytes() {
  const HostMemory memory = host_memory();
  const std::size_t reserve = std::min(reserve_bytes, memory.total_bytes / 8);
  return memory.available_bytes - std::min(memory.available_bytes, reserve);
}

// Linux promises more memory than it has and kills whoever first misses it. Writing to each page now
// makes the block count as used when the next one is asked for.
void commit(void* memory, std::size_t bytes) {
  constexpr std::size_t smallest_page = 4096;
  prefer_huge_pages(memory, bytes);
  for (std::size_t at = 0; at < bytes; at += smallest_page) static_cast<volatile char*>(memory)[at] = 0;
}

// OpenBLAS 0.3.21's complex gemv reads one step past a strided vector, which for a matrix's row is up to a
// column past the matrix. A sanitizer must see the true end.
std::size_t slack_after([[maybe_unused]] std::size_t bytes) {
#ifdef __SANITIZE_ADDRESS__
  return 0;
#else
  constexpr double element = 16;
  return is_checking() ? 0
                       : static_cast<std::size_t>(element + std::sqrt(element * static_cast<double>(bytes)));
#endif
}

// In pieces, between which Ctrl-C ends it.
void transfer(void* destination, const void* source, std::size_t bytes) {
  constexpr std::size_t piece = std::size_t{64} << 20;
  for (std::size_t at = 0; at < bytes; at += piece) {
    if (at > 0) host().poll_interrupt();
    std::memcpy(static_cast<char*>(destination) + at, static_cast<const char*>(source) + at,
                std::min(piece, bytes - at));
  }
}

void check_for_gpu(const KernelSource& source) {
  const std::string architecture = environment_variable("GPULAB_CHECK_ARCH");
  if (architecture.empty()) return;
  const std::filesystem::path folder = environment_variable("GPULAB_CHECK_LATER");
  if (folder.empty()) return cuda::check_compiles(source, architecture);
  const std::filesystem::path file = folder / (short_hash(source.text) + ".cu");
  if (!std::filesystem::exists(file)) replace_file(file, source.text);
}

class CpuDevice final : public Device {
 public:
  CpuDevice() : Device(false) {
    properties_.name = "CPU";
    properties_.multiprocessors = emulation::worker_count();
    properties_.total_bytes = within_memory_limit(host_memory().total_bytes);
  }

  const DeviceProperties& properties() const override { return properties_; }

  std::size_t available_bytes() override { return std::min(spare_host_bytes(), unclaimed_bytes()); }

  std::unique_ptr<Kernel> compile(const KernelSource& source) override {
    auto kernel = std::make_unique<CpuKernel>(source);
    check_for_gpu(source);
    return kernel;
  }

  std::weak_ptr<Compiling> start_compile(const KernelSource& source) override {
    return CpuKernel::start_compile(source);
  }

  SignalWords signal_words() override { return {words_.data(), words_.data()}; }

 private:
  void* try_allocate(std::size_t bytes) override {
    unmeasured_bytes_ += bytes;
    if (unmeasured_bytes_ > bytes_between_measurements) {
      if (bytes > spare_host_bytes()) return nullptr;
      unmeasured_bytes_ = 0;
    }
    void* memory = nullptr;
    if (posix_memalign(&memory, 256, bytes + slack_after(bytes)) != 0) return nullptr;
    commit(memory, bytes);
    return memory;
  }

  void free(void* memory, std::size_t /*bytes*/) noexcept override { std::free(memory); }

  void copy_from_host(void* destination, const void* source, std::size_t bytes) override {
    transfer(destination, source, bytes);
  }

  void copy_to_host(void* destination, const void* source, std::size_t bytes) override {
    prefer_huge_pages(destination, bytes);
    transfer(destination, source, bytes);
  }

  void start(Kernel& kernel, const LaunchShape& shape, std::span<void* const> arguments) override {
    static_cast<HostKernel&>(kernel).run(shape, arguments.data());
  }

  void copy_within(void* destination, const void* source, std::size_t bytes) override {
    std::memcpy(destination, source, bytes);
  }

  void fill_with_zeros(void* destination, std::size_t bytes) override { std::memset(destination, 0, bytes); }

  // Each call has finished its work when it returns.
  void wait() override {}

  void give_back_spare_memory() override { malloc_trim(0); }

  DeviceProperties properties_;
  alignas(16) std::array<std::uint32_t, SignalWords::count> words_ = {};
  std::size_t unmeasured_bytes_ = 0;
};

}  // namespace

std::unique_ptr<Device> make_cpu_device() { return std::make_unique<CpuDevice>(); }

}  // namespace gpulab
