#include "builtins/sparse/iterative/krylov_basis.hpp"

#include <algorithm>
#include <cmath>

#include "array/convert.hpp"
#include "array/creation.hpp"
#include "array/linalg/matrix.hpp"
#include "array/linalg/norm.hpp"
#include "array/linalg/product.hpp"
#include "array/slices.hpp"
#include "builtins/sparse/iterative/vectors.hpp"
#include "core/host.hpp"
#include "device/buffer.hpp"
#include "runtime/assignment.hpp"
#include "runtime/written_kernel.hpp"

namespace gpulab::embedded {
extern const std::string_view lanczos_cuh;
}

namespace gpulab::krylov {
namespace {

constexpr DeviceLibrary lanczos_library{&embedded::lanczos_cuh, &linalg_numbers_library};

// These follow lanczos.cuh.
struct Note {
  double diagonal, beside, length, gain, drift;
};
constexpr std::int64_t numbers_per_note = sizeof(Note) / sizeof(double);
constexpr std::int64_t rows_per_warp = 128;
constexpr std::int64_t most_measuring_blocks = 1024;

std::int64_t groups_of(std::int64_t size, std::int64_t count) { return (count + size - 1) / size; }

enum Slot : std::uint8_t { basis_slot, vector_slot, work_slot, notes_slot, image_slot };

// `state` has the arrays of the first four slots, and alone holds those that change in place.
std::vector<Array> lanczos_step(std::vector<Array> state, const Array& image, std::int64_t step,
                                bool is_first) {
  std::vector<ResultType> results;
  results.reserve(state.size());
  for (const Array& array : state) results.push_back({array.type(), array.shape()});
  const Shape& shape = state[basis_slot].shape();
  const Extents sizes{shape[0], shape[1], groups_of(rows_per_warp, shape[0])};
  const auto compute = [=, type = image.type(), bytes = image.bytes()](Operands& operands) {
    void* basis = operands.modify(basis_slot, basis_slot);
    void* next = operands.create(vector_slot, bytes);
    void* work = operands.modify(work_slot, work_slot);
    void* notes = operands.modify(notes_slot, notes_slot);
    const std::int64_t warps = std::clamp<std::int64_t>(sizes[2] / 32, 1, 8);
    const auto grid = [&](std::int64_t blocks) {
      return LaunchShape{{static_cast<unsigned>(blocks), 1, 1}, {static_cast<unsigned>(32 * warps), 1, 1}};
    };
    run_kernel(lanczos_library, kernel_name("lanczos_measure", type),
               grid(step + std::min(groups_of(2 * warps, sizes[2]), most_measuring_blocks)),
               {operands.read(vector_slot), operands.read(image_slot), sizes, step, std::int64_t{is_first},
                work, notes});
    run_kernel(
        lanczos_library, kernel_name("lanczos_pass", type), grid(groups_of(warps, sizes[2])),
        {basis, operands.read(vector_slot), operands.read(image_slot), sizes, step, work, notes, next});
  };
  state.push_back(image);
  return record_routine(state, results, compute);
}

Array weights_array(const HostMatrix& matrix) {
  return upload(ElementType::complex128, {matrix.rows, matrix.columns}, matrix.elements.data());
}

// The scratch of all the threads is about one column.
Array combined_in_place(Array basis, const HostMatrix& weights) {
  const ResultType result{basis.type(), basis.shape()};
  const std::int64_t threads = groups_of(weights.columns, basis.shape()[0]);
  const Extents sizes{basis.shape()[0], weights.rows, weights.columns, threads};
  const std::array inputs{std::move(basis), convert(weights_array(weights), result.type)};
  const auto compute = [=, type = result.type](Operands& operands) {
    const Buffer scratch(threads * sizes[2] * size_of(type));
    run_kernel(lanczos_library, kernel_name("combine_in_place", type), threads_over(threads),
               {operands.modify(0, 0), operands.read(1), sizes, scratch.data()});
  };
  return record_routine(inputs, {&result, 1}, compute).front();
}

// The late corrections are of first order, and the kernels' squares must not leave the type's range.
bool is_sound(const Note& note, ElementType type) {
  const double range = is_single(type) ? 0x1p100 : 0x1p450;
  return note.drift < epsilon_of(type) / 16 && note.gain < range && note.gain > 1 / range;
}

Array unit_or_zero(const Array& vector, const Array& length) { return vector / (length + equals(length, 0)); }

}  // namespace

KrylovBasis::KrylovBasis(iterative::Operator matrix, const Array& start, int steps, Symmetry symmetry)
    : matrix_(std::move(matrix)),
      symmetry_(symmetry),
      vectors_(unfilled(start.type(), {start.count(), steps + 1})),
      projection_(steps + 1, steps),
      suits_lanczos_(symmetry == Symmetry::hermitian && steps < start.count()) {
  evaluate(vectors_);
  const Array length = euclidean_norm(start);
  if (read_number(length) == 0) {
    store_new_direction();
  } else {
    store(0, start / length);
  }
}

void KrylovBasis::fill() {
  const int steps = projection_.columns;
  if (suits_lanczos_) take_lanczos_steps();
  // A space that has run out is likely to do so again, and the steps after that are wasted.
  while (done_ < steps) take_arnoldi_steps(new_directions_ > 0 ? done_ + 1 : steps);
  if (symmetry_ != Symmetry::hermitian) return;
  for (int column = 0; column < steps; ++column) {
    for (int row = 0; row < column; ++row)
      projection_(row, column) = row + 1 == column ? projection_(column, row) : 0;
    projection_(column, column).imag(0);
  }
}

// The last step only settles the last column, so it needs no product.
void KrylovBasis::take_lanczos_steps() {
  const int steps = projection_.columns;
  const ElementType type = vectors_.type();
  std::vector<Note> notes(steps + 1);
  for (int k = 0; k < done_; ++k) {
    notes[k].diagonal = projection_(k, k).real();
    notes[k + 1].beside = projection_(k + 1, k).real();
  }
  std::vector<Array> state = {vectors_, slice(vectors_, 1, done_, 1),
                              unfilled(type, {2 + groups_of(rows_per_warp, vectors_.shape()[0]), steps + 1}),
                              upload(ElementType::float64, {numbers_per_note, steps + 1}, notes.data())};
  evaluate(state);
  vectors_ = filled_with(0, type);  // so that `state` alone holds the basis
  for (int step = done_; step <= steps; ++step) {
    host().poll_interrupt();
    const Array image = step < steps ? matrix_(state[vector_slot]) : state[vector_slot];
    state = lanczos_step(std::move(state), image, step, step == done_);
    evaluate(state[vector_slot]);
  }
  vectors_ = state[basis_slot];
  download(state[notes_slot], notes.data());
  for (; done_ < steps && is_sound(notes[done_], type) && is_sound(notes[done_ + 1], type); ++done_) {
    projection_(done_, done_) = notes[done_].diagonal;
    projection_(done_ + 1, done_) = notes[done_ + 1].beside;
  }
  suits_lanczos_ = done_ == steps;
}

void KrylovBasis::take_arnoldi_steps(int end) {
  std::vector<Array> readings;
  for (int step = done_; step < end; ++step) {
    host().poll_interrupt();
    const auto parts =
        iterative::orthogonalised(slice(vectors_, 1, 0, step + 1), matrix_(slice(vectors_, 1, step, 1)));
    readings.insert(readings.end(), {parts.coordinates, parts.correction, parts.length});
    store(step + 1, unit_or_zero(parts.rest, parts.length));
  }
  const std::vector<Number> numbers = iterative::read_together(readings);
  for (const Number* next = numbers.data(); done_ < end; next += 2 * done_ + 1) {
    const int step = done_++;
    double correction = 0;
    for (int row = 0; row <= step; ++row) {
      projection_(row, step) = next[row] + next[done_ + row];
      correction = std::hypot(correction, std::abs(next[done_ + row]));
    }
    const double length = next[2 * done_].real();
    if (!std::isfinite(length + correction))
      fail("value:notFinite", "the matrix, or what the function returns, holds Inf or NaN");
    // If the second projection took most of what the first had left, that was only rounding.
    const bool has_run_out = length <= correction || done_ == vectors_.shape()[0];
    projection_(done_, step) = has_run_out ? 0 : length;
    if (has_run_out) return store_new_direction();
  }
}

void KrylovBasis::restart(std::span<const Number> shifts, int kept) {
  const int steps = projection_.columns;
  const HostMatrix turns = apply_shifts(projection_, symmetry_, shifts);
  const Number inside = projection_(kept, kept - 1);
  const Number outside = projection_(steps, steps - 1) * turns(steps - 1, kept - 1);
  const double length = std::hypot(std::abs(inside), std::abs(outside));
  HostMatrix weights(steps + 1, kept + 1);
  for (int row = 0; row < steps; ++row) {
    for (int column = 0; column < kept; ++column) weights(row, column) = turns(row, column);
    if (length > 0) weights(row, kept) = turns(row, kept) * (inside / length);
  }
  weights(steps, kept) = length > 0 ? outside / length : 1;
  vectors_ = combined_in_place(std::move(vectors_), weights);
  evaluate(vectors_);
  projection_(kept, kept - 1) = length;
  done_ = kept;
}

Array KrylovBasis::combination(const HostMatrix& weights) const {
  const ElementType type = vectors_.type();
  const Array all = weights_array(weights);
  const auto times = [&](const Array& factor) {
    return product(slice(vectors_, 1, 0, weights.rows), convert(factor, type));
  };
  const bool fits = is_complex(type) ||
                    std::ranges::all_of(weights.elements, [](Number weight) { return weight.imag() == 0; });
  return fits ? times(all) : op::pair(times(all), times(op::imag(all)));
}

void KrylovBasis::store(int column, const Array& vector) {
  evaluate(vector);
  Layout region(vector.count() * column);
  region.append({vector.count(), 1});
  vectors_ = assign(vectors_, region, vector);
  evaluate(vectors_);
}

// Sines of squares are as good as random here, and leave the user's random stream alone.
void KrylovBasis::store_new_direction() {
  const Array counted = progression(1, 1, {vectors_.shape()[0], 1});
  Array direction = convert(op::sin(counted * counted * std::sqrt(2.0 + new_directions_++)), vectors_.type());
  if (done_ > 0) direction = iterative::orthogonalised(slice(vectors_, 1, 0, done_), direction).rest;
  store(done_, unit_or_zero(direction, euclidean_norm(direction)));
}

}  // namespace gpulab::krylov
