#include "build/run.hpp"

#include <algorithm>
#include <chrono>

#include "build/script.hpp"
#include "build/up_to_date.hpp"
#include "core/error.hpp"
#include "core/host.hpp"
#include "toolchain/files.hpp"
#include "toolchain/process.hpp"

namespace gpulab::build {

namespace fs = std::filesystem;

bool is_up_to_date(const Plan& plan) {
  return std::ranges::all_of(plan.stages,
                             [](const Stage& stage) { return std::ranges::all_of(stage, is_current); });
}

void run_steps(const Plan& plan, bool verbose,
               const std::function<void(const Step&, const ProcessResult&)>& finished) {
  for (const auto& [file, text] : plan.generated) {
    if (read_file(file) != text) replace_file(file, text);
    if (text.starts_with("#!")) fs::permissions(file, fs::perms::owner_exec, fs::perm_options::add);
  }
  if (verbose) host().print(preparation_script(plan));
  // Complaints are recognized by their English.
  std::map<std::string, std::string> environment = {{"LANGUAGE", "en"}, {"VSLANG", "1033"}};
  environment.insert(plan.environment.begin(), plan.environment.end());
  for (const Stage& stage : plan.stages) {
    std::vector<const Step*> due;
    std::vector<Command> commands;
    for (const Step& step : stage) {
      if (is_current(step)) continue;
      remove_stamp(step);
      due.push_back(&step);
      commands.push_back({step.command, environment});
      if (verbose) host().print(command_script(step.command, plan.platform));
    }
    const auto started = fs::file_time_type::clock::now();
    run_processes(commands, usable_cores(), [&](std::size_t index, const ProcessResult& result) {
      finished(*due[index], {result.status, from_console_encoding(result.output)});
      write_stamp(*due[index], started);
    });
  }
}

bool deliver(const Delivery& delivery) {
  std::optional<std::string> contents = read_file(delivery.from);
  if (!contents && delivery.to.extension() == ".lib") {
    fail("build:link",
         "the library exports nothing, so there is no {}. Mark its functions __declspec(dllexport)",
         delivery.to.string());
  }
  if (!contents) {
    fail("build:compile", "the compiler wrote nothing for {}. Check its flags with -n", delivery.to.string());
  }
  *contents += delivery.ending;
  if (read_file(delivery.to) == contents) return false;
  replace_file(delivery.to, *contents);
  fs::permissions(delivery.to, fs::status(delivery.from).permissions());
  // Octave 10 compares the file's time with the whole second in which it loaded it. While the file seems
  // newer, it runs the exit function before every call, and so drops the MEX file's state.
  if (delivery.to.extension() == ".mex") {
    std::error_code ignored;  // not every file system lets a time be set
    fs::last_write_time(delivery.to,
                        std::chrono::floor<std::chrono::seconds>(fs::last_write_time(delivery.to)), ignored);
  }
  return true;
}

}  // namespace gpulab::build
