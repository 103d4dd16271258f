#include "builtins/sparse/iterative/iteration.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "array/convert.hpp"
#include "builtins/sparse/arguments.hpp"
#include "builtins/sparse/iterative/vectors.hpp"
#include "core/host.hpp"
#include "runtime/evaluation.hpp"

namespace gpulab::iterative {
namespace {

constexpr std::size_t most_steps_ahead = 8;

// Where a step takes this long, a wait costs little beside it, and iterates are dear to keep.
constexpr std::size_t most_bytes_ahead = std::size_t{128} << 20;

}  // namespace

void iterate(const System& system, std::int64_t limit, const std::function<Trial()>& step,
             const std::function<bool(const Array& iterate, Numbers readings)>& judge) {
  const std::size_t room = most_bytes_ahead / std::max<std::size_t>(system.right.bytes(), 1);
  const auto most =
      static_cast<std::int64_t>(system.calls_host ? 1 : std::clamp<std::size_t>(room, 1, most_steps_ahead));
  for (std::int64_t done = 0; done < limit;) {
    host().poll_interrupt();
    std::vector<Trial> trials;
    std::vector<Array> readings;
    // Never so far ahead that the steps dropped are much of the work.
    for (const std::int64_t end = done + std::min({most, 1 + done / 4, limit - done}); done < end; ++done) {
      for (const Array& reading : trials.emplace_back(step()).readings)
        evaluate(readings.emplace_back(reading));
    }
    const auto numbers = read_together(readings);
    Numbers rest(numbers);
    for (const Trial& trial : trials) {
      std::size_t count = 0;
      for (const Array& reading : trial.readings) count += reading.count();
      if (!judge(trial.iterate, rest.first(count))) return;
      rest = rest.subspan(count);
    }
  }
}

void Progress::record(const Array& iterate, double residual) {
  residuals.push_back(residual);
  if (!(residual <= least())) return;
  best = iterate;
  best_step = residuals.size() - 1;
}

void finish(Call& call, const System& system, const Progress& progress, double relative_residual,
            const std::vector<double>& step_number) {
  Flag flag = progress.flag;
  if (flag == Flag::singular) relative_residual = 1;
  if (flag == Flag::out_of_steps && relative_residual <= system.tolerance) flag = Flag::converged;
  if (call.outputs == 1) {
    constexpr std::array endings = {"converged",
                                    "reached its limit of iterations without converging",
                                    "stopped, since a preconditioner is singular",
                                    "stagnated without converging",
                                    "broke down, since a quantity that it divides by is unusable",
                                    "stopped, since the preconditioner is not positive definite"};
    host().print(fmt::format("{} {}. Iterate {} has relative residual {:.2g}; the tolerance is {:g}.\n",
                             call.name, endings.at(static_cast<std::size_t>(flag)),
                             fmt::join(step_number, "-"), relative_residual, system.tolerance));
  }
  const ElementType real = real_of(float_of(sparse::type_of_matrix(call[1])));
  call.give(copy_of(progress.best, progress.best.shape()));
  call.give(to_array(whole(static_cast<int>(flag))));
  if (call.outputs > 2) call.give(to_array(number(relative_residual), real));
  if (call.outputs > 3) call.give(to_array(row_of(step_number)));
  if (call.outputs > 4) call.give(column_of(progress.residuals));
}

void finish_at_zero(Call& call, const System& system, const std::vector<double>& step_number) {
  Progress progress(system, 0);
  progress.best = sparse::zero_of(system.start.type(), system.start.shape());
  progress.flag = Flag::converged;
  finish(call, system, progress, 0, step_number);
}

}  // namespace gpulab::iterative
