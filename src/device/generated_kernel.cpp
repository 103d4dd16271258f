#include "device/generated_kernel.hpp"

#include <algorithm>

#include "device/running_compiles.hpp"
#include "device/settings.hpp"
#include "toolchain/system.hpp"
#include "trace/origin.hpp"

namespace gpulab {

GeneratedKernel::GeneratedKernel(std::string text, std::string entry, std::string name)
    : text_(std::move(text)), entry_(std::move(entry)), name_(std::move(name)) {
  constexpr std::size_t most_by_default = 12;
  const std::size_t jobs =
      count_setting("GPULAB_COMPILE_JOBS").value_or(std::min(usable_cores(), most_by_default));
  // Observers want each piece of work while its purpose is known.
  if (jobs == 1 || trace::is_watching) return;
  wait_until_fewer_compile_than(jobs);
  compiling_ = device().start_compile({text_, entry_});
}

bool GeneratedKernel::is_ready() const { return kernel_ || has_ended(compiling_); }

Kernel& GeneratedKernel::compiled() {
  if (kernel_) return *kernel_;
  kernel_ = device().compile({text_, entry_});
  kernel_->name = name_;
  text_ = std::string();
  return *kernel_;
}

}  // namespace gpulab
