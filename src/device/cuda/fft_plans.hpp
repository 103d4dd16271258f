// cuFFT's plans, kept for the layouts last used.
#pragma once

#include <memory>
#include <vector>

#include "device/numerics/fft.hpp"

namespace gpulab::cuda {

// Owns no workspace, so a plan in the cache holds little memory.
class FftPlan {
 public:
  explicit FftPlan(const FftLayout& layout) : layout_(layout) {}
  FftPlan(const FftPlan&) = delete;
  FftPlan& operator=(const FftPlan&) = delete;
  ~FftPlan() { destroy(); }

  const FftLayout& layout() const { return layout_; }
  std::size_t workspace_bytes() const { return workspace_bytes_; }

  void make();
  void run(FftDirection direction, const void* input, void* output, void* workspace) const;
  void abandon() { exists_ = false; }

 private:
  int try_to_make();
  void destroy();
  std::int64_t length() const;
  void check(int result) const;

  FftLayout layout_;
  int handle_ = 0;
  bool exists_ = false;
  std::size_t workspace_bytes_ = 0;
};

class FftPlans {
 public:
  bool has_plan_for(const FftLayout& layout) const;

  // Shared, because allocating a plan's workspace may drop the cache.
  std::shared_ptr<FftPlan> plan_for(const FftLayout& layout);

  void close() { plans_.clear(); }

  // After a reset the plans point at what no longer exists, so they must not be freed.
  void abandon();

 private:
  std::vector<std::shared_ptr<FftPlan>> plans_;  // the most recently used is first
};

}  // namespace gpulab::cuda
