#include "device/cuda/cuda_kernel.hpp"

#include <fmt/ranges.h>

#include <set>

#include "device/buffer.hpp"
#include "device/cuda/launch_graph.hpp"

namespace gpulab::cuda {
namespace {

// Never destroyed, since kernels may be freed during exit.
std::set<CudaKernel*>& all_kernels() {
  static auto* kernels = new std::set<CudaKernel*>;
  return *kernels;
}

}  // namespace

CudaKernel::CudaKernel(const Context& context, std::string code, std::string_view entry, Recompile recompile)
    : context_(context),
      code_(std::move(code)),
      entry_(entry),
      recompile_(std::move(recompile)),
      compiled_for_(context.card()) {
  prints = code_.find("vprintf") != std::string::npos;
  load();
  all_kernels().insert(this);
}

CudaKernel::~CudaKernel() {
  all_kernels().erase(this);
  unload();
}

void CudaKernel::unload_all() {
  for (CudaKernel* kernel : all_kernels()) kernel->unload();
}

void CudaKernel::unload() {
  if (loaded_in_ == context_.id()) before_unloading_kernel();
  if (std::exchange(loaded_in_, 0) != context_.id()) return;
  if (driver().cuStreamSynchronize(main_stream) == CUDA_SUCCESS) driver().cuModuleUnload(module_);
}

void CudaKernel::load() {
  if (recompile_ && compiled_for_ != context_.card()) code_ = recompile_();
  compiled_for_ = context_.card();
  const auto attempt = [&] {
    CUresult result = driver().cuModuleLoadData(&module_, code_.data());
    if (result != CUDA_SUCCESS) return result;
    result = driver().cuModuleGetFunction(&function_, module_, entry_.c_str());
    if (result != CUDA_SUCCESS) driver().cuModuleUnload(module_);
    return result;
  };
  CUresult result = attempt();
  if (result == CUDA_ERROR_OUT_OF_MEMORY) {
    device().drop_caches();
    result = attempt();
  }
  if (result == CUDA_ERROR_OUT_OF_MEMORY) throw OutOfMemory(code_.size());
  if (result == CUDA_ERROR_NOT_FOUND) fail("device:compile", "the source has no kernel named {}", entry_);
  if (result == CUDA_ERROR_INVALID_PTX || result == CUDA_ERROR_UNSUPPORTED_PTX_VERSION ||
      result == CUDA_ERROR_NO_BINARY_FOR_GPU || result == CUDA_ERROR_INVALID_IMAGE) {
    explain_refusal(result);
  }
  check(result, "loading a kernel");
  loaded_in_ = context_.id();
  shared_bytes_allowed_ = 0;
  has_run_ = false;
  has_written_values_ = written_.empty();
}

// Loads once more, this time with room for the driver's reasons.
void CudaKernel::explain_refusal(CUresult result) const {
  std::string log(4096, '\0');
  std::array options = {CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES};
  std::array<void*, 2> values = {log.data(), pointer(log.size() - 1)};
  CUmodule module = nullptr;
  driver().cuModuleLoadDataEx(&module, code_.data(), options.size(), options.data(), values.data());
  const char* meaning = "";
  driver().cuGetErrorString(result, &meaning);
  fail("device:compile", "the driver cannot load {} on this GPU: {}\n{}", entry_, meaning, log.c_str());
}

void CudaKernel::keep_loaded() {
  if (loaded_in_ != context_.id()) [[unlikely]]
    load();
  if (has_written_values_) [[likely]]
    return;
  for (const auto& [symbol, bytes] : written_) upload(symbol, bytes);
  has_written_values_ = true;
}

void CudaKernel::upload(const std::string& symbol, std::string_view bytes) {
  device().stream().drain();
  Variable found;
  check(driver().cuModuleGetGlobal(&found.address, &found.bytes, module_, symbol.c_str()),
        "finding a kernel's variable");
  device().upload(pointer(found.address), bytes.data(), bytes.size());
}

void CudaKernel::write_variable(const std::string& symbol, std::string_view bytes) {
  keep_loaded();
  upload(symbol, bytes);
  written_[symbol].replace(0, bytes.size(), bytes);
}

int CudaKernel::attribute(CUfunction_attribute which) {
  keep_loaded();
  int value = 0;
  check(driver().cuFuncGetAttribute(&value, which, function_), "reading a kernel's limits");
  return value;
}

std::size_t CudaKernel::max_shared_bytes() {
  int most = 0;
  check(driver().cuDeviceGetAttribute(&most, CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN,
                                      context_.card()),
        "reading a kernel's limits");
  return most - attribute(CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES);
}

std::optional<CudaKernel::Variable> CudaKernel::variable(const std::string& symbol) {
  keep_loaded();
  Variable found;
  const CUresult result = driver().cuModuleGetGlobal(&found.address, &found.bytes, module_, symbol.c_str());
  if (result == CUDA_ERROR_NOT_FOUND) return std::nullopt;
  check(result, "finding a kernel's variable");
  return found;
}

CUfunction CudaKernel::function_for(const LaunchShape& shape) {
  keep_loaded();
  const unsigned shared_bytes = shape.shared_bytes;
  // Past 48 KiB in all, shared memory must be asked for.
  if (shared_bytes > shared_bytes_allowed_) {
    check(driver().cuFuncSetAttribute(function_, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES,
                                      static_cast<int>(shared_bytes)),
          "allowing a kernel its shared memory");
    shared_bytes_allowed_ = shared_bytes;
  }
  return function_;
}

bool CudaKernel::is_warm(const LaunchShape& shape) const {
  return has_run_ && loaded_in_ == context_.id() && has_written_values_ &&
         shape.shared_bytes <= shared_bytes_allowed_;
}

void CudaKernel::launch(const LaunchShape& shape, std::span<void* const> arguments) {
  const auto& [grid, block, shared_bytes] = shape;
  const CUresult result =
      driver().cuLaunchKernel(function_for(shape), grid[0], grid[1], grid[2], block[0], block[1], block[2],
                              shared_bytes, main_stream, const_cast<void**>(arguments.data()), nullptr);
  if (result == CUDA_SUCCESS && !has_run_) has_run_ = true;
  if (result == CUDA_SUCCESS) return;
  raise(result, fmt::format("launching {} with {} blocks of {} threads and {} bytes of shared memory", entry_,
                            fmt::join(grid, "x"), fmt::join(block, "x"), shared_bytes));
}

}  // namespace gpulab::cuda
