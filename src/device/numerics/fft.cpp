#include "device/numerics/fft.hpp"

#include <array>
#include <memory>

#include "device/buffer.hpp"
#include "device/cpu/host_libraries.hpp"
#include "device/cuda/launch_graph.hpp"
#include "device/cuda/library_handles.hpp"
#include "device/numerics/dispatch.hpp"

namespace gpulab {
namespace cuda {

static void fft(const FftLayout& layout, FftDirection direction, const void* input, void* output) {
  FftPlans& plans = library_handles().fft_plans;
  const bool is_warm = plans.has_plan_for(layout);
  if (!is_warm) {
    // A graph may use the tables of the plan that this one pushes out.
    device().stream().drain();
    device_graphs().clear();
  }
  const std::shared_ptr<FftPlan> plan = plans.plan_for(layout);
  const Buffer workspace(plan->workspace_bytes());
  add_to_stream("fft", is_warm && plans.has_plan_for(layout),
                replayable("fft",
                           {reinterpret_cast<std::intptr_t>(plan.get()), static_cast<int>(direction),
                            input == output ? 1 : 0},
                           {input, output, workspace.data()},
                           [=, room = workspace.data()] { plan->run(direction, input, output, room); }));
}

}  // namespace cuda

namespace cpu {

template <class Fftw>
static void transform_by(const FftLayout& layout, FftDirection direction, const void* input, void* output) {
  const Fftw& fftw = Fftw::loaded();
  std::array<fftw_iodim64, 3> slowest_first = {};
  const bool is_real = !is_complex(layout.type);
  std::int64_t stride = layout.stride;
  std::int64_t output_stride = stride;
  for (int k = 0; k < layout.rank; ++k) {
    const std::int64_t length = layout.lengths.at(k);
    slowest_first.at(layout.rank - 1 - k) = {length, stride, output_stride};
    stride *= length;
    output_stride *= is_real && k == 0 ? length / 2 + 1 : length;
  }
  const fftw_iodim64 batch = {layout.batch, layout.distance, is_real ? output_stride : layout.distance};
  using Complex = typename Fftw::Complex;
  void* const source = const_cast<void*>(input);
  auto* plan =
      is_real ? fftw.plan_real(layout.rank, slowest_first.data(), 1, &batch,
                               static_cast<typename Fftw::Real*>(source), static_cast<Complex*>(output),
                               FFTW_ESTIMATE)
              : fftw.plan(layout.rank, slowest_first.data(), 1, &batch, static_cast<Complex*>(source),
                          static_cast<Complex*>(output),
                          direction == FftDirection::forward ? FFTW_FORWARD : FFTW_BACKWARD, FFTW_ESTIMATE);
  if (plan == nullptr) fail("device:fft", "FFTW has no plan for a transform of length {}", layout.lengths[0]);
  fftw.execute(plan);
  fftw.destroy(plan);
}

static void fft(const FftLayout& layout, FftDirection direction, const void* input, void* output) {
  as_one_launch("fft", [&] {
    (is_single(layout.type) ? transform_by<SingleFftw> : transform_by<DoubleFftw>)(layout, direction, input,
                                                                                   output);
  });
}

}  // namespace cpu

void numerics::fft(const FftLayout& layout, FftDirection direction, const void* input, void* output) {
  (is_on_gpu() ? cuda::fft : cpu::fft)(layout, direction, input, output);
}

}  // namespace gpulab
