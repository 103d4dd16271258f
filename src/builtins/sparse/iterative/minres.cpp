// minres, by Paige and Saunders's method, for Hermitian systems that need not be definite.
#include <cmath>

#include "array/convert.hpp"
#include "array/elementwise.hpp"
#include "array/linalg/norm.hpp"
#include "array/slices.hpp"
#include "builtins/sparse/iterative/iteration.hpp"
#include "builtins/sparse/iterative/vectors.hpp"
#include "runtime/routine.hpp"
#include "runtime/written_kernel.hpp"

namespace gpulab::iterative {
namespace {

// The scalars of the recurrence, which stay on the device as one array.
enum Element : std::uint8_t {
  cosine,
  sine,
  estimate,
  next_near,
  next_far,
  near,  // with `far` and `pivot`, the latest column of the rotated Lanczos matrix
  far,
  pivot,
  advance,
  gradient_scale,  // turns the Lanczos vector into the residual of conjugate gradients
  element_count,
};

Array rotated(const Array& state, const Array& alpha, const Array& beta) {
  const ElementType type = state.type();
  const std::string kernel = fmt::format("minres_rotation<{}>", device_type_name(type));
  const auto compute = [kernel, bytes = state.bytes()](Operands& operands) {
    run_kernel(solvers_library, kernel, {},
               {operands.read(0), operands.read(1), operands.read(2), operands.create(0, bytes)});
  };
  return record_routine({state, convert(alpha, type), convert(beta, type)}, {type, state.shape()}, compute);
}

Array real_inner(const Array& one, const Array& other) { return op::real(inner(one, other)); }

class Minres {
 public:
  Minres(const System& system, const Array& residual, bool with_gradients)
      : system_(system),
        with_gradients_(with_gradients),
        x_(system.start),
        residual_(residual),
        lanczos_(residual),
        preconditioned_(system.precondition(residual)),
        square_(real_inner(residual, preconditioned_)),
        beta_(root_of(square_)),
        earlier_(filled(Scalar::of(x_.type(), 0), x_.shape())),
        directions_{earlier_, earlier_},
        state_(where(equals(counting(), +estimate), beta_,
                     convert(-equals(counting(), +cosine), beta_.type()))) {}

  // Of the latest Lanczos vector, in the preconditioner's norm.
  const Array& square() const { return square_; }

  Trial step() {
    const Array basis = preconditioned_ / beta_;
    const Array next = system_.matrix(basis) - beta_ * earlier_;
    const Array alpha = real_inner(basis, next);
    earlier_ = lanczos_ / beta_;
    lanczos_ = next - alpha * earlier_;
    preconditioned_ = system_.precondition(lanczos_);
    square_ = real_inner(lanczos_, preconditioned_);
    beta_ = root_of(square_);
    state_ = rotated(state_, alpha, beta_);

    const auto get = [&](Element element) { return slice(state_, 0, element, 1); };
    const Array direction = (basis - get(far) * directions_[1] - get(near) * directions_[0]) / get(pivot);
    directions_ = {direction, directions_[0]};
    const Array change = get(advance) * direction;
    x_ = x_ + change;
    residual_ = get(sine) * get(sine) * residual_ - get(advance) / get(pivot) * lanczos_;
    Trial trial{x_, {square_, euclidean_norm(residual_), euclidean_norm(x_), euclidean_norm(change)}};
    if (with_gradients_) trial.readings.push_back(euclidean_norm(get(gradient_scale) * lanczos_));
    return trial;
  }

 private:
  static Array counting() { return sequence({element_count, 1}); }
  static Array root_of(const Array& square) { return op::sqrt(op::abs(square)); }

  const System& system_;
  bool with_gradients_;
  Array x_, residual_;
  Array lanczos_, preconditioned_, square_, beta_;
  Array earlier_;  // the Lanczos vector before, of unit length
  std::array<Array, 2> directions_;
  Array state_;
};

void minres(Call& call) {
  const System system(call, 2);
  if (system.right_norm == 0) {
    finish_at_zero(call, system, {0});
    return call.give(column_of({0}));
  }
  const double goal = system.tolerance * system.right_norm;
  const auto true_residual = [&](const Array& x) {
    return read_number(euclidean_norm(system.right - system.matrix(x)));
  };
  const Array residual = system.right - system.matrix(system.start);
  Progress progress(system, read_number(euclidean_norm(residual)));
  std::vector<double> gradient_residuals = progress.residuals;
  int disappointments = 0;

  const auto is_usable = [&](double square) {
    if (square < 0) progress.flag = Flag::indefinite;
    if (!std::isfinite(square))
      progress.flag = system.preconditioners.empty() ? Flag::breakdown : Flag::singular;
    return progress.flag == Flag::out_of_steps;
  };
  const auto judge = [&](const Array& iterate, Numbers readings) {
    if (!is_usable(readings[0].real())) return false;
    if (!std::isfinite(readings[2].real())) {
      progress.flag = Flag::breakdown;
      return false;
    }
    // The recurrence goes on falling after rounding has stopped the true residual.
    const bool looks_solved = readings[1].real() <= goal;
    const double length = looks_solved ? true_residual(iterate) : readings[1].real();
    progress.record(iterate, length);
    gradient_residuals.push_back(readings.back().real());
    if (length <= goal) return false;
    // One step that changes nothing is usual for an indefinite matrix.
    const bool is_stuck = looks_solved || readings[3].real() <= system.epsilon * readings[2].real();
    disappointments = is_stuck ? disappointments + 1 : 0;
    if (disappointments == 3 || readings[0] == 0.0) progress.flag = Flag::stagnated;
    return progress.flag == Flag::out_of_steps;
  };
  if (system.is_singular) {
    progress.flag = Flag::singular;
  } else if (!(progress.least() <= goal)) {
    Minres method(system, residual, call.outputs > 5);
    const std::int64_t limit = system.steps_allowed();
    if (is_usable(read_number(method.square())))
      iterate(
          system, limit, [&] { return method.step(); }, judge);
  }
  const double last = progress.least() <= goal ? progress.least() : true_residual(progress.best);
  finish(call, system, progress, last / system.right_norm, {static_cast<double>(progress.best_step)});
  if (call.outputs > 5) call.give(column_of(gradient_residuals));
}

const FullAndSparseFamily minres_family{{"minres", 2, 7, minres, Reach::method, 6}};

}  // namespace
}  // namespace gpulab::iterative
