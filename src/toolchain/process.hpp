// Runs other programs, with no shell in between.
#pragma once

#include <chrono>
#include <cstddef>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace gpulab {

struct Command {
  std::vector<std::string> words;  // the program, by path or by a name on PATH, then its arguments
  std::map<std::string, std::string> environment = {};  // added to this process's
  std::filesystem::path folder = {};                    // empty for the current one
  double seconds = 0;                                   // if positive, the program is ended after this long
};

struct ProcessResult {
  int status = 0;      // 0 for success; 128 + N after signal N
  std::string output;  // standard output and standard error, interleaved
  bool timed_out = false;
};

// Gives the program `input` and waits for it. Ctrl-C ends the program and propagates, so call this on the
// interpreter's thread. A program that cannot be started is the error gpulab:toolchain:cannotRun.
ProcessResult run_process(const Command& command, std::string_view input = {});

// A program that runs while this one goes on, and ends with the last copy of this function. A call waits that
// long at most, and gives the result once there is one. Not on Windows.
using ProcessWatch = std::function<std::optional<ProcessResult>(std::chrono::milliseconds)>;
ProcessWatch start_process(const Command& command, std::string_view input);

// Runs up to `at_once` commands side by side, and calls `finished` with the index of each as it ends.
// If `finished` throws, the programs still running are ended and the rest never start.
void run_processes(std::span<const Command> commands, std::size_t at_once,
                   const std::function<void(std::size_t, const ProcessResult&)>& finished);

}  // namespace gpulab
