// The two halves of make_plan, and what they share with the plan for Windows.
#pragma once

#include "build/plan.hpp"

namespace gpulab::build {

struct Planning {
  const Options& options;
  const InputFacts& facts;
  const Toolchain& toolchain;
  const Lessons& lessons;

  bool device_link() const {
    return toolchain.target == Target::cuda && options.flags.device_link.value_or(lessons.device_link);
  }

  // Those that the interpreter's headers look for, as -D flags.
  Words host_macros() const;

  // The user's come first, so that a matrix.h of their own is the one found.
  std::vector<std::filesystem::path> include_folders() const;

  // What is included before each source of this kind.
  Words forced_headers(InputKind kind) const;
};

// What the planners of a link work from and on.
class LinkPlanner {
 public:
  LinkPlanner(const Planning& planning, Plan& plan) : planning_(planning), plan_(plan) {}

 protected:
  const Planning& planning_;
  Plan& plan_;
  const Options& options_ = planning_.options;
  const Toolchain& toolchain_ = planning_.toolchain;
  const std::filesystem::path destination_ = main_output(options_, toolchain_.host);
  Words objects_;
  Words libraries_;
};

// A name in the work folder, without extension, that differs for each input and is safe to give to nvcc.
std::filesystem::path work_stem(const Plan& plan, const Input& input);

// What compiling `source` gives, in the work folder: an object, or PTX.
std::filesystem::path compiled_file(const Planning& planning, const Plan& plan, const Input& source);

// The start of nvcc's command for `source`, which goes through a file of one line if its name is awkward.
Words nvcc_command(const Planning& planning, const Input& source, Plan& plan);

// A step that reads `source`, its headers and the compilers. It adds the flags that name its own files.
Step compile_step(const Planning& planning, const Input& source, const std::filesystem::path& output,
                  Words command);

// Adds the stages that turn each source into its compiled_file.
void plan_compiling(const Planning& planning, Plan& plan);

// Adds the stages that link those and the other inputs, and the delivery of the result.
void plan_linking(const Planning& planning, Plan& plan);

// What nvcc needs to compile a .cu file for this build, without the files' names.
Words nvcc_flags(const Planning& planning);

}  // namespace gpulab::build
