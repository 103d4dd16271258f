#include "array/ordering/bins.hpp"

#include <algorithm>
#include <bit>

#include "array/convert.hpp"
#include "array/elementwise.hpp"
#include "array/ordering/libraries.hpp"
#include "array/ordering/lines.hpp"
#include "runtime/position_type.hpp"
#include "runtime/routine.hpp"
#include "runtime/written_kernel.hpp"

namespace gpulab {
namespace {

using enum ElementType;

constexpr int slot_bits = 11;

// The narrowest that also has a value for no bin.
ElementType bin_type(std::int64_t count) {
  return count < 255 ? uint8 : count < 65535 ? uint16 : position_type(count) == uint32 ? uint32 : uint64;
}

// Enough blocks to fill the device, each with fewer elements than its 32-bit counts can hold.
std::int64_t share_of_a_block(std::int64_t count) {
  const std::int64_t blocks = 6 * std::int64_t{device().properties().multiprocessors};
  return std::clamp<std::int64_t>((count / blocks / 1024 + 1) * 1024, 4096, std::int64_t{1} << 30);
}

}  // namespace

Bins::Bins(const Array& positions, Shape shape)
    : positions_(narrow_positions(positions, bin_type(shape.count()))), shape_(std::move(shape)) {}

Bins::Bins(const Array& positions, std::size_t dimension, std::int64_t count)
    : positions_(narrow_positions(positions, bin_type(count))),
      shape_(positions.shape().with(dimension, count)) {
  if (shape_.count() > count)
    lines_ = {shape_.stride(dimension), positions.shape().stride(dimension + 1),
              shape_.stride(dimension + 1)};
}

Array Bins::counts() const { return fill("CountRule", float64, nullptr); }

Array Bins::sums(const Array& values) const {
  if (is_complex(values.type())) return op::pair(sums(op::real(values)), sums(op::imag(values)));
  return convert(fill(instance_of("SumRule", values.type()), float64, &values), values.type());
}

Array Bins::extremes(const Array& values, bool largest) const {
  static constexpr ScalarOp of_largest{"accumarray", "ExtremeRule<R, true>::value_of(a)", Cost::cheap,
                                       &bin_rules_library};
  static constexpr ScalarOp of_smallest{"accumarray", "ExtremeRule<R, false>::value_of(a)", Cost::cheap,
                                        &bin_rules_library};
  const Array keys =
      fill(fmt::format("ExtremeRule<{}, {}>", device_type_name(values.type()), largest), uint64, &values);
  return apply(largest ? of_largest : of_smallest, values.type(), shape_, {&keys});
}

Array Bins::fill(const std::string& rule, ElementType type, const Array* values) const {
  const std::int64_t count = positions_.count();
  const std::int64_t bin_count = shape_.count();
  if (count == 0 || bin_count == 0) return filled(Scalar::of(type, 0), shape_);
  const std::string kernel =
      fmt::format("fill_bins<{}, {}, uint{}, {}>", rule, device_type_name(positions_.type()),
                  8 * size_of(position_type(bin_count)), slot_bits);
  // Only counts have an atomic of their own in shared memory; the others retry, and so need more copies.
  const auto bin_bits = static_cast<int>(std::bit_width<std::uint64_t>(bin_count - 1));
  const std::int64_t copy_bits = std::clamp(slot_bits - bin_bits, values == nullptr ? 0 : 3, 6);
  return record_routine(
      {positions_, values != nullptr ? *values : positions_}, {type, shape_},
      [=, lines = lines_](Operands& operands) {
        void* totals = operands.create(0, bin_count * size_of(type));
        device().zero(totals, bin_count * size_of(type));
        const std::int64_t share = share_of_a_block(count);
        const auto blocks = static_cast<unsigned>((count + share - 1) / share);
        run_kernel(fill_bins_library, kernel, {{blocks, 1, 1}, {256, 1, 1}},
                   {operands.read(0), operands.read(1), count, share, lines, bin_count, copy_bits, totals});
      });
}

}  // namespace gpulab
