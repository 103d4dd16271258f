// Golub and Kahan's QR iteration. The host chases the bulges, and the device applies the rotations.
#include "array/linalg/bidiagonal_qr.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "array/convert.hpp"
#include "array/creation.hpp"
#include "array/linalg/matrix.hpp"
#include "array/slices.hpp"
#include "core/host.hpp"
#include "runtime/evaluation.hpp"
#include "runtime/written_kernel.hpp"

namespace gpulab {
namespace {

// It takes (f, g) to (length, 0).
struct PlaneTurn {
  PlaneTurn() = default;
  PlaneTurn(double f, double g) : length(std::sqrt(f * f + g * g)) {
    if (length < 0x1p-400) length = std::hypot(f, g);
    if (length == 0) return;
    cosine = f / length;
    sine = g / length;
  }

  double length = 0, cosine = 1, sine = 0;
};

class BidiagonalQr {
 public:
  BidiagonalQr(const Array& couplings, Side side)
      : side_(side), basis_(identity(couplings.type(), couplings.count() / 2, couplings.count() / 2)) {
    std::vector<double> both(couplings.count());
    download(convert(couplings, ElementType::float64), both.data());
    for (std::size_t k = 0; k < both.size(); ++k) {
      (k % 2 == 0 ? diagonal_ : above_).push_back(both[k]);
      negligible_ = std::max(negligible_, std::abs(both[k]) * epsilon_of(couplings.type()) / 2);
    }
    iterate();
  }

  Array vectors(std::int64_t first, std::int64_t count) const {
    const std::int64_t order = std::ssize(diagonal_);
    std::vector<std::int64_t> positions(order);
    std::iota(positions.begin(), positions.end(), 0);
    std::ranges::stable_sort(positions, std::greater(),
                             [&](std::int64_t k) { return std::abs(diagonal_[k]); });
    std::vector<double> signs;
    for (std::int64_t k = first; k < first + count; ++k)
      signs.push_back(side_ == Side::right && diagonal_[positions[k]] < 0 ? -1 : 1);
    static constexpr ScalarOp position{"position", "a + b * c"};
    const Array rows = subscripts_along(0, order);
    const Array columns = upload(ElementType::int64, {1, count}, positions.data() + first);
    const Array height = int64_constant(order);
    return take(basis_, apply(position, ElementType::int64, {order, count}, {&rows, &columns, &height})) *
           convert(upload(ElementType::float64, {1, count}, signs.data()), basis_.type());
  }

 private:
  void iterate() {
    constexpr std::size_t most_sweeps_per_value = 75;
    const auto is_negligible = [&](double value) { return std::abs(value) <= negligible_; };
    std::size_t sweeps = 0;
    for (std::int64_t last = std::ssize(diagonal_) - 1; last > 0;) {
      std::int64_t first = last;
      while (first > 0 && !is_negligible(above_[first - 1])) --first;
      if (first > 0) above_[first - 1] = 0;
      if (first == last) {
        --last;
        continue;
      }
      if (++sweeps > most_sweeps_per_value * diagonal_.size())
        fail("linalg:noConvergence", "the singular vectors did not converge");
      turns_.insert(turns_.end(), {static_cast<double>(first), static_cast<double>(last - first)});
      const auto end = diagonal_.begin() + last + 1;
      if (const auto zero = std::find_if(diagonal_.begin() + first, end, is_negligible); zero != end) {
        *zero = 0;
        sweep_without_shift(first, last);
      } else {
        sweep(first, last);
      }
      if (turns_.size() * sizeof(double) <= basis_.bytes() / 8 + 4096) continue;
      apply_turns();
      evaluate(basis_);
    }
    if (!turns_.empty()) apply_turns();
  }

  // With Wilkinson's shift.
  void sweep(std::int64_t first, std::int64_t last) {
    std::vector<double>& d = diagonal_;
    std::vector<double>& e = above_;
    const double corner = d[last] * d[last] + e[last - 1] * e[last - 1];
    const double before = d[last - 1] * d[last - 1] + (last - 1 > first ? e[last - 2] * e[last - 2] : 0);
    const double beside = d[last - 1] * e[last - 1];
    const double half = (before - corner) / 2;
    const double shift = corner - beside * beside / (half + std::copysign(std::hypot(half, beside), half));
    double f = d[first] * d[first] - shift;
    double g = d[first] * e[first];
    for (std::int64_t k = first; k < last; ++k) {
      const PlaneTurn right(f, g);
      if (k > first) e[k - 1] = right.length;
      const PlaneTurn left(right.cosine * d[k] + right.sine * e[k], right.sine * d[k + 1]);
      const double upper = right.cosine * e[k] - right.sine * d[k];
      const double lower = right.cosine * d[k + 1];
      d[k] = left.length;
      f = left.cosine * upper + left.sine * lower;
      d[k + 1] = left.cosine * lower - left.sine * upper;
      g = left.sine * e[k + 1];
      e[k + 1] *= left.cosine;
      note(left, right);
    }
    e[last - 1] = f;
  }

  // Demmel and Kahan's sweep, which moves a zero on the diagonal to the end and splits it off.
  void sweep_without_shift(std::int64_t first, std::int64_t last) {
    PlaneTurn left;
    PlaneTurn right;
    for (std::int64_t k = first; k < last; ++k) {
      right = {diagonal_[k] * right.cosine, above_[k]};
      if (k > first) above_[k - 1] = left.sine * right.length;
      left = {left.cosine * right.length, diagonal_[k + 1] * right.sine};
      diagonal_[k] = left.length;
      note(left, right);
    }
    const double rest = diagonal_[last] * right.cosine;
    diagonal_[last] = rest * left.cosine;
    above_[last - 1] = rest * left.sine;
  }

  void note(const PlaneTurn& left, const PlaneTurn& right) {
    const PlaneTurn& turn = side_ == Side::left ? left : right;
    turns_.push_back(turn.cosine);
    turns_.push_back(turn.sine);
  }

  void apply_turns() {
    host().poll_interrupt();
    const Dense matrix = dense_of(basis_);
    const std::int64_t count = std::ssize(turns_);
    const std::array inputs{std::move(basis_), upload(ElementType::float64, {count, 1}, turns_.data())};
    const ResultType result{matrix.type, {matrix.rows, matrix.rows}};
    basis_ =
        record_routine(inputs, {&result, 1}, [=](Operands& operands) {
          run_kernel(tridiagonal_library, kernel_name("turn_columns", matrix.type), warps_over(matrix.rows),
                     {operands.modify(0, 0), matrix.rows, operands.read(1), count});
        }).front();
    turns_.clear();
  }

  Side side_;
  Array basis_;
  std::vector<double> diagonal_, above_;
  std::vector<double> turns_;  // as turn_columns takes them
  double negligible_ = 0;
};

}  // namespace

Array bidiagonal_vectors(const Array& couplings, Side side, std::int64_t first, std::int64_t count) {
  return BidiagonalQr(couplings, side).vectors(first, count);
}

}  // namespace gpulab
