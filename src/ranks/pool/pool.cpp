#include "ranks/pool/pool.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <fstream>

#include "core/error.hpp"
#include "core/host.hpp"
#include "ranks/backoff.hpp"
#include "toolchain/locations.hpp"

namespace gpulab::ranks {
namespace {

namespace fs = std::filesystem;

constexpr std::chrono::seconds time_to_end{3};
constexpr std::size_t most_quoted_bytes = 4000;

// Open MPI 4 and 5 would refuse root and more workers than cores, and tie each worker to one core. Other
// launchers ignore those settings.
constexpr std::pair<const char*, const char*> launcher_defaults[] = {
    {"OMPI_ALLOW_RUN_AS_ROOT", "1"},
    {"OMPI_ALLOW_RUN_AS_ROOT_CONFIRM", "1"},
    {"OMPI_MCA_rmaps_base_oversubscribe", "1"},
    {"OMPI_MCA_hwloc_base_binding_policy", "none"},
    {"PRTE_MCA_rmaps_default_mapping_policy", ":oversubscribe"},
    {"PRTE_MCA_hwloc_default_binding_policy", "none"},
    // hwloc would open every X display, and hang on a frozen one or die with one that closes.
    {"HWLOC_COMPONENTS", "-gl"}};

Command under_mpirun(int workers, const Words& program) {
  const auto launcher = find_program("mpirun");
  if (!launcher) {
    fail("pool:noMpi",
         "parpool needs mpirun, of Open MPI or MPICH, which is not on PATH. On Debian or Ubuntu: sudo apt "
         "install openmpi-bin");
  }
  Command command{{launcher->string(), "-n", std::to_string(workers)}};
  append(command.words, program);
  for (const auto& [name, value] : launcher_defaults) {
    if (environment_variable(name).empty()) command.environment[name] = value;
  }
  return command;
}

// Without its rules of dashes, and its end alone if it is long.
std::string last_words(std::string_view output) {
  std::string lines;
  for (const std::string& line :
       split_at(output.substr(output.size() - std::min(output.size(), most_quoted_bytes)), "\r\n")) {
    if (line.find_first_not_of("-= ") != std::string::npos) lines += "\n  " + line;
  }
  return lines;
}

}  // namespace

Pool::Pool(fs::path folder, int workers) : folder_{std::move(folder)}, workers_(workers) {
  require_file_call(mkdir(folder_.path.c_str(), S_IRWXU) == 0, folder_.path);
}

Pool::~Pool() {
  close({});
  folder_.remove();
}

void Pool::start(const Words& program) {
  constexpr int create = O_RDWR | O_CREAT | O_CLOEXEC;
  lifeline_ = open(folder_.lifeline().c_str(), create, S_IRUSR | S_IWUSR);
  require_file_call(lifeline_ >= 0 && lockf(lifeline_, F_TLOCK, 0) == 0, folder_.lifeline());
  queue_ = open(folder_.queue().c_str(), create, S_IRUSR | S_IWUSR);
  require_file_call(queue_ >= 0, folder_.queue());
  launcher_ = start_process(under_mpirun(workers_, program), {});
  const Backoff backoff;
  for (int worker = 1; worker <= workers_; ++worker) {
    while (!fs::exists(folder_.ready(worker))) {
      if (const auto& why = ending()) fail("pool:cannotStart", "parpool: {}", *why);
      host().poll_interrupt();
      backoff.pause();
    }
  }
}

const std::optional<std::string>& Pool::ending() {
  if (const auto result = launcher_ ? launcher_(std::chrono::milliseconds(0)) : std::nullopt) {
    close(fmt::format("a worker died, which ended the pool. Its mpirun gave the status {}:{}", result->status,
                      last_words(result->output)));
  }
  return ending_;
}

void Pool::close(std::string why) {
  if (ending_) return;
  ending_ = std::move(why);
  std::ofstream(folder_.closed()).close();
  for (const int descriptor : {lifeline_, queue_}) {
    if (descriptor >= 0) ::close(descriptor);
  }
  // Left to itself, mpirun ends with its workers and removes its own files.
  if (launcher_) launcher_(time_to_end);
  launcher_ = nullptr;
}

std::vector<TaskNumber> Pool::submit(const Parcel& request, bool is_for_each) {
  sweep();
  std::vector<TaskNumber> tasks = {tasks_};
  std::vector<Assignee> assignees = {is_for_each ? 1 : any_worker};
  write_parcel(folder_.queued(tasks_), request);
  for (Assignee worker = 2; is_for_each && worker <= workers_; ++worker) {
    const fs::path twin = folder_.queued(tasks.emplace_back(tasks.back() + 1));
    fs::remove(twin);  // left by a call that failed
    require_file_call(link(folder_.queued(tasks_).c_str(), twin.c_str()) == 0, twin);
    assignees.push_back(worker);
  }
  const auto bytes = static_cast<ssize_t>(assignees.size() * sizeof(Assignee));
  require_file_call(pwrite(queue_, assignees.data(), bytes, tasks_ * ssize_t{sizeof(Assignee)}) == bytes,
                    folder_.queue());
  tasks_ += std::ssize(tasks);
  return tasks;
}

void Pool::forget(TaskNumber task) {
  forgotten_.insert(task);
  sweep();
}

// Tasks start in order, so none after the first that is still queued is worth a look.
void Pool::sweep() {
  std::error_code ignored;
  for (auto task = forgotten_.begin();
       task != forgotten_.end() && !fs::exists(folder_.queued(*task), ignored);) {
    if (fs::exists(folder_.running(*task), ignored) && !fs::exists(folder_.outcome(*task), ignored)) {
      ++task;
      continue;
    }
    fs::remove(folder_.results(*task), ignored);
    fs::remove(folder_.outcome(*task), ignored);
    task = forgotten_.erase(task);
  }
}

}  // namespace gpulab::ranks
