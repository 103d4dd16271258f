#include "array/ordering/scan.hpp"

#include <algorithm>
#include <bit>

#include "array/ordering/libraries.hpp"
#include "array/ordering/lines.hpp"
#include "array/ordering/primitives.hpp"
#include "runtime/routine.hpp"
#include "runtime/written_kernel.hpp"

namespace gpulab {
namespace {

constexpr std::int64_t warp = 32;
constexpr std::size_t max_scan_bytes = 32;  // as in kernels/scan_rules.cuh

std::int64_t divide_up(std::int64_t count, std::int64_t size) { return (count + size - 1) / size; }

std::int64_t lanes_for(std::int64_t count) {
  return static_cast<std::int64_t>(std::bit_ceil<std::uint64_t>(std::min(count, warp)));
}

struct Walk {
  Lines lines;
  bool reverse = false;
  std::int64_t width = 1;
  std::int64_t chunk = lines.length;

  std::int64_t chunks() const { return divide_up(lines.length, chunk); }
  LaunchShape threads() const { return threads_over(lines.count() * chunks() * width); }
  Extents numbers() const {
    return {lines.inner, lines.length, lines.outer, chunk, chunks(), width, reverse};
  }
};

// Wide enough that a warp reads neighbouring elements. Cutting lines costs a second reading, so it is
// done only where there are too few to fill a GPU.
Walk plan_walk(const Lines& lines, bool reverse) {
  constexpr std::int64_t enough_threads = 1 << 16;
  constexpr std::int64_t steps = 8;  // a chunk is a whole number of the kernel's unrolled steps
  const std::int64_t useful = divide_up(lines.length, 4);  // fewer elements would not repay a thread
  Walk walk{lines, reverse, lanes_for(std::min(divide_up(warp, lines.inner), useful))};
  const std::int64_t threads = lines.count() * walk.width;
  const std::int64_t unit = steps * walk.width;
  if (threads < enough_threads && lines.length > 8 * unit) {
    const std::int64_t chunks = divide_up(4 * enough_threads, threads);
    walk.chunk = unit * std::max<std::int64_t>(divide_up(lines.length, chunks * unit), 2);
  }
  return walk;
}

struct ScanJob {
  std::string rule;
  Walk walk;
  bool with_positions;

  void operator()(Operands& operands) const {
    constexpr const void* none = nullptr;
    const Lines& lines = walk.lines;
    const std::string kernel = "scan_elements<" + rule + '>';
    const Buffer totals(walk.chunks() > 1 ? lines.count() * walk.chunks() * max_scan_bytes : 0);
    const void* positions =
        with_positions ? operands.create(1, lines.count() * lines.length * sizeof(double)) : none;
    const void* output = operands.reuse(0, 0);
    if (walk.chunks() > 1) {
      run_kernel(scan_lines_library, kernel, walk.threads(),
                 {walk.numbers(), operands.read(0), none, totals.data(), none, none});
      const Walk over_totals{Lines({lines.inner, walk.chunks(), lines.outer}, 1), false,
                             lanes_for(walk.chunks())};
      run_kernel(scan_lines_library, "scan_totals<" + rule + '>', over_totals.threads(),
                 {over_totals.numbers(), totals.data()});
    }
    run_kernel(scan_lines_library, kernel, walk.threads(),
               {walk.numbers(), operands.read(0), totals.data(), none, output, positions});
  }
};

std::vector<Array> scan(std::string rule, const Array& array, std::size_t dimension, bool reverse,
                        bool with_positions = false, bool serial = false) {
  if (array.count() == 0) return {array, filled(Scalar(), array.shape())};
  const Lines lines(array.shape(), dimension);
  const std::array results = {ResultType{array.type(), array.shape()},
                              ResultType{ElementType::float64, array.shape()}};
  const ScanJob job{std::move(rule), serial ? Walk{lines, reverse} : plan_walk(lines, reverse),
                    with_positions};
  return record_routine({&array, 1}, {results.data(), with_positions ? 2U : 1U}, job);
}

}  // namespace

Array running_sum(const Array& array, std::size_t dimension, bool reverse) {
  const ElementType type = array.type();
  const bool is_one_line = array.count() == array.shape()[dimension];
  if (is_one_line && !reverse && is_float(type) && !is_complex(type)) return prefix_sum(array);
  const char* rule = is_float(type) ? "RunningSum" : size_of(type) < 4 ? "NarrowSum" : "WideSum";
  return scan(instance_of(rule, type), array, dimension, reverse).front();
}

Array running_product(const Array& array, std::size_t dimension, bool reverse) {
  const bool serial = is_integer(array.type());
  const char* rule = serial ? "SaturatingProduct" : "RunningProduct";
  return scan(instance_of(rule, array.type()), array, dimension, reverse, false, serial).front();
}

std::vector<Array> running_extreme(const Array& array, std::size_t dimension, ExtremeRule rule,
                                   bool with_positions) {
  return scan(
      fmt::format("RunningExtreme<{}, {}, {}>", device_type_name(array.type()), rule.largest, rule.nan_wins),
      array, dimension, rule.reverse, with_positions);
}

}  // namespace gpulab
