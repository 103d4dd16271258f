// What the program that started this process, such as mpirun or srun, says of the job.
#pragma once

#include <optional>
#include <string_view>

namespace gpulab::ranks {

struct Launcher {
  std::string_view name;
  int rank;  // from 0
  std::optional<int> count;
  bool suits_mpich;  // rather than Open MPI
};

// Nothing for a process that was started alone.
std::optional<Launcher> find_launcher();

// MPICH's launcher takes no notice of the exit status of a process that has not started MPI. It does end the
// job after a signal.
bool launcher_overlooks_failures();

// A launcher that is told to end the job may drop what it has not yet read, so this waits a little for it.
void let_launcher_read_output();

// A worker of a pool has a launcher too, but its spmd functions see a single rank.
extern bool is_pool_worker;

}  // namespace gpulab::ranks
