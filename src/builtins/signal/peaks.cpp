// What the method findpeaks calls.
#include "array/signal/peaks.hpp"

#include "array/convert.hpp"
#include "array/slices.hpp"
#include "builtins/arguments.hpp"

namespace gpulab {
namespace {

Array signal_with_peaks(const Call& call) {
  if (shape_of(call[0]).count() == 0) fail("call:badArgument", "the signal must not be empty");
  return as_column(
      to_array(call[0], is_single(type_of(call[0])) ? ElementType::float32 : ElementType::float64));
}

// peak_shapes(Y, PEAKS, X), where X may be []
void shapes_of_peaks(Call& call) {
  const Array signal = signal_with_peaks(call);
  std::optional<Array> positions;
  if (shape_of(call[2]).count() == signal.count()) positions = to_array(call[2], ElementType::float64);
  for (const Array& result : peak_shapes(signal, to_array(call[1], ElementType::float64), positions))
    call.give(result);
}

const Family peaks_family{
    {"peak_starts", 1, 1, [](Call& call) { call.give(peak_starts(signal_with_peaks(call))); },
     Reach::internal},
    {"peak_shapes", 3, 3, shapes_of_peaks, Reach::internal, 2}};

}  // namespace
}  // namespace gpulab
