#include "array/linalg/multiply.hpp"

#include <algorithm>

#include "array/linalg/matrix.hpp"
#include "array/symmetry.hpp"
#include "device/buffer.hpp"
#include "runtime/position_type.hpp"
#include "runtime/written_kernel.hpp"

namespace gpulab {

namespace embedded {
extern const std::string_view small_products_cuh, tiled_product_cuh;
}

namespace {

constexpr DeviceLibrary small_products_library{&embedded::small_products_cuh, &linalg_kernels_library};
constexpr DeviceLibrary tiled_library{&embedded::tiled_product_cuh};

constexpr std::int64_t long_side = 1 << 15;
constexpr std::int64_t widest_row = 8;
constexpr std::int64_t widest_result = 4;

Extents steps_of(const MatrixOperand& factor) {
  if (factor.transpose == Transpose::none) return {1, factor.leading, factor.page_stride, 0};
  return {factor.leading, 1, factor.page_stride, factor.transpose == Transpose::conjugate ? 1 : 0};
}

Extents turned(Extents pair_first) {
  std::swap(pair_first[0], pair_first[1]);
  return pair_first;
}

Extents sizes_of(const Gemm& gemm) { return {gemm.rows, gemm.columns, gemm.inner}; }

void multiply_small_pages(const Gemm& gemm) {
  const std::int64_t width = gemm.columns > 2 ? 4 : 1;
  const std::int64_t count = gemm.rows * ((gemm.columns + width - 1) / width) * gemm.pages;
  run_kernel(small_products_library,
             fmt::format("multiply_small_pages<{}, {}, {}>", device_type_name(gemm.type),
                         device_type_name(position_type(count)), width),
             threads_over(count),
             {gemm.left.data, steps_of(gemm.left), gemm.right.data, steps_of(gemm.right), sizes_of(gemm),
              count, gemm.result});
}

// With many columns it is the transpose that has many rows.
void multiply_thin(const Gemm& gemm) {
  const std::string name = fmt::format("multiply_many_rows<{}, {}>", device_type_name(gemm.type), widest_row);
  const Extents result_steps{1, gemm.rows};
  if (gemm.rows > gemm.columns) {
    return run_kernel(small_products_library, name, threads_over(gemm.rows),
                      {gemm.left.data, steps_of(gemm.left), gemm.right.data, steps_of(gemm.right),
                       sizes_of(gemm), gemm.result, result_steps});
  }
  run_kernel(small_products_library, name, threads_over(gemm.columns),
             {gemm.right.data, turned(steps_of(gemm.right)), gemm.left.data, turned(steps_of(gemm.left)),
              turned(sizes_of(gemm)), gemm.result, turned(result_steps)});
}

void multiply_long_inner(const Gemm& gemm) {
  const std::int64_t count = gemm.rows * gemm.columns;
  const LaunchShape grid = threads_over(gemm.inner / 32);
  const std::int64_t blocks = grid.grid[0];
  const Buffer shares(count * blocks * size_of(gemm.type));
  run_kernel(small_products_library,
             fmt::format("multiply_long_inner<{}, {}>", device_type_name(gemm.type), widest_result), grid,
             {gemm.left.data, steps_of(gemm.left), gemm.right.data, steps_of(gemm.right), sizes_of(gemm),
              shares.data()});
  run_kernel(small_products_library, kernel_name("add_shares", gemm.type),
             {{static_cast<unsigned>(count), 1, 1}, grid.block}, {shares.data(), blocks, gemm.result});
}

constexpr std::int64_t tile_side = 32;  // as in tiled_product.cuh

std::int64_t tiles_along(std::int64_t extent, std::int64_t side = tile_side) {
  return (extent + side - 1) / side;
}

// cuBLAS would split the inner dimension too, but in two launches.
bool suits_tiles(const Gemm& gemm) {
  constexpr std::int64_t longest_inner = 512;
  constexpr std::int64_t farthest_column = 1 << 21;
  return device().properties().kind == DeviceKind::cuda && gemm.type == ElementType::float32 &&
         std::min(gemm.rows, gemm.columns) >= tile_side / 2 && gemm.inner >= tile_side &&
         gemm.inner <= longest_inner && std::max(gemm.left.leading, gemm.right.leading) <= farthest_column &&
         tiles_along(gemm.rows) * tiles_along(gemm.columns) <= device().properties().multiprocessors;
}

}  // namespace

void multiply_in_tiles(const Gemm& gemm) {
  const bool has_room_for_halves = tiles_along(gemm.rows) * tiles_along(gemm.columns, tile_side / 2) <=
                                   device().properties().multiprocessors;
  const std::int64_t width = has_room_for_halves ? tile_side / 2 : tile_side;
  const LaunchShape shape{{static_cast<unsigned>(tiles_along(gemm.rows)),
                           static_cast<unsigned>(tiles_along(gemm.columns, width)), 1},
                          {256, 1, 1}};
  run_kernel(
      tiled_library,
      fmt::format("multiply_in_tiles<{}, {}, {}>", width, gemm.left.transpose != Transpose::none,
                  gemm.right.transpose != Transpose::none),
      shape,
      {gemm.left.data, gemm.right.data,
       Extents{gemm.rows, gemm.columns, gemm.inner, gemm.left.leading, gemm.right.leading}, gemm.result});
}

void multiply(const Gemm& gemm) {
  const auto [shorter, longer] = std::minmax(gemm.rows, gemm.columns);
  if (gemm.pages > 1) {
    if (gemm.rows * gemm.columns * gemm.inner <= 6144 && gemm.inner <= 32) return multiply_small_pages(gemm);
  } else if (longer >= long_side && std::max(shorter, gemm.inner) <= widest_row) {
    return multiply_thin(gemm);
  } else if (gemm.inner >= long_side && shorter > 1 && longer <= widest_result) {
    return multiply_long_inner(gemm);
  } else if (suits_tiles(gemm)) {
    return multiply_in_tiles(gemm);
  }
  numerics::gemm(gemm);
}

void keep_real(const Gemm& gemm) {
  const std::int64_t count = gemm.rows * gemm.columns * gemm.pages;
  run_kernel(small_products_library, kernel_name("redo_real_products", gemm.type), resident_threads(count),
             {gemm.left.data, steps_of(gemm.left), gemm.right.data, steps_of(gemm.right), sizes_of(gemm),
              count, gemm.result});
}

}  // namespace gpulab
