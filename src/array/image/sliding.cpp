#include "array/image/sliding.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <numeric>

#include "array/convert.hpp"
#include "array/libraries.hpp"
#include "runtime/routine.hpp"
#include "runtime/written_kernel.hpp"

namespace gpulab {

namespace embedded {
extern const std::string_view sliding_cuh;
}

namespace {

constexpr DeviceLibrary sliding_library{&embedded::sliding_cuh, &numbers_library};

// These are sliding.cuh's.
constexpr std::int64_t sliding_run = 7;
constexpr std::int64_t staged_rows = 128;
constexpr std::int64_t staged_columns = 32;

// One kernel's share of the factors.
struct SlidingPass {
  Array source;
  WindowBlend blend;
  Surround surround;  // its value has the type that the pass works in
  WindowPositions positions;
  ElementType type;

  ElementType work() const { return surround.value.type(); }

  std::string kernel(std::string_view name, std::int64_t number) const {
    return fmt::format("{}<Blend({}), Edge({}), {}, {}, {}, {}>", name, static_cast<int>(blend),
                       static_cast<int>(surround.rule), device_type_name(type), device_type_name(work()),
                       device_type_name(source.type()), number);
  }
};

// Runs across the columns keep a warp's loads side by side, so those are preferred.
std::size_t sliding_axis(const Shape& taps) {
  const auto& extents = taps.extents();
  const auto widest = std::max_element(extents.begin() + 1, extents.end());
  return *widest > 1 ? widest - extents.begin() : 0;
}

// For each stretch of taps along `axis` that are not zero: its first tap's subscripts, and its length.
struct TapStretches {
  TapStretches(const WindowTaps& taps, std::size_t axis, std::size_t rank) {
    const std::int64_t stride = taps.shape.stride(axis);
    const auto subscript = [&](std::int64_t tap, std::size_t k) {
      return tap / taps.shape.stride(k) % taps.shape[k];
    };
    for (std::int64_t tap = 0; tap < taps.shape.count(); ++tap) {
      const std::int64_t first = subscript(tap, axis);
      if (taps.weights[tap] == 0 || (first > 0 && taps.weights[tap - stride] != 0)) continue;
      std::int64_t length = 0;
      for (; first + length < taps.shape[axis] && taps.weights[tap + length * stride] != 0; ++length)
        weights.push_back(taps.weights[tap + length * stride]);
      for (std::size_t k = 0; k < rank; ++k) table.push_back(subscript(tap, k));
      table.push_back(length);
    }
  }

  Array weights_as(ElementType type) const {
    const Shape shape{std::ssize(weights), 1};
    if (!is_single(type)) return upload(ElementType::float64, shape, weights.data());
    return upload(ElementType::float32, shape, std::vector<float>(weights.begin(), weights.end()).data());
  }

  std::vector<std::int64_t> table;
  std::vector<double> weights;
};

Array slide_in_runs(const SlidingPass& pass, const WindowTaps& taps) {
  const Shape& shape = pass.positions.shape;
  const std::size_t rank = std::max({shape.rank(), pass.source.shape().rank(), taps.shape.rank()});
  Extents extents;
  Extents source_extents;
  Extents before = pass.positions.before;
  before.resize(rank, 0);
  for (std::size_t k = 0; k < rank; ++k) {
    extents.push_back(shape[k]);
    source_extents.push_back(pass.source.shape()[k]);
  }
  const std::size_t axis = sliding_axis(taps.shape);
  const TapStretches stretches(taps, axis, rank);
  const std::int64_t entries = std::ssize(stretches.table);
  const Array table = upload(ElementType::int64, {entries, 1}, stretches.table.data());
  const Array weights = pass.blend == WindowBlend::sum ? stretches.weights_as(pass.work()) : table;
  const std::int64_t runs = shape.count() / shape[axis] * ((shape[axis] + sliding_run - 1) / sliding_run);
  const std::string function = pass.kernel("slide_runs", static_cast<std::int64_t>(axis));
  const std::size_t bytes = shape.count() * size_of(pass.type);
  const Scalar outside = pass.surround.value;
  const Scalar neutral = neutral_value(pass.blend, pass.work());
  return record_routine({pass.source, table, weights}, {pass.type, shape}, [=](Operands& operands) {
    run_kernel(sliding_library, function, threads_over(runs),
               {operands.create(0, bytes), operands.read(0), operands.read(1), entries, operands.read(2),
                extents, source_extents, before, outside, neutral, runs});
  });
}

// A column and a row of taps share a pass, if they are short beside a tile and the planes are not.
bool suits_tiles(const SlidingPass& pass, const WindowTaps& down, const WindowTaps& across) {
  const auto is_short_line = [](const WindowTaps& taps, std::size_t dimension) {
    const std::int64_t count = taps.shape.count();
    return count > 1 && count == taps.shape[dimension] && count <= staged_rows / 4 + 1 &&
           std::ranges::count(taps.weights, 0) == 0;
  };
  const Shape& shape = pass.source.shape();
  return is_short_line(down, 0) && is_short_line(across, 1) && !is_complex(pass.work()) &&
         shape[0] >= staged_rows / 4 && shape[1] >= staged_columns / 2 && shape[0] < std::int64_t{1} << 30;
}

// As arguments the weights need no upload, and no register.
Extents weights_as_bits(const WindowTaps& taps, ElementType type) {
  Extents bits;
  for (const double weight : taps.weights) {
    bits.push_back(is_single(type) ? std::bit_cast<std::uint32_t>(static_cast<float>(weight))
                                   : std::bit_cast<std::int64_t>(weight));
  }
  return bits;
}

Array slide_in_tiles(const SlidingPass& pass, const WindowTaps& down, const WindowTaps& across) {
  const Shape& shape = pass.positions.shape;
  const std::int64_t tile_rows = (staged_rows + 1 - down.shape.count()) / 8 * 8;  // so stores are aligned
  const Extents tiles{(shape[0] + tile_rows - 1) / tile_rows,
                      (shape[1] + staged_columns - 1) / staged_columns, shape.count() / shape.stride(2)};
  const LaunchShape launch{{static_cast<unsigned>(tiles[0] * tiles[1] * tiles[2]), 1, 1},
                           {static_cast<unsigned>(staged_rows), 2, 1}};
  const Extents extents{shape[0], shape[1]};
  const Extents source_extents{pass.source.shape()[0], pass.source.shape()[1]};
  const Extents before{pass.positions.before[0], pass.positions.before[1]};
  const Extents down_bits = weights_as_bits(down, pass.work());
  const Extents across_bits = weights_as_bits(across, pass.work());
  const std::string function = pass.kernel("slide_tiles", tile_rows);
  const std::size_t bytes = shape.count() * size_of(pass.type);
  const Scalar outside = pass.surround.value;
  const Scalar neutral = neutral_value(pass.blend, pass.work());
  return record_routine({pass.source}, {pass.type, shape}, [=](Operands& operands) {
    run_kernel(sliding_library, function, launch,
               {operands.create(0, bytes), operands.read(0), down_bits, across_bits, tiles, extents,
                source_extents, before, outside, neutral});
  });
}

// Takes from `remaining` the dimensions along which the factors extend.
WindowPositions take_positions(WindowPositions& remaining, const Shape& source,
                               std::span<const WindowTaps> factors) {
  WindowPositions taken{source, Extents(remaining.before.size(), 0)};
  for (const WindowTaps& taps : factors) {
    for (std::size_t k = 0; k < taps.shape.rank(); ++k) {
      if (taps.shape[k] == 1) continue;
      taken.shape = taken.shape.with(k, remaining.shape[k]);
      std::swap(taken.before[k], remaining.before[k]);
    }
  }
  return taken;
}

}  // namespace

WindowTaps WindowTaps::along(std::size_t dimension, std::vector<double> weights) {
  return {Shape{1, 1}.with(dimension, std::ssize(weights)), std::move(weights)};
}

Scalar neutral_value(WindowBlend blend, ElementType type) {
  constexpr double endless = std::numeric_limits<double>::infinity();
  if (blend == WindowBlend::least) return Scalar::of(type, endless);
  return Scalar::of(type, blend == WindowBlend::sum || type == ElementType::logical ? 0 : -endless);
}

Array slide_window(const Array& array, WindowBlend blend, std::vector<WindowTaps> factors,
                   const WindowPositions& positions, const Surround& surround, ElementType type) {
  if (positions.shape.count() == 0) return filled(Scalar::of(type, 0), positions.shape);
  std::erase_if(factors, [](const WindowTaps& taps) { return taps.weights == std::vector{1.0}; });
  if (factors.empty()) factors.push_back(WindowTaps::along(0, {1}));
  WindowPositions remaining = positions;
  for (const WindowTaps& taps : factors)
    remaining.before.resize(std::max(remaining.before.size(), taps.shape.rank()), 0);

  const ElementType work = blend == WindowBlend::sum ? float_of(array.type()) : array.type();
  const Scalar given = Scalar::of(array.type(), surround.value.real(), surround.value.imaginary());
  const Scalar outside = work == array.type() ? given : Scalar::of(work, given.real());
  SlidingPass pass{array, blend, {surround.rule, outside}, {}, work};
  for (std::span<const WindowTaps> rest = factors; !rest.empty();) {
    const bool is_tiled = rest.size() > 1 && suits_tiles(pass, rest[0], rest[1]);
    const auto share = rest.first(is_tiled ? 2 : 1);
    rest = rest.subspan(share.size());
    pass.positions = rest.empty() ? remaining : take_positions(remaining, pass.source.shape(), share);
    pass.type = rest.empty() ? type : work;
    pass.source = is_tiled ? slide_in_tiles(pass, share[0], share[1]) : slide_in_runs(pass, share[0]);
    if (blend != WindowBlend::sum) continue;
    for (const WindowTaps& taps : share) {  // the outside is filtered too
      const double gain = std::accumulate(taps.weights.begin(), taps.weights.end(), 0.0);
      Scalar& value = pass.surround.value;
      value = Scalar::of(work, value.real() * gain, value.imaginary() * gain);
    }
  }
  return pass.source;
}

}  // namespace gpulab
