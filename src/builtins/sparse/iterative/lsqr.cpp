// lsqr, by Paige and Saunders's bidiagonalisation, for systems of any shape.
#include <cmath>

#include "array/convert.hpp"
#include "array/creation.hpp"
#include "array/elementwise.hpp"
#include "array/linalg/norm.hpp"
#include "builtins/sparse/iterative/iteration.hpp"
#include "builtins/sparse/iterative/vectors.hpp"
#include "runtime/evaluation.hpp"

namespace gpulab::iterative {
namespace {

// A vector as its length, and a direction that is zero if that is.
struct Polar {
  explicit Polar(const Array& vector)
      : length(euclidean_norm(vector)), direction(vector / (length + equals(length, 0))) {}

  Array length;
  Array direction;
};

class Lsqr {
 public:
  Lsqr(const System& system, const Array& residual)
      : system_(system),
        left_(residual),
        right_(pulled_back(left_.direction)),
        x_(system.start),
        search_(filled_with(0, x_.type(), x_.shape())),
        diagonal_(right_.length),
        beside_(filled_with(0, diagonal_.type())),
        residual_(left_.length) {}

  const Array& right_length() const { return right_.length; }

  // It reads the bidiagonal matrix's two new elements, the residual, that of the normal equations relative
  // to it, and the lengths of the iterate and of its change.
  Trial step() {
    const Array basis = system_.precondition(right_.direction);
    left_ = Polar(system_.matrix(basis) - right_.length * left_.direction);
    right_ = Polar(pulled_back(left_.direction) - left_.length * right_.direction);
    const Array length = op::hypot(diagonal_, left_.length);
    const Array along = diagonal_ / length;
    const Array across = left_.length / length;
    search_ = (basis - beside_ * search_) / length;
    const Array change = along * residual_ * search_;
    x_ = x_ + change;
    residual_ = across * residual_;
    beside_ = across * right_.length;
    diagonal_ = -along * right_.length;
    evaluate(std::array{residual_, beside_, diagonal_});
    return {x_,
            {left_.length, right_.length, residual_, diagonal_, euclidean_norm(x_), euclidean_norm(change)}};
  }

 private:
  Array pulled_back(Array vector) const {
    for (const Operator& factor : system_.adjoints) vector = factor(vector);
    return vector;
  }

  const System& system_;
  Polar left_, right_;
  Array x_, search_;
  Array diagonal_, beside_, residual_;  // of the bidiagonal problem, after its plane rotations
};

void lsqr(Call& call) {
  const System system(call, 2, Equations::any_number);
  if (system.right_norm == 0) {
    finish_at_zero(call, system, {0});
    return call.give(column_of({}));
  }
  const double goal = system.tolerance * system.right_norm;
  const Array residual = system.right - system.matrix(system.start);
  Progress progress(system, read_number(euclidean_norm(residual)));
  std::vector<double> normal_residuals;
  double matrix_norm = 0;
  double last_right = 0;
  int idle_steps = 0;

  const auto is_usable = [&](double number) {
    if (!std::isfinite(number))
      progress.flag = system.preconditioners.empty() ? Flag::breakdown : Flag::singular;
    return std::isfinite(number);
  };
  const auto judge = [&](const Array& iterate, Numbers readings) {
    if (!is_usable(readings[1].real() + readings[4].real())) return false;
    matrix_norm = std::hypot(matrix_norm, std::exchange(last_right, readings[1].real()), readings[0].real());
    const double length = std::min(readings[2].real(), progress.least());  // it rises only by rounding
    const double slope = std::abs(readings[3]) / matrix_norm;
    progress.record(iterate, length);
    normal_residuals.push_back(slope * length);
    idle_steps = readings[5].real() <= system.epsilon * readings[4].real() ? idle_steps + 1 : 0;
    if (idle_steps == 3) progress.flag = Flag::stagnated;
    if (length <= goal || slope <= system.tolerance) progress.flag = Flag::converged;
    return progress.flag == Flag::out_of_steps;
  };
  if (system.is_singular) {
    progress.flag = Flag::singular;
  } else if (!(progress.least() <= goal)) {
    Lsqr method(system, residual);
    last_right = read_number(method.right_length());
    if (last_right == 0) {
      progress.flag = Flag::converged;
    } else if (is_usable(last_right)) {
      iterate(
          system, system.steps_allowed(), [&] { return method.step(); }, judge);
    }
  }
  const double last = read_number(euclidean_norm(system.right - system.matrix(progress.best)));
  finish(call, system, progress, last / system.right_norm, {static_cast<double>(progress.best_step)});
  if (call.outputs > 5) call.give(column_of(normal_residuals));
}

const FullAndSparseFamily lsqr_family{{"lsqr", 2, 7, lsqr, Reach::method, 6}};

}  // namespace
}  // namespace gpulab::iterative
