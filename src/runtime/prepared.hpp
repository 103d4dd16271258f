// What the cache keeps for a window: its schedules, with a kernel and a block of parameters for each task.
#pragma once

#include <optional>
#include <vector>

#include "codegen/lowering.hpp"
#include "device/generated_kernel.hpp"

namespace gpulab {

struct PreparedKernel {
  codegen::Lowered lowered;
  GeneratedKernel* kernel = nullptr;  // null for a task of another kind
  LaunchShape shape = {};
  std::vector<int> outputs = {};  // by late field: which of the task's it is the address of, or -1
};

struct Plan {
  // Starts the compiles that it needs.
  Plan(const Window& window, schedule::Schedule made, const schedule::Card& card);

  bool is_ready() const;

  schedule::Schedule schedule;
  std::vector<PreparedKernel> kernels;  // by task
};

struct Prepared {
  explicit Prepared(Window pattern);

  // The plain schedule serves while that of a stencil compiles. Once the user has waited for the device, that
  // compile is waited for too, so that the second timing of a program is that of all later runs.
  const Plan& choose();

  Window window;

 private:
  schedule::Card card_;
  schedule::Schedule plain_schedule_;
  std::optional<Plan> plain_;
  std::optional<Plan> stencil_;
  bool is_stencil_loaded_ = false;
  std::uint64_t waits_at_start_;
};

}  // namespace gpulab
