#include "ranks/launcher.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <charconv>
#include <cstdio>
#include <fstream>

#include "core/error.hpp"
#include "ranks/backoff.hpp"
#include "toolchain/locations.hpp"

namespace gpulab::ranks {
namespace {

struct LauncherSigns {
  std::string_view name;
  const char* sign;
  const char* rank;
  const char* count;
  bool suits_mpich;
};

// Slurm's come last, since an mpirun inside an allocation inherits them. A batch script has a SLURM_PROCID
// too, but belongs to no step.
constexpr LauncherSigns launchers[] = {
    {"Open MPI's mpirun", "OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE", false},
    {"a PMI launcher, such as MPICH's mpiexec", "PMI_RANK", "PMI_RANK", "PMI_SIZE", true},
    {"a PMIx launcher, such as srun --mpi=pmix", "PMIX_RANK", "PMIX_RANK", "SLURM_STEP_NUM_TASKS", false},
    {"srun", "SLURM_STEP_NUM_TASKS", "SLURM_PROCID", "SLURM_STEP_NUM_TASKS", true}};

std::optional<int> launcher_number(const char* name) {
  const std::string text = environment_variable(name);
  if (text.empty()) return std::nullopt;
  int number = -1;
  const char* end = text.data() + text.size();
  if (std::from_chars(text.data(), end, number).ptr != end || number < 0)
    fail("device:badSetting", "{} must be a whole number; got '{}'", name, text);
  return number;
}

}  // namespace

bool is_pool_worker = false;

std::optional<Launcher> find_launcher() {
  for (const LauncherSigns& signs : launchers) {
    if (environment_variable(signs.sign).empty()) continue;
    const Launcher found{signs.name, launcher_number(signs.rank).value_or(0), launcher_number(signs.count),
                         signs.suits_mpich};
    // One task of srun, such as a shell, need not have an MPI at all.
    const bool is_slurms = std::string_view(signs.count).starts_with("SLURM");
    return is_slurms && found.count == 1 ? std::nullopt : std::optional(found);
  }
  return std::nullopt;
}

bool launcher_overlooks_failures() {
  std::string parent;
  std::ifstream(fmt::format("/proc/{}/comm", getppid())) >> parent;
  return parent == "hydra_pmi_proxy";
}

void let_launcher_read_output() {
  std::fflush(nullptr);
  for (const int descriptor : {STDOUT_FILENO, STDERR_FILENO}) {
    int unread = 0;
    const Backoff backoff;
    while (ioctl(descriptor, FIONREAD, &unread) == 0 && unread > 0 &&
           backoff.waited() < std::chrono::milliseconds(500))
      backoff.pause();
  }
}

}  // namespace gpulab::ranks
