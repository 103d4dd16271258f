#include "ranks/job.hpp"

#include <pthread.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <future>

#include "core/error.hpp"
#include "device/debugging.hpp"
#include "device/settings.hpp"

namespace gpulab::ranks {
namespace {

Messenger* joined = nullptr;  // never destroyed, since it holds arrays
bool is_ranks_child = false;

// The others would wait for ever for a rank that fails before it has joined.
void end_job_before_joining(int status, void* /*nothing*/) {
  if (status == 0 || joined != nullptr || !launcher_overlooks_failures()) return;
  fmt::print(stderr, "gpulab ends the job, because a rank ended with status {}\n", status);
  std::raise(SIGKILL);
}

const int watches_for_early_failure = on_exit(end_job_before_joining, nullptr);

// MPI cannot be asked to give up, and not every launcher notices a rank that ends quietly without joining.
Messenger* join_in_time(const Launcher& launcher) {
  constexpr const char* setting = "GPULAB_JOIN_SECONDS";
  constexpr std::size_t a_year = std::size_t{365} * 24 * 3600;
  const std::chrono::seconds limit(std::min(count_setting(setting).value_or(300), a_year));
  std::future<void> watch;  // outlives the promise, whose end releases it
  std::promise<void> is_over;
  watch = std::async(std::launch::async, [&, over = is_over.get_future()] {
    if (over.wait_for(limit) == std::future_status::ready) return;
    fmt::print(
        stderr,
        "gpulab ends the job, because rank {} has waited {} s for the others to call an spmd function. "
        "{} sets that limit\n",
        launcher.rank + 1, limit.count(), setting);
    _exit(1);
  });
  return new Messenger(launcher);
}

}  // namespace

Messenger* job() {
  if (is_ranks_child) {
    fail(
        "ranks:notARank",
        "the spmd functions work only in the process that the launcher started, not in a fork of it or under "
        "gpulab.check");
  }
  if (joined != nullptr || is_pool_worker) return joined;
  const std::optional<Launcher> launcher = find_launcher();
  if (!launcher) return nullptr;
  is_ranks_child = is_checking();
  if (is_ranks_child) return job();
  // This is how a launcher ends a job. Each Octave would otherwise save its variables, all into one file.
  std::signal(SIGTERM, SIG_DFL);
  joined = join_in_time(*launcher);
  pthread_atfork(nullptr, nullptr, [] { is_ranks_child = true; });
  watch_exit();
  return joined;
}

void watch_exit() {
  on_exit(
      [](int status, void*) {
        if (!is_ranks_child) joined->leave(status);
      },
      nullptr);
}

}  // namespace gpulab::ranks
