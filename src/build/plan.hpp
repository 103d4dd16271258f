// A build as data: the commands, what each reads and writes, and where the results go.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "build/input_facts.hpp"
#include "build/options.hpp"
#include "build/toolchain.hpp"

namespace gpulab::build {

enum class StepKind : std::uint8_t { compile, translate, link };

struct Step {
  StepKind kind = StepKind::compile;
  std::filesystem::path subject;  // the user's file that a message about this step names
  Words command;
  FileSet inputs;
  std::filesystem::path output;
  std::filesystem::path dependency_file = {};  // where the command lists further inputs
};

// The steps of a stage are independent of each other.
using Stage = std::vector<Step>;

// Commands write only into the work folder, so a build that fails leaves the user's files alone.
struct Delivery {
  std::filesystem::path from;
  std::filesystem::path to;
  std::string ending = {};  // text that is added to it
};

struct Plan {
  Platform platform = this_platform;
  std::map<std::string, std::string> environment;  // for every command
  std::filesystem::path work_folder;
  std::map<std::filesystem::path, std::string> generated;  // written first; "#!" makes one a program
  std::vector<Stage> stages;
  std::vector<Delivery> deliveries;
};

// What only a compiler's or the linker's complaint reveals about a build.
struct Lessons {
  bool device_link = false;       // device code refers to another file's
  bool own_atomic_add = false;    // a source defines atomicAdd for doubles, as CUDA now does
  bool removed_features = false;  // a source uses what CUDA 12 or 13 removed
  bool siblings = false;          // x.cpp needs the x.cu beside it
  // NVIDIA's headers that the CPU device must stand in for, and that only a macro or a system's header names.
  std::set<std::string> headers = {};

  bool operator==(const Lessons&) const = default;
};

// The MEX file or library; for -c and -ptx, the first source's file.
std::filesystem::path main_output(const Options& options, const MexHost& host);

std::filesystem::path work_folder(const Options& options, const Toolchain& toolchain);

Plan make_plan(const Options& options, const InputFacts& facts, const Toolchain& toolchain,
               const Lessons& lessons);

}  // namespace gpulab::build
