// pcg and bicgstab.
#include <cmath>
#include <limits>

#include "array/convert.hpp"
#include "array/elementwise.hpp"
#include "array/linalg/eig.hpp"
#include "array/linalg/matrix.hpp"
#include "array/linalg/norm.hpp"
#include "array/rearrange.hpp"
#include "builtins/sparse/iterative/iteration.hpp"
#include "builtins/sparse/iterative/vectors.hpp"
#include "core/host.hpp"

namespace gpulab::iterative {
namespace {

constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

// The extreme eigenvalues of the Lanczos matrix that conjugate gradients builds without meaning to.
std::vector<double> eigenvalue_range(const std::vector<double>& taus, const std::vector<double>& alphas,
                                     Flag flag) {
  const std::int64_t size = std::ssize(alphas) - 1;
  if (flag == Flag::breakdown || size < 1) {
    host().warn("solver:noEstimate",
                flag == Flag::breakdown
                    ? "pcg: no estimate of the eigenvalues, since A is not positive definite"
                    : "pcg: no estimate of the eigenvalues: the iteration converged too fast");
    return {not_a_number, not_a_number};
  }
  std::vector<double> diagonal(size);
  std::vector<double> beside(size - 1);
  for (std::int64_t k = 0; k < size; ++k) {
    diagonal[k] = 1 / alphas[k] + (k > 0 ? taus[k] / taus[k - 1] / alphas[k - 1] : 0);
    if (k > 0) beside[k - 1] = std::sqrt(taus[k] / taus[k - 1]) / alphas[k - 1];
  }
  Array matrix = diagonal_matrix(column_of(diagonal), size, size);
  if (size > 1) {
    const Array below = with_block(filled(Scalar(), {size, size}), 1, 0,
                                   diagonal_matrix(column_of(beside), size - 1, size - 1));
    matrix = matrix + below + transposed(below);
  }
  const Array values = eigensystem("eig", matrix, false).values;
  return {read_number(min_of_all(values)), read_number(max_of_all(values))};
}

void pcg(Call& call) {
  System system(call, 2);
  const bool wants_estimate = call.outputs > 5;
  if (system.right_norm == 0) {
    finish_at_zero(call, system, {0});
    return call.give(to_array(row_of({not_a_number, not_a_number})));
  }
  // The estimate needs the last residual, which running ahead would replace.
  system.calls_host |= wants_estimate;
  const double goal = system.tolerance * system.right_norm;
  Array x = system.start;
  Array residual = system.right - system.matrix(x);
  Array direction = x;
  std::optional<Array> last_tau;
  Progress progress(system, read_number(euclidean_norm(residual)));
  std::vector<double> taus;
  std::vector<double> alphas;

  const auto step = [&]() -> Trial {
    const Array preconditioned = system.precondition(residual);
    const Array tau = inner(preconditioned, residual);
    direction = last_tau ? preconditioned + tau / *last_tau * direction : preconditioned;
    last_tau = tau;
    const Array image = system.matrix(direction);
    const Array curvature = inner(direction, image);
    const Array alpha = tau / curvature;
    const Array before = std::exchange(x, x + alpha * direction);
    residual = residual - alpha * image;
    return {x, {tau, curvature, euclidean_norm(residual), euclidean_norm(x), euclidean_norm(x - before)}};
  };
  const auto judge = [&](const Array& iterate, Numbers readings) {
    const auto is_not_positive = [&](std::complex<double> value) {
      return value.real() <= 0 || std::abs(value.imag()) > std::abs(value.real()) * system.tolerance;
    };
    const bool is_first = taus.empty();
    taus.push_back(readings[0].real());
    if (is_first && !system.preconditioners.empty() && !std::isfinite(taus[0])) {
      progress.flag = Flag::singular;
    } else if (is_not_positive(readings[0]) || is_not_positive(readings[1])) {
      progress.flag = Flag::breakdown;
    } else {
      alphas.push_back((readings[0] / readings[1]).real());
      progress.record(iterate, readings[2].real());
      if (readings[4].real() <= system.epsilon * readings[3].real()) progress.flag = Flag::stagnated;
    }
    return progress.flag == Flag::out_of_steps && progress.residuals.back() > goal;
  };
  if (progress.least() > goal) {
    if (system.is_singular) progress.flag = Flag::singular;
    if (!system.is_singular) iterate(system, system.steps_allowed(), step, judge);
  }
  finish(call, system, progress, progress.least() / system.right_norm,
         {static_cast<double>(progress.best_step)});
  if (!wants_estimate) return;

  const std::vector<double> range = eigenvalue_range(taus, alphas, progress.flag);
  if (taus.size() < progress.residuals.size()) {
    taus.push_back(system.is_singular ? not_a_number
                                      : read_number(inner(residual, system.precondition(residual))));
  }
  for (double& tau : taus) tau = std::sqrt(tau);
  call.results[4] = concatenate(1, {to_array(call.results[4]), column_of(taus)});
  call.give(to_array(row_of(range)));
}

// Each iteration is two steps, as the residuals and the iteration's number count them.
void bicgstab(Call& call) {
  const System system(call, 2);
  if (system.right_norm == 0) return finish_at_zero(call, system, {0});
  const double goal = system.tolerance * system.right_norm;
  Array x = system.start;
  Array residual = system.right - system.matrix(x);
  Progress progress(system, read_number(euclidean_norm(residual)));
  const Array shadow = residual;
  Array before = x;
  Array direction = residual;
  Array image = residual;
  Array rho = inner(shadow, residual);
  Array alpha = rho;
  bool is_first_half = false;

  const auto step = [&]() -> Trial {
    is_first_half = !is_first_half;
    if (is_first_half) {
      const Array preconditioned = system.precondition(direction);
      image = system.matrix(preconditioned);
      const Array divisor = inner(shadow, image);
      alpha = rho / divisor;
      before = std::exchange(x, x + alpha * preconditioned);
      residual = residual - alpha * image;
      return {x, {divisor, euclidean_norm(residual)}};
    }
    const Array preconditioned = system.precondition(residual);
    const Array turned = system.matrix(preconditioned);
    const Array overlap = inner(turned, residual);
    const Array omega = overlap / inner(turned, turned);
    x = x + omega * preconditioned;
    residual = residual - omega * turned;
    const Array last_rho = std::exchange(rho, inner(shadow, residual));
    direction = residual + rho / last_rho * (alpha / omega) * (direction - omega * image);
    return {x, {overlap, euclidean_norm(residual), euclidean_norm(x), euclidean_norm(x - before), rho}};
  };
  const auto judge = [&](const Array& iterate, Numbers readings) {
    if (progress.residuals.size() == 1 && !system.preconditioners.empty() &&
        !std::isfinite(std::abs(readings[0]))) {
      progress.flag = Flag::singular;
    } else if (readings[0] == 0.0) {
      progress.flag = Flag::breakdown;
    } else {
      progress.record(iterate, readings[1].real());
      const bool is_whole = readings.size() > 2;
      if (is_whole && readings[4] == 0.0 && readings[1].real() > goal) progress.flag = Flag::breakdown;
      if (is_whole && readings[3].real() <= system.epsilon * readings[2].real())
        progress.flag = Flag::stagnated;
    }
    return progress.flag == Flag::out_of_steps && progress.residuals.back() > goal;
  };
  if (system.is_singular) {
    progress.flag = Flag::singular;
  } else if (progress.least() > goal) {
    iterate(system, 2 * system.steps_allowed(), step, judge);
  }
  finish(call, system, progress, progress.least() / system.right_norm,
         {static_cast<double>(progress.best_step) / 2});
}

const FullAndSparseFamily conjugate_gradients_family{{"pcg", 2, 7, pcg, Reach::method, 6},
                                                     {"bicgstab", 2, 7, bicgstab, Reach::method, 5}};

}  // namespace
}  // namespace gpulab::iterative
