// The device that runs on an NVIDIA GPU.
#include <algorithm>
#include <future>

#include "device/buffer.hpp"
#include "device/cuda/context.hpp"
#include "device/cuda/cuda.hpp"
#include "device/cuda/cuda_kernel.hpp"
#include "device/cuda/launch_graph.hpp"
#include "device/cuda/library_handles.hpp"
#include "device/cuda/memory_pool.hpp"
#include "device/cuda/nvrtc.hpp"
#include "device/cuda/properties.hpp"
#include "device/cuda/transfers.hpp"
#include "toolchain/system.hpp"
#include "trace/counters.hpp"
#include "trace/watch.hpp"

namespace gpulab::cuda {
namespace {

class CudaDevice final : public Device {
 public:
  CudaDevice(CUdevice card, DeviceProperties properties)
      : Device(usable_cores() > 1),
        properties_(std::move(properties)),
        context_(card),
        pool_(card, properties_.total_bytes) {}

  const DeviceProperties& properties() const override { return properties_; }

  const Context& context() const { return context_; }
  LaunchGraphs& graphs() { return graphs_; }
  LibraryHandles& libraries() { return libraries_; }

  std::size_t available_bytes() override { return std::min(pool_.available_bytes(), unclaimed_bytes()); }

  std::unique_ptr<Kernel> compile(const KernelSource& source) override {
    const auto compile_for_card = [this, text = std::string(source.text), entry = std::string(source.entry)] {
      return compile_for_gpu(KernelSource{text, entry}, architecture_for(capability_of(properties_)));
    };
    auto kernel = std::make_unique<CudaKernel>(context_, compile_for_card(), source.entry, compile_for_card);
    kernel->waits_by_itself = source.text.find("wait_for_earlier_kernel();") != std::string_view::npos;
    return kernel;
  }

  std::weak_ptr<Compiling> start_compile(const KernelSource& source) override {
    return start_compile_for_gpu(source, architecture_for(capability_of(properties_)));
  }

  // The words are gpulab's own memory, lent to the context, so that a reset leaves them as they were.
  SignalWords signal_words() override {
    if (words_on_device_ == 0) {
      constexpr std::string_view action = "mapping host memory";
      check(driver().cuMemHostRegister(words_.data(), sizeof words_, CU_MEMHOSTREGISTER_DEVICEMAP), action);
      check(driver().cuMemHostGetDevicePointer(&words_on_device_, words_.data(), 0), action);
    }
    return {words_.data(), static_cast<std::uint32_t*>(pointer(words_on_device_))};
  }

  void recover_from_foreign_code() override {
    if (!context_.restore()) return;
    graphs_.abandon();
    libraries_.blas.abandon();
    libraries_.solver.abandon();
    libraries_.fft_plans.abandon();
    libraries_.sparse.abandon();
    transfers_ = Transfers(context_);
    words_on_device_ = 0;
    pool_.recover_from_reset();
  }

  // All that is given back here is made again on demand, on whichever card the device then has.
  void move_to(CUdevice card) {
    DeviceProperties properties = properties_of(card);
    const MemoryPool pool(card, properties.total_bytes);
    drop_caches();
    libraries_.sparse.close();
    transfers_.close();
    if (std::exchange(words_on_device_, 0) != 0) driver().cuMemHostUnregister(words_.data());
    CudaKernel::unload_all();
    context_.move_to(card);
    pool_ = pool;
    properties_ = std::move(properties);
  }

 private:
  void* try_allocate(std::size_t bytes) override { return pool_.allocate(bytes, stream()); }

  void free(void* memory, std::size_t bytes) noexcept override { pool_.release(memory, bytes); }

  void copy_from_host(void* destination, const void* source, std::size_t bytes) override {
    transfers_.upload(destination, source, bytes);
  }

  void copy_to_host(void* destination, const void* source, std::size_t bytes) override {
    transfers_.download(destination, source, bytes);
  }

  void start(Kernel& kernel, const LaunchShape& shape, std::span<void* const> arguments) override {
    static_cast<CudaKernel&>(kernel).launch(shape, arguments);
  }

  void copy_within(void* destination, const void* source, std::size_t bytes) override {
    check(driver().cuMemcpyDtoDAsync(address(destination), address(source), bytes, work_stream), "copying");
  }

  void fill_with_zeros(void* destination, std::size_t bytes) override {
    check(driver().cuMemsetD8Async(address(destination), 0, bytes, work_stream), "filling with zeros");
  }

  bool start_series(std::span<const StreamCommand> launches) override {
    return graphs_.launch(launches, capability_of(properties_) >= 90 && properties_.driver_version >= 12.3);
  }

  void enter_thread() override { context_.make_current(); }

  void wait() override {
    pool_.give_back_excess();
    wait_for_main_stream();
  }

  void give_back_spare_memory() override {
    wait_for_main_stream();
    graphs_.clear();
    libraries_.blas.close();
    libraries_.solver.close();
    libraries_.fft_plans.close();
    pool_.trim();
  }

  alignas(4096) std::array<std::uint32_t, SignalWords::count> words_ = {};
  CUdeviceptr words_on_device_ = 0;
  DeviceProperties properties_;
  Context context_;
  MemoryPool pool_;
  Transfers transfers_{context_};
  LibraryHandles libraries_;
  LaunchGraphs graphs_;
};

}  // namespace

const Context& device_context() { return static_cast<CudaDevice&>(device()).context(); }

LaunchGraphs& device_graphs() { return static_cast<CudaDevice&>(device()).graphs(); }

LibraryHandles& library_handles() { return static_cast<CudaDevice&>(device()).libraries(); }

void add_to_stream(std::string_view name, bool is_warm, StreamCommand command) {
  Stream& stream = device().stream();
  if (is_warm && stream.is_queueing()) {
    stream.add(std::move(command));
  } else {
    const trace::Span span(trace::Work::routine, name);
    stream.send_now(std::move(command.work));
  }
  ++counters().launches;
}

void before_unloading_kernel() noexcept {
  device().stream().drain_quietly();
  device_graphs().clear();
}

std::unique_ptr<Device> make_device(int index) {
  const CUdevice card = card_at(index);
  const DeviceProperties properties = properties_of(card);
  // The compiler starts while the context does. If it cannot, the first compile says why.
  const auto warming = std::async(std::launch::async, warm_up_compiler, capability_of(properties));
  return std::make_unique<CudaDevice>(card, properties);
}

void move_device(int index) { static_cast<CudaDevice&>(device()).move_to(card_at(index)); }

}  // namespace gpulab::cuda
