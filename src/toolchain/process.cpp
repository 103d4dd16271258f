#include "toolchain/process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstring>
#include <list>
#include <memory>

#include "core/error.hpp"
#include "core/host.hpp"

namespace gpulab {
namespace {

constexpr int interrupt_poll_ms = 50;
constexpr int grace_ms = 200;

class Descriptor {
 public:
  Descriptor() = default;
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() {
    if (number >= 0) close(number);
  }

  int number = -1;
};

std::vector<std::string> environment_of(const Command& command) {
  std::vector<std::string> entries;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    if (!command.environment.contains(std::string(*entry, std::strcspn(*entry, "=")))) {
      entries.emplace_back(*entry);
    }
  }
  for (const auto& [name, value] : command.environment) entries.push_back(fmt::format("{}={}", name, value));
  return entries;
}

std::vector<char*> null_terminated(std::vector<std::string>& texts) {
  std::vector<char*> pointers;
  pointers.reserve(texts.size() + 1);
  for (std::string& text : texts) pointers.push_back(text.data());
  pointers.push_back(nullptr);
  return pointers;
}

// posix_spawn, unlike fork, costs the same however much memory the interpreter holds. Returns an errno.
int spawn(const Command& command, int input, int output, pid_t& id) {
  std::vector<std::string> words = command.words;
  std::vector<std::string> environment = environment_of(command);
  const std::vector<char*> word_pointers = null_terminated(words);
  const std::vector<char*> environment_pointers = null_terminated(environment);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);
  if (!command.folder.empty()) posix_spawn_file_actions_addchdir_np(&actions, command.folder.c_str());

  // Interpreters block and ignore signals, which a child would inherit. A group of its own lets one
  // signal end a compiler driver together with the programs that it started.
  sigset_t none;
  sigset_t all;
  sigemptyset(&none);
  sigfillset(&all);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigmask(&attributes, &none);
  posix_spawnattr_setsigdefault(&attributes, &all);
  posix_spawnattr_setflags(&attributes,
                           POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETPGROUP);

  const int problem = posix_spawnp(&id, word_pointers[0], &actions, &attributes, word_pointers.data(),
                                   environment_pointers.data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  return problem;
}

// A running program, which ends with this object.
class Child {
 public:
  Child(const Command& command, std::string_view input, std::size_t position)
      : index(position), seconds_(command.seconds) {
    const auto require = [&](bool succeeded) {
      if (succeeded) return;
      fail("toolchain:cannotRun", "cannot run {}: {}", command.words.front(), std::strerror(errno));
    };
    // Input from a file in memory can neither fill a pipe nor raise SIGPIPE.
    Descriptor source;
    source.number = memfd_create("input", MFD_CLOEXEC);
    require(source.number >= 0);
    require(pwrite(source.number, input.data(), input.size(), 0) == std::ssize(input));

    std::array<int, 2> ends = {};
    require(pipe2(ends.data(), O_CLOEXEC) == 0);
    Descriptor sink;
    output_.number = ends[0];
    sink.number = ends[1];
    errno = spawn(command, source.number, sink.number, id_);
    require(errno == 0);
  }

  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;

  ~Child() {
    if (id_ == 0) return;
    // A compiler that is asked first removes its temporary files.
    kill(-id_, SIGTERM);
    pollfd closed = {.fd = output_.number, .events = 0, .revents = 0};
    poll(&closed, 1, grace_ms);
    kill(-id_, SIGKILL);
    reap();
  }

  pollfd watch() const { return {.fd = output_.number, .events = POLLIN, .revents = 0}; }

  bool has_ended() const { return id_ == 0; }

  // Takes the output that is ready. True once the program has ended.
  bool read_output() {
    std::array<char, 16384> chunk;
    const ssize_t count = read(output_.number, chunk.data(), chunk.size());
    if (count > 0) result.output.append(chunk.data(), count);
    if (count > 0 || (count < 0 && errno == EINTR)) return false;
    reap();
    return true;
  }

  // True once the program has had its time. It then counts as killed, as it is when this object goes.
  bool time_out() {
    const std::chrono::duration<double> age = std::chrono::steady_clock::now() - started_;
    result.timed_out = seconds_ > 0 && age.count() > seconds_;
    if (result.timed_out) result.status = 128 + SIGKILL;
    return result.timed_out;
  }

  const std::size_t index;
  ProcessResult result;

 private:
  void reap() {
    int status = W_EXITCODE(1, 0);  // stands if the status is lost, so that no failure passes for success
    while (waitpid(id_, &status, 0) < 0 && errno == EINTR) {
    }
    result.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    id_ = 0;
  }

  double seconds_;
  std::chrono::steady_clock::time_point started_ = std::chrono::steady_clock::now();
  pid_t id_ = 0;
  Descriptor output_;
};

std::list<Child>::iterator wait_for_one(std::list<Child>& children) {
  std::vector<pollfd> watched;
  for (const Child& child : children) watched.push_back(child.watch());
  while (true) {
    host().poll_interrupt();
    if (poll(watched.data(), watched.size(), interrupt_poll_ms) < 0) continue;
    auto child = children.begin();
    for (const pollfd& entry : watched) {
      if ((entry.revents != 0 && child->read_output()) || child->time_out()) return child;
      ++child;
    }
  }
}

}  // namespace

ProcessResult run_process(const Command& command, std::string_view input) {
  std::list<Child> children;
  children.emplace_back(command, input, 0);
  return std::move(wait_for_one(children)->result);
}

ProcessWatch start_process(const Command& command, std::string_view input) {
  return [child = std::make_shared<Child>(command, input, 0)](std::chrono::milliseconds patience) {
    pollfd watched = child->watch();
    while (!child->has_ended() && poll(&watched, 1, static_cast<int>(patience.count())) > 0)
      child->read_output();
    return child->has_ended() ? std::optional(child->result) : std::nullopt;
  };
}

void run_processes(std::span<const Command> commands, std::size_t at_once,
                   const std::function<void(std::size_t, const ProcessResult&)>& finished) {
  std::list<Child> children;
  for (std::size_t next = 0; next < commands.size() || !children.empty();) {
    if (next < commands.size() && (children.empty() || children.size() < at_once)) {
      children.emplace_back(commands[next], "", next);
      ++next;
    } else {
      const auto ended = wait_for_one(children);
      finished(ended->index, ended->result);
      children.erase(ended);
    }
  }
}

}  // namespace gpulab
