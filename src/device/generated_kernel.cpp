#include "device/generated_kernel.hpp"

#include <algorithm>

#include "device/backlog.hpp"
#include "device/launch_series.hpp"
#include "device/running_compiles.hpp"
#include "device/settings.hpp"
#include "toolchain/system.hpp"
#include "trace/origin.hpp"

namespace gpulab {
namespace {

// The CPU device's compiler is another program, which the surroundings can break at any time. Its error is
// better raised at once, when it costs no array.
std::size_t compile_jobs() {
  constexpr std::size_t most_by_default = 12;
  const bool is_gpu = device().properties().kind == DeviceKind::cuda;
  return count_setting("GPULAB_COMPILE_JOBS")
      .value_or(is_gpu ? std::min(usable_cores(), most_by_default) : 1);
}

}  // namespace

GeneratedKernel::GeneratedKernel(std::string text, std::string entry, std::string name, Origin origin)
    : text_(std::move(text)), entry_(std::move(entry)), name_(std::move(name)) {
  // Observers want each piece of work while its purpose is known.
  if (const std::size_t jobs = compile_jobs(); jobs > 1 && origin == Origin::gpulab && !trace::is_watching) {
    wait_until_fewer_compile_than(jobs);
    compiling_ = device().start_compile({text_, entry_});
  }
  if (compiling_.expired()) compiled();
}

Kernel& GeneratedKernel::compiled() {
  if (kernel_) return *kernel_;
  kernel_ = device().compile({text_, entry_});
  kernel_->name = name_;
  text_ = std::string();
  return *kernel_;
}

void GeneratedKernel::launch(const LaunchShape& shape, std::span<void* const> arguments,
                             std::span<const std::size_t> sizes) {
  if (!backlog.is_open() && (kernel_ || compiling_.expired()))
    return device().launch(compiled(), shape, arguments);
  LaunchRequest request{nullptr, shape, {}};
  for (std::size_t place = 0; place < arguments.size(); ++place) {
    const auto* value = static_cast<const std::byte*>(arguments[place]);
    request.arguments.emplace_back(value, value + sizes[place]);
  }
  backlog.add(
      [this, request = std::move(request)]() mutable {
        request.kernel = &compiled();
        launch_alone(request);
      },
      compiling_);
}

}  // namespace gpulab
