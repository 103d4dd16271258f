// gmres: the device builds the basis, and the host solves the small least-squares problem.
#include <algorithm>
#include <cmath>

#include "array/convert.hpp"
#include "array/elementwise.hpp"
#include "array/linalg/norm.hpp"
#include "array/linalg/product.hpp"
#include "array/linalg/solve.hpp"
#include "array/slices.hpp"
#include "builtins/arguments.hpp"
#include "builtins/sparse/iterative/iteration.hpp"
#include "builtins/sparse/iterative/vectors.hpp"
#include "core/host.hpp"
#include "runtime/assignment.hpp"
#include "runtime/evaluation.hpp"

namespace gpulab::iterative {
namespace {

using Number = std::complex<double>;

// Orthonormal columns, in a matrix that doubles in width when it is full.
class Basis {
 public:
  Basis(const Array& first, std::int64_t most) : columns_(first), most_(most) {}

  // Returns the vector's coordinates, the last of them apart.
  std::vector<Array> extend(const Array& vector) {
    columns_ = convert(columns_, container_type("gmres", columns_.type(), vector.type()));
    const Orthogonalised parts = orthogonalised(slice(columns_, 1, 0, count_), vector);
    const Array coordinates = parts.coordinates + parts.correction;
    evaluate(parts.length);
    if (count_ < most_) append(parts.rest / parts.length);
    return {coordinates, parts.length};
  }

  Array last() const { return slice(columns_, 1, count_ - 1, 1); }

  Array combination(const Array& weights) const {
    return gpulab::product(slice(columns_, 1, 0, weights.count()), weights);
  }

  ElementType type() const { return columns_.type(); }

 private:
  void append(const Array& column) {
    const std::int64_t length = column.count();
    if (count_ == columns_.shape()[1]) {
      const Shape wider{length, std::min(most_, std::max<std::int64_t>(2 * count_, 32))};
      columns_ = assign(filled(Scalar::of(type(), 0), wider), Layout::dense(columns_.count()), columns_);
    }
    Layout position(length * count_++);
    position.append({length, 1});
    columns_ = assign(columns_, position, column);
    evaluate(columns_);
  }

  Array columns_;
  std::int64_t count_ = 1;
  std::int64_t most_;
};

// Minimises the distance of H * y from the first residual, by plane rotations as H's columns arrive.
class LeastSquares {
 public:
  explicit LeastSquares(double residual) : right_{residual} {}

  // False, and nothing changes, if the column adds nothing.
  bool add(Numbers entries) {
    std::vector<Number> column(entries.begin(), entries.end());
    for (std::size_t k = 0; k < rotations_.size(); ++k) rotations_[k].apply(column[k], column[k + 1]);
    const std::size_t last = rotations_.size();
    const double length = std::hypot(std::abs(column[last]), std::abs(column[last + 1]));
    if (length == 0) return false;
    const Rotation& rotation =
        rotations_.emplace_back(Rotation{column[last] / length, column[last + 1] / length});
    rotation.apply(column[last], column[last + 1]);
    right_.emplace_back(0);
    rotation.apply(right_[last], right_[last + 1]);
    triangle_.push_back(std::move(column));
    return true;
  }

  double residual() const { return std::abs(right_.back()); }

  std::vector<Number> solution() const {
    std::vector<Number> weights(right_.begin(), right_.end() - 1);
    for (std::size_t k = weights.size(); k-- > 0;) {
      weights[k] /= triangle_[k][k];
      for (std::size_t row = 0; row < k; ++row) weights[row] -= triangle_[k][row] * weights[k];
    }
    return weights;
  }

 private:
  struct Rotation {
    Number cosine, sine;

    void apply(Number& upper, Number& lower) const {
      const Number before = std::exchange(upper, std::conj(cosine) * upper + std::conj(sine) * lower);
      lower = cosine * lower - sine * before;
    }
  };

  std::vector<Rotation> rotations_;
  std::vector<std::vector<Number>> triangle_;
  std::vector<Number> right_;
};

// The basis is orthonormal, so this is also the distance between the iterates.
double distance(const std::vector<Number>& longer, const std::vector<Number>& shorter) {
  double length = 0;
  for (std::size_t k = 0; k < longer.size(); ++k) {
    length = std::hypot(length, std::abs(longer[k] - (k < shorter.size() ? shorter[k] : 0.0)));
  }
  return length;
}

struct Budget {
  std::int64_t cycle;
  std::int64_t total;
};

// Without restarts maxit counts steps, and with them it counts cycles.
Budget read_budget(const Call& call, const System& system) {
  const std::int64_t size = system.right.count();
  const bool has_restart = call.size() > 2 && !is_placeholder(call[2]);
  const std::int64_t restart = has_restart ? whole_number(call, call[2], "restart") : size;
  const auto& limit = system.step_limit;
  if ((has_restart && restart < 1) || limit.value_or(1) < 1) {
    fail("call:badArgument", "gmres: restart and maxit must be positive, got {} and {}", restart,
         limit.value_or(1));
  }
  if (restart > size || (!has_restart && limit.value_or(0) > size)) {
    host().warn("solver:tooManySteps",
                fmt::format("gmres: a cycle is cut to {} steps, the size of the system", size));
  }
  const std::int64_t cycle = std::min(restart, size);
  if (!limit) return {cycle, std::min(size, restart == size ? 10 : 10 * cycle)};
  if (!has_restart || (restart == size && *limit <= size)) return {cycle, std::min(*limit, size)};
  return {cycle, Shape{cycle, *limit}.count()};
}

class Gmres {
 public:
  Gmres(const System& system, double goal, double residual)
      : progress(system, residual), system_(system), goal_(goal), x_(system.start) {}

  bool goes_on() const { return progress.flag == Flag::out_of_steps && progress.residuals.back() > goal_; }

  const Array& x() const { return x_; }

  void run_cycle(const Array& residual, std::int64_t steps) {
    const double length = read_number(euclidean_norm(residual));
    if (length == 0) return progress.record(x_, 0);
    const double start_length = read_number(euclidean_norm(x_));
    Basis basis(residual / length, steps);
    LeastSquares problem(length);
    std::vector<Number> weights;
    std::vector<Number> best_weights;
    const auto step = [&] {
      return Trial{x_, basis.extend(system_.precondition(system_.matrix(basis.last())))};
    };
    iterate(system_, steps, step, [&](const Array& /*start*/, Numbers column) {
      const bool is_new = problem.add(column);
      std::vector<Number> next = problem.solution();
      const bool has_moved =
          !(distance(next, weights) <= system_.epsilon * std::hypot(start_length, distance(next, {})));
      if (!is_new || !has_moved) {
        progress.flag = Flag::stagnated;
        return false;
      }
      weights = std::move(next);
      progress.record(progress.best, problem.residual());
      if (progress.best_step == progress.residuals.size() - 1) best_weights = weights;
      return goes_on();
    });
    const auto moved = [&](const std::vector<Number>& by) {
      return x_ + basis.combination(
                      convert(upload(ElementType::complex128, {std::ssize(by), 1}, by.data()), basis.type()));
    };
    if (!best_weights.empty()) evaluate(progress.best = moved(best_weights));
    if (!weights.empty()) x_ = weights.size() == best_weights.size() ? progress.best : moved(weights);
  }

  Progress progress;

 private:
  const System& system_;
  double goal_;
  Array x_;
};

void gmres(Call& call) {
  const System system(call, 3);
  const Budget budget = read_budget(call, system);
  if (system.right_norm == 0) return finish_at_zero(call, system, {0, 0});
  const double scale =
      system.is_singular ? 0 : read_number(euclidean_norm(system.precondition(system.right)));
  if (!system.preconditioners.empty() && !(scale > 0 && std::isfinite(scale))) {
    Progress none(system, system.right_norm);
    none.flag = Flag::singular;
    return finish(call, system, none, 1, {0, 0});
  }
  const auto residual_of = [&](const Array& x) {
    return system.precondition(system.right - system.matrix(x));
  };
  const Array first = residual_of(system.start);
  Gmres method(system, system.tolerance * scale, read_number(euclidean_norm(first)));
  for (std::int64_t done = 0; done < budget.total && method.goes_on(); done += budget.cycle) {
    method.run_cycle(done == 0 ? first : residual_of(method.x()),
                     std::min(budget.cycle, budget.total - done));
  }
  const auto best = static_cast<std::int64_t>(method.progress.best_step);
  const std::int64_t outer = (best + budget.cycle - 1) / budget.cycle;
  const std::int64_t inner = best == 0 ? 0 : best - (outer - 1) * budget.cycle;
  finish(call, system, method.progress, method.progress.least() / scale,
         {static_cast<double>(outer), static_cast<double>(inner)});
}

const FullAndSparseFamily gmres_family{{"gmres", 2, 8, gmres, Reach::method, 5}};

}  // namespace
}  // namespace gpulab::iterative
