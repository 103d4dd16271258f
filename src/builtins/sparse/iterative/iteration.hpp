// The loop of an iterative solver, which runs ahead of the host, and the results that it ends with.
#pragma once

#include <complex>
#include <functional>

#include "builtins/sparse/iterative/system.hpp"

namespace gpulab::iterative {

enum class Flag : std::uint8_t { converged, out_of_steps, singular, stagnated, breakdown, indefinite };

// A step's iterate, and the numbers on the device by which the host judges it.
struct Trial {
  Array iterate;
  std::vector<Array> readings;
};
using Numbers = std::span<const std::complex<double>>;

// Calls `step` up to `limit` times, and `judge` on each trial in turn until that returns false. To wait less
// often it runs some steps ahead of the judge, unless the user could tell, and drops those it did not need.
void iterate(const System& system, std::int64_t limit, const std::function<Trial()>& step,
             const std::function<bool(const Array& iterate, Numbers readings)>& judge);

// The course of a solution: every residual, and the iterate with the least.
struct Progress {
  Progress(const System& system, double residual) : best(system.start), residuals{residual} {}

  void record(const Array& iterate, double residual);
  double least() const { return residuals[best_step]; }

  Array best;
  std::size_t best_step = 0;
  std::vector<double> residuals;
  Flag flag = Flag::out_of_steps;
};

// Gives x, flag, relres, iter and resvec, or with one output prints what the others would say.
void finish(Call& call, const System& system, const Progress& progress, double relative_residual,
            const std::vector<double>& step_number);

// As `finish`, for a right side of zeros.
void finish_at_zero(Call& call, const System& system, const std::vector<double>& step_number);

}  // namespace gpulab::iterative
