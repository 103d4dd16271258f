// The device that runs on an NVIDIA GPU.
#include <algorithm>
#include <future>

#include "device/cuda/blas.hpp"
#include "device/cuda/context.hpp"
#include "device/cuda/cub.hpp"
#include "device/cuda/cuda.hpp"
#include "device/cuda/cuda_kernel.hpp"
#include "device/cuda/fft.hpp"
#include "device/cuda/memory_pool.hpp"
#include "device/cuda/nvrtc.hpp"
#include "device/cuda/properties.hpp"
#include "device/cuda/solver.hpp"
#include "device/cuda/sparse.hpp"
#include "device/cuda/transfers.hpp"
#include "trace/counters.hpp"
#include "trace/watch.hpp"

namespace gpulab::cuda {
namespace {

class CudaDevice final : public Device, private Routines {
 public:
  CudaDevice(CUdevice card, DeviceProperties properties)
      : properties_(std::move(properties)), context_(card), pool_(card) {}

  const DeviceProperties& properties() const override { return properties_; }

  const Context& context() const { return context_; }

  std::size_t available_bytes() override { return std::min(pool_.available_bytes(), unclaimed_bytes()); }

  std::unique_ptr<Kernel> compile(const KernelSource& source) override {
    const auto compile_for_card = [this, text = std::string(source.text), entry = std::string(source.entry)] {
      return compile_for_gpu(KernelSource{text, entry}, architecture_for(capability_of(properties_)));
    };
    return std::make_unique<CudaKernel>(context_, compile_for_card(), source.entry, compile_for_card);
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
    blas_.abandon();
    solver_.abandon();
    fft_.abandon();
    sparse_.abandon();
    transfers_ = Transfers(context_);
    words_on_device_ = 0;
    pool_.keep_freed_memory();
  }

  // All that is given back here is made again on demand, on whichever card the device then has.
  void move_to(CUdevice card) {
    DeviceProperties properties = properties_of(card);
    const MemoryPool pool(card);
    drop_caches();
    sparse_.close();
    transfers_.close();
    if (std::exchange(words_on_device_, 0) != 0) driver().cuMemHostUnregister(words_.data());
    CudaKernel::unload_all();
    context_.move_to(card);
    pool_ = pool;
    properties_ = std::move(properties);
  }

 private:
  void* try_allocate(std::size_t bytes) override { return pool_.allocate(bytes); }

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
    check(driver().cuMemcpyDtoDAsync(address(destination), address(source), bytes, main_stream), "copying");
  }

  void fill_with_zeros(void* destination, std::size_t bytes) override {
    check(driver().cuMemsetD8Async(address(destination), 0, bytes, main_stream), "filling with zeros");
  }

  void wait() override { wait_for_main_stream(); }

  Routines& libraries() override { return *this; }

  void give_back_spare_memory() override {
    wait_for_main_stream();
    blas_.close();
    solver_.close();
    fft_.close();
    pool_.trim();
  }

  OrderingRoutines& ordering() override { return cub_ordering(); }

  Factorisations& factorisations() override { return solver_; }

  void gemm(const Gemm& product) override {
    const trace::Span span(trace::Work::routine, "gemm");
    blas_.gemm(product);
    ++counters().launches;
  }

  void fft(const FftLayout& layout, FftDirection direction, const void* input, void* output) override {
    const trace::Span span(trace::Work::routine, "fft");
    fft_.run(layout, direction, input, output);
    ++counters().launches;
  }

  SparseRoutines& sparse() override { return sparse_; }

  alignas(4096) std::array<std::uint32_t, SignalWords::count> words_ = {};
  CUdeviceptr words_on_device_ = 0;
  DeviceProperties properties_;
  Context context_;
  MemoryPool pool_;
  Transfers transfers_{context_};
  Blas blas_;
  Solver solver_{blas_};
  Fft fft_;
  SparseLibrary sparse_;
};

}  // namespace

const Context& device_context() { return static_cast<CudaDevice&>(device()).context(); }

std::unique_ptr<Device> make_device(int index) {
  const CUdevice card = card_at(index);
  const DeviceProperties properties = properties_of(card);
  // The compiler starts while the context does. If it cannot, the first compile says why.
  const auto warming = std::async(std::launch::async, warm_up_compiler, capability_of(properties));
  return std::make_unique<CudaDevice>(card, properties);
}

void move_device(int index) { static_cast<CudaDevice&>(device()).move_to(card_at(index)); }

}  // namespace gpulab::cuda
