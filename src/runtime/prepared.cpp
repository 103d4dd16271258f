#include "runtime/prepared.hpp"

#include <algorithm>

#include "runtime/runtime.hpp"

namespace gpulab {
namespace {

schedule::Card present_card() {
  const DeviceProperties& properties = device().properties();
  return {properties.multiprocessors, properties.total_bytes, properties.kind == DeviceKind::cpu};
}

// Source is generated only the first time that a process meets a structure.
GeneratedKernel& kernel_for(const codegen::Program& program) {
  auto& kernels = runtime().kernels;
  std::string key = program.key();
  const auto found = kernels.find(key);
  if (found != kernels.end()) return found->second;
  return kernels.try_emplace(std::move(key), codegen::generate_source(program), "fused", "").first->second;
}

PreparedKernel prepare(const Window& window, const schedule::Task& task, const schedule::Card& card) {
  if (task.kind != schedule::Task::Kind::kernel) return {};
  PreparedKernel prepared{codegen::lower(window, task, card)};
  const codegen::Geometry& geometry = prepared.lowered.geometry;
  if (geometry.blocks > schedule::max_narrow_count || task.space.volume() > schedule::max_narrow_count
                                                                                << 10) {
    for (const schedule::Output& output : task.outputs) {
      if (const std::size_t bytes = window.ops[output.op].bytes(); bytes > card.total_bytes)
        throw OutOfMemory(bytes);
    }
    fail("memory:tooLarge", "an expression over {} elements is too large to evaluate", task.space.volume());
  }
  prepared.kernel = &kernel_for(prepared.lowered.program);
  prepared.shape = {{static_cast<unsigned>(geometry.blocks), 1, 1},
                    {static_cast<unsigned>(geometry.width), static_cast<unsigned>(geometry.height), 1}};
  prepared.outputs.reserve(prepared.lowered.parameters.late_fields.size());
  for (const codegen::LateField& late : prepared.lowered.parameters.late_fields) {
    const auto output = std::ranges::find(task.outputs, late.op, &schedule::Output::op);
    prepared.outputs.push_back(
        output == task.outputs.end() ? -1 : static_cast<int>(output - task.outputs.begin()));
  }
  return prepared;
}

}  // namespace

Plan::Plan(const Window& window, schedule::Schedule made, const schedule::Card& card)
    : schedule(std::move(made)) {
  kernels.reserve(schedule.tasks.size());
  for (const schedule::Task& task : schedule.tasks) kernels.push_back(prepare(window, task, card));
}

bool Plan::is_ready() const {
  return std::ranges::all_of(
      kernels, [](const PreparedKernel& each) { return each.kernel == nullptr || each.kernel->is_ready(); });
}

Prepared::Prepared(Window pattern)
    : window(std::move(pattern)),
      card_(present_card()),
      plain_schedule_(schedule::plain_schedule(window, card_)),
      waits_at_start_(runtime().waits) {
  if (auto stencils = schedule::stencil_schedule(window, card_, plain_schedule_))
    stencil_.emplace(window, std::move(*stencils), card_);
}

const Plan& Prepared::choose() {
  if (stencil_ && !is_stencil_loaded_ && (runtime().waits > waits_at_start_ || stencil_->is_ready())) {
    try {
      for (const PreparedKernel& each : stencil_->kernels) {
        if (each.kernel != nullptr) each.kernel->compiled();
      }
    } catch (const Error&) {
      stencil_.reset();  // The next try can do without it.
      throw;
    }
    is_stencil_loaded_ = true;
  }
  if (is_stencil_loaded_) return *stencil_;
  if (!plain_) plain_.emplace(window, plain_schedule_, card_);
  return *plain_;
}

}  // namespace gpulab
