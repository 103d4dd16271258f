// The table's functions behind gpulab_worker.m, which each worker of a pool runs.
#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <fstream>
#include <thread>

#include "array/random.hpp"
#include "builtins/arguments.hpp"
#include "ranks/backoff.hpp"
#include "ranks/launcher.hpp"
#include "ranks/pool/folder.hpp"

namespace gpulab::ranks {
namespace {

struct Worker {
  PoolFolder folder;
  int index = 0;
  pid_t process = 0;
  int lifeline = -1;
  int queue = -1;
  TaskNumber task = -1;
} this_worker;

// F_SETLKW waits until it has, and F_SETLK does not.
bool has_client_gone(int command) {
  struct flock lock = {.l_type = F_RDLCK, .l_whence = SEEK_SET, .l_start = 0, .l_len = 0, .l_pid = 0};
  while (fcntl(this_worker.lifeline, command, &lock) != 0) {
    if (errno != EINTR) return false;
  }
  return true;
}

// On a thread of its own, so that the worker ends even in the midst of a task.
void end_with_client(const PoolFolder& folder) {
  has_client_gone(F_SETLKW);
  std::error_code ignored;
  if (!std::filesystem::exists(folder.closed(), ignored)) folder.remove();
  _exit(0);
}

// After a status of 0, mpirun would go on, and the task would never end.
void report_exit(int status, void* /*nothing*/) {
  if (getpid() != this_worker.process) return;
  // A failure would now make mpirun kill the worker that is removing the folder, so end_with_client ends
  // this.
  while (has_client_gone(F_SETLK)) pause();
  fmt::print(stderr, "worker {} exited with the status {}\n", this_worker.index, status);
  let_launcher_read_output();
  if (launcher_overlooks_failures()) std::raise(SIGKILL);
  _exit(status != 0 ? status : 1);
}

// (folder) gives the worker's index.
void worker_start(Call& call) {
  const std::optional<Launcher> launcher = find_launcher();
  if (!is_text(call[0])) decline(describe(call[0]));
  const PoolFolder folder{std::get<std::string>(call[0])};
  const int lifeline = open(folder.lifeline().c_str(), O_RDONLY | O_CLOEXEC);
  require_file_call(lifeline >= 0, folder.path);
  this_worker = {folder, launcher ? launcher->rank + 1 : 1, getpid(), lifeline,
                 open(folder.queue().c_str(), O_RDONLY | O_CLOEXEC)};
  std::thread(end_with_client, folder).detach();
  require_file_call(this_worker.queue >= 0, folder.queue());
  is_pool_worker = true;
  random_streams.common.seed = this_worker.index;
  std::signal(SIGTERM, SIG_DFL);
  on_exit(report_exit, nullptr);
  require_file_call(std::ofstream(folder.ready(this_worker.index)).good(), folder.path);
  call.give(whole(this_worker.index));
}

// Waits for a task that no other worker has, and takes it.
void worker_claim(Call& /*call*/) {
  auto& [folder, index, process, lifeline, queue, task] = this_worker;
  require_file_call(queue >= 0, "a queue outside a worker");
  for (const Backoff backoff;;) {
    Assignee assignee = any_worker;
    if (pread(queue, &assignee, sizeof assignee, (task + 1) * off_t{sizeof assignee}) != sizeof assignee) {
      backoff.pause();
      continue;
    }
    ++task;
    const bool is_meant = assignee == any_worker || assignee == index;
    if (is_meant && std::rename(folder.queued(task).c_str(), folder.running(task).c_str()) == 0) return;
  }
}

void worker_request(Call& call) {
  call.give(as_struct(read_parcel(this_worker.folder.running(this_worker.task))));
}

void worker_results(Call& call) {
  write_parcel(this_worker.folder.results(this_worker.task), parcel_in(call[0]));
}

void worker_outcome(Call& call) {
  const std::filesystem::path request = this_worker.folder.running(this_worker.task);
  write_parcel(this_worker.folder.outcome(this_worker.task), parcel_in(call[0]));
  std::remove(request.c_str());
}

// (name) gives the name to use for a temporary file. A worker may be ended at any moment, so it keeps such
// files in the pool's folder, which is removed after it.
void temporary_file(Call& call) {
  if (!is_text(call[0])) decline(describe(call[0]));
  const std::filesystem::path name = std::get<std::string>(call[0]);
  call.give((is_pool_worker ? this_worker.folder.path / name.filename() : name).string());
}

const Family worker_family{
    {"temporary_file", 1, 1, temporary_file, Reach::internal},
    {"worker_start", 1, 1, worker_start, Reach::internal},
    {"worker_claim", 0, 0, worker_claim, Reach::internal},
    {"worker_request", 0, 0, worker_request, Reach::internal},
    {"worker_results", 1, 1, worker_results, Reach::internal},
    {"worker_outcome", 1, 1, worker_outcome, Reach::internal},
};

}  // namespace
}  // namespace gpulab::ranks
