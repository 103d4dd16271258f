#include "runtime/reduction.hpp"

#include <algorithm>

#include "runtime/node.hpp"
#include "runtime/window_cutter.hpp"

namespace gpulab {
namespace {

// A source that is never stored can be of any size, and nothing stops a kernel. This many take a GPU minutes.
constexpr std::int64_t max_reduced_elements = std::int64_t{1} << 48;

// One thread can take a short axis whole, so the reduction fuses into its readers. Neighbouring threads
// must still read neighbouring memory, or nearly. Sizes alone decide, so that rounding never depends on
// what happened to fuse.
std::optional<Array> as_fold(const ScalarOp& op, ElementType type, const Array& source, const Shape& shape,
                             const Layout& lines) {
  constexpr std::int64_t longest = 32;
  constexpr std::int64_t longest_contiguous = 4;
  if (std::ranges::count(lines.axes(), 0, &Axis::stride) != 1) return std::nullopt;
  Layout kept;
  Axis folded;
  std::int64_t stride = 1;
  for (const Axis& axis : lines.axes()) {
    if (axis.stride == 0) folded = {axis.extent, stride};
    if (axis.stride != 0) kept.append({axis.extent, stride});
    stride *= axis.extent;
  }
  if (folded.extent > (folded.stride < longest ? longest_contiguous : longest)) return std::nullopt;
  Array result(*new Node(NodeKind::fold, type, shape.count(), std::array{&source.node()}), shape);
  result.node().op = &op;
  result.node().layout = std::move(kept);
  result.node().folded = folded;
  note_recorded(result.node());
  return result;
}

}  // namespace

std::vector<Array> reduce(const Reducer& reducer, ElementType type, const Array& source, const Shape& shape,
                          bool positions) {
  if (source.count() > max_reduced_elements) {
    fail("memory:tooLarge", "an array of size {} is too large to reduce; the limit is 2^48 elements",
         to_string(source.shape()));
  }
  require_elements(source.node());
  const Layout lines = Layout::expansion(shape, source.shape());
  if (reducer.fold != nullptr && !positions) {
    if (auto folded = as_fold(*reducer.fold, type, source, shape, lines)) return {std::move(*folded)};
  }
  std::vector<Array> results;
  for (const Variant variant : {Variant::plain, Variant::positions}) {
    if (variant == Variant::positions && !positions) break;
    auto* node = new Node(NodeKind::reduction, variant == Variant::plain ? type : ElementType::float64,
                          shape.count(), std::array{&source.node()});
    results.emplace_back(*node, shape);
    node->reducer = &reducer;
    node->variant = variant;
    node->layout = lines;
  }
  for (const Array& result : results) note_recorded(result.node());
  return results;
}

}  // namespace gpulab
