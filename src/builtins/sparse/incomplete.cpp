// The elimination behind ilu and ichol.
#include <algorithm>

#include "array/slices.hpp"
#include "array/sparse/operations.hpp"
#include "builtins/sparse/arguments.hpp"
#include "core/host.hpp"
#include "runtime/written_kernel.hpp"

namespace gpulab::embedded {
extern const std::string_view incomplete_cuh;
}

namespace gpulab::sparse {
namespace {

constexpr DeviceLibrary elimination_library{&embedded::incomplete_cuh, &entries_library};

// Takes a square floating-point A with a whole diagonal, and whether to keep its columns' sums. Gives F with
// A's pattern, where tril(F) * (I + triu(F, 1)) equals A.
void incomplete_factors(Call& call) {
  const Sparse matrix = to_sparse(call[0]);
  if (!has_whole_diagonal(*matrix)) fail("value:zeroPivot", "the matrix has a zero on its diagonal");
  const Compressed lines = matrix->by_columns();
  const auto compute = [count = matrix->shape()[0], keeps_sums = numbers_of(call[1])[0] != 0,
                        kernel = fmt::format("eliminate_in_pattern<{}, {}>", device_type_name(matrix->type()),
                                             device_type_name(lines.indices.type()))](Operands& operands) {
    const Buffer progress((count + 1) * sizeof(std::uint64_t));
    device().zero(progress.data(), progress.bytes());
    run_kernel(elimination_library, kernel, {{static_cast<unsigned>((count + 31) / 32), 1, 1}, {32, 1, 1}},
               {operands.read(0), operands.read(1), operands.modify(0, 2), count, std::int64_t{keeps_sums},
                progress.data()});
  };
  call.give(with_values(*matrix, record_routine({lines.starts, lines.indices, lines.values},
                                                {matrix->type(), lines.values.shape()}, compute)));
}

// The room for one try at a factorisation that fills.
struct FillingRoom {
  std::int64_t row;
  std::int64_t pool;
};

// The pool's positions and values, and then incomplete.cuh's Tally.
std::vector<Array> fill_by_size(const Compressed& lines, const Array& limits, FillingRoom room,
                                bool keeps_sums, bool is_hermitian) {
  constexpr std::int64_t most_warps = 1024;
  const ElementType type = lines.values.type();
  const std::int64_t count = lines.starts.count() - 1;
  // The open rows take no more memory than the pool.
  const std::int64_t warps =
      std::clamp<std::int64_t>(std::min(count, room.pool / room.row) / 32, 1, most_warps);
  const std::string kernel = fmt::format("eliminate_by_size<{}, {}>", device_type_name(type),
                                         device_type_name(lines.indices.type()));
  const auto compute = [=](Operands& operands) {
    constexpr std::size_t word = sizeof(std::int64_t);
    const Buffer open_columns(32 * warps * room.row * word);
    const Buffer open_values(32 * warps * room.row * size_of(type));
    const Buffer finished(2 * count * word);
    void* tally = operands.create(2, 3 * word);
    device().zero(finished.data(), finished.bytes());
    device().zero(tally, 3 * word);
    run_kernel(elimination_library, kernel, {{static_cast<unsigned>(warps), 1, 1}, {32, 1, 1}},
               {operands.read(0), operands.read(1), operands.read(2), operands.read(3),
                Extents{count, room.row, room.pool}, std::int64_t{keeps_sums}, std::int64_t{is_hermitian},
                open_columns.data(), open_values.data(), operands.create(0, room.pool * word),
                operands.create(1, room.pool * size_of(type)), finished.data(), tally});
  };
  const std::array results{ResultType{ElementType::int64, {room.pool, 1}}, ResultType{type, {room.pool, 1}},
                           ResultType{ElementType::int64, {3, 1}}};
  return record_routine(std::array{lines.starts, lines.indices, lines.values, limits}, results, compute);
}

// The same with fill. It also takes the limits under which entries are dropped, and whether A is Hermitian,
// which leaves only tril(F). How much fills cannot be known before, so it tries again with more room.
void thresholded_factors(Call& call) {
  const Sparse matrix = to_sparse(call[0]);
  if (!has_whole_diagonal(*matrix)) decline("fill in a matrix with a zero on its diagonal");
  const Shape& shape = matrix->shape();
  enum Trouble : std::uint8_t { row_too_long = 1, pool_too_small = 2, bad_pivot = 4 };
  if (shape.count() == 0) return call.give(matrix);
  const bool is_hermitian = numbers_of(call[3])[0] != 0;
  for (FillingRoom room{64, 2 * matrix->entry_count()};;) {
    host().poll_interrupt();
    const auto parts = fill_by_size(matrix->by_columns(), to_array(call[2], ElementType::float64), room,
                                    numbers_of(call[1])[0] != 0, is_hermitian);
    std::array<std::int64_t, 3> tally = {};
    download(parts[2], tally.data());
    const auto [rows_taken, entries, troubles] = tally;
    if (troubles == 0) {
      const Array positions = slice(parts[0], 0, 0, entries);
      return call.give(assemble(shape, {remainder(positions, shape[0]), quotient(positions, shape[0]),
                                        slice(parts[1], 0, 0, entries)}));
    }
    if ((troubles & bad_pivot) != 0 && is_hermitian)
      fail("value:notPositiveDefinite", "a pivot is not positive. Try a larger diagcomp");
    if ((troubles & bad_pivot) != 0) fail("value:zeroPivot", "a pivot is zero or NaN");
    if ((troubles & row_too_long) != 0) room.row *= 2;
    if ((troubles & pool_too_small) != 0) room.pool *= 2;
  }
}

const FullAndSparseFamily incomplete_family{
    {"incomplete_factors", 2, 2, incomplete_factors, Reach::internal},
    {"thresholded_factors", 4, 4, thresholded_factors, Reach::internal}};

}  // namespace
}  // namespace gpulab::sparse
