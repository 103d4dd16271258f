#include "device/cuda/fft_plans.hpp"

#include <algorithm>

#include "device/buffer.hpp"
#include "device/cuda/api/cufft.hpp"
#include "device/cuda/driver.hpp"
#include "device/cuda/libraries.hpp"

namespace gpulab::cuda {
namespace {

constexpr std::size_t most_plans = 32;

struct Cufft {
  SharedLibrary library = nvidia_library("cufft", "an FFT on the GPU");
  GPULAB_CUDA_IMPORT(cufftCreate);
  GPULAB_CUDA_IMPORT(cufftDestroy);
  GPULAB_CUDA_IMPORT(cufftMakePlanMany64);
  GPULAB_CUDA_IMPORT(cufftSetAutoAllocation);
  GPULAB_CUDA_IMPORT(cufftSetStream);
  GPULAB_CUDA_IMPORT(cufftSetWorkArea);
  GPULAB_CUDA_IMPORT(cufftXtExec);
};

const Cufft& cufft() {
  static const Cufft functions;
  return functions;
}

}  // namespace

void FftPlan::make() {
  if (try_to_make() == CUFFT_SUCCESS) return;
  destroy();
  device().drop_caches();
  check(try_to_make());
}

void FftPlan::run(FftDirection direction, const void* input, void* output, void* workspace) const {
  check(cufft().cufftSetStream(handle_, work_stream));
  if (workspace_bytes_ > 0) check(cufft().cufftSetWorkArea(handle_, workspace));
  check(cufft().cufftXtExec(handle_, const_cast<void*>(input), output,
                            direction == FftDirection::forward ? CUFFT_FORWARD : CUFFT_INVERSE));
}

int FftPlan::try_to_make() {
  if (const cufftResult result = cufft().cufftCreate(&handle_); result != CUFFT_SUCCESS) return result;
  exists_ = true;
  cufft().cufftSetAutoAllocation(handle_, 0);
  std::array<long long, 3> slowest_first = {};
  std::reverse_copy(layout_.lengths.begin(), layout_.lengths.begin() + layout_.rank, slowest_first.begin());
  long long* lengths = slowest_first.data();
  if (!is_complex(layout_.type)) {
    return cufft().cufftMakePlanMany64(handle_, layout_.rank, lengths, nullptr, 1, 0, nullptr, 1, 0,
                                       is_single(layout_.type) ? CUFFT_R2C : CUFFT_D2Z, layout_.batch,
                                       &workspace_bytes_);
  }
  const long long distance = layout_.batch > 1 ? layout_.distance : length() * layout_.stride;
  return cufft().cufftMakePlanMany64(
      handle_, layout_.rank, lengths, lengths, layout_.stride, distance, lengths, layout_.stride, distance,
      is_single(layout_.type) ? CUFFT_C2C : CUFFT_Z2Z, layout_.batch, &workspace_bytes_);
}

void FftPlan::destroy() {
  if (std::exchange(exists_, false)) cufft().cufftDestroy(handle_);
}

std::int64_t FftPlan::length() const {
  std::int64_t product = 1;
  for (int k = 0; k < layout_.rank; ++k) product *= layout_.lengths.at(k);
  return product;
}

void FftPlan::check(int result) const {
  if (result == CUFFT_SUCCESS) return;
  wait_for_main_stream();  // raises an earlier kernel's fault, if that is the cause
  if (result == CUFFT_ALLOC_FAILED) throw OutOfMemory(length() * size_of(layout_.type));
  fail("device:fft", "cuFFT failed with error {} on {} transforms of {} elements", result, layout_.batch,
       length());
}

bool FftPlans::has_plan_for(const FftLayout& layout) const {
  return std::ranges::any_of(plans_, [&](const auto& plan) { return plan->layout() == layout; });
}

std::shared_ptr<FftPlan> FftPlans::plan_for(const FftLayout& layout) {
  const auto found =
      std::find_if(plans_.begin(), plans_.end(), [&](const auto& plan) { return plan->layout() == layout; });
  if (found != plans_.end()) {
    std::rotate(plans_.begin(), found, std::next(found));
    return plans_.front();
  }
  auto plan = std::make_shared<FftPlan>(layout);
  plan->make();
  if (plans_.size() == most_plans) plans_.pop_back();
  plans_.insert(plans_.begin(), plan);
  return plan;
}

void FftPlans::abandon() {
  for (const auto& plan : plans_) plan->abandon();
  plans_.clear();
}

}  // namespace gpulab::cuda
