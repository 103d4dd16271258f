#include "build/build.hpp"

#include "build/arguments.hpp"
#include "build/failures.hpp"
#include "build/lessons.hpp"
#include "build/options_file.hpp"
#include "build/run.hpp"
#include "build/script.hpp"
#include "build/tool_output.hpp"
#include "build/windows_plan.hpp"
#include "build/work_folder.hpp"
#include "core/error.hpp"
#include "core/host.hpp"
#include "toolchain/build_records.hpp"
#include "toolchain/command_line.hpp"
#include "toolchain/files.hpp"
#include "toolchain/process.hpp"

namespace gpulab::build {
namespace {

namespace fs = std::filesystem;

// The .cu file beside each C or C++ source, unless it is an input already or is included by one.
std::vector<Input> find_siblings(const Options& options, const InputFacts& facts) {
  FileSet present;
  for (const auto& [source, headers] : facts.headers) {
    present.insert(fs::canonical(source));
    present.insert(headers.begin(), headers.end());
  }
  std::vector<Input> siblings;
  for (const Input& input : options.inputs) {
    const fs::path sibling = fs::path(input.file).replace_extension(".cu");
    if (input.is_source() && fs::is_regular_file(sibling) && present.insert(fs::canonical(sibling)).second) {
      siblings.push_back({sibling, InputKind::cuda});
    }
  }
  return siblings;
}

// Thrown to stop the steps that are still running.
struct PlanAgain {
  Lessons lessons;
};

class Build {
 public:
  Build(const Options& options, const MexHost& mex_host)
      : options_(options),
        facts_(examine_inputs(options)),
        toolchain_(find_toolchain(options, facts_, mex_host)),
        siblings_(find_siblings(options, facts_)),
        folder_(work_folder(options, toolchain_)) {}

  void print_plan() const {
    for (const std::string& note : toolchain_.notes) say(note);
    host().print(plan_as_script(plan_with(load_lessons(folder_))));
  }

  std::vector<fs::path> run() {
    for (const auto& [file, apis] : facts_.complex_apis) check_complex_api(file, apis);
    const WorkFolder held(folder_);
    Lessons lessons = load_lessons(folder_);
    Plan plan = plan_with(lessons);
    if (!is_up_to_date(plan)) {
      for (const std::string& note : toolchain_.notes) say(note);
      plan = build_and_learn(lessons);
    }
    std::vector<fs::path> results;
    for (const Delivery& delivery : plan.deliveries) {
      const std::string name = delivery.to.string();
      const char* device = toolchain_.target == Target::cpu ? "the CPU device" : "the GPU";
      const bool is_new = deliver(delivery);
      if (is_new && options_.verbose) host().print(delivery_script(delivery, plan.platform));
      say(is_new ? fmt::format("Built {} for {}.", name, device) : name + " is up to date.");
      results.push_back(delivery.to);
    }
    return results;
  }

 private:
  // Under -v and -n every line can be pasted into a shell.
  void say(const std::string& text) const {
    if (options_.silent) return;
    host().print(options_.verbose || options_.dry_run ? comment_script(text, toolchain_.host.platform)
                                                      : text + "\n");
  }

  Plan plan_with(const Lessons& lessons) const {
    if (!lessons.siblings) return make_plan(options_, facts_, toolchain_, lessons);
    Options wider = options_;
    wider.inputs.insert(wider.inputs.end(), siblings_.begin(), siblings_.end());
    const InputFacts facts = examine_inputs(wider);
    return make_plan(wider, facts, find_toolchain(wider, facts, toolchain_.host), lessons);
  }

  // Each round adds a lesson, so there are few.
  Plan build_and_learn(Lessons lessons) const {
    // Relearning this costs one quick link, and lets a sibling that is no longer needed drop out.
    lessons.siblings = false;
    while (true) {
      Plan plan = plan_with(lessons);
      try {
        run_steps(plan, options_.verbose, [&](const Step& step, const ProcessResult& result) {
          check(step, {result.status, without_chatter(result.output, plan.platform)}, lessons);
        });
        save_lessons(folder_, lessons);
        return plan;
      } catch (const PlanAgain& again) {
        announce(lessons, again.lessons);
        lessons = again.lessons;
      }
    }
  }

  void check(const Step& step, const ProcessResult& result, const Lessons& lessons) const {
    Lessons learned = learn(lessons, step, result.output);
    learned.siblings &= !siblings_.empty();
    // The CPU device has them anyway, and Visual C++ cannot be made to pass its text through the rewriter.
    learned.removed_features &=
        toolchain_.target == Target::cuda && toolchain_.host.platform == Platform::posix;
    if (toolchain_.target == Target::cpu) learned.headers.merge(toolkit_headers_met(step, result.output));
    if (options_.flags.device_link) learned.device_link = lessons.device_link;
    if (learned != lessons) throw PlanAgain{learned};
    if (result.status != 0) explain_failure(step, result, toolchain_.target);
    // In Octave's headers a macro can choose the API too.
    if (!toolchain_.host.is_matlab() && step.kind == StepKind::compile && step.output.extension() == ".o")
      check_complex_api(step.subject, complex_apis_in(read_file(step.output).value_or("")));
    if (!options_.silent) host().print(result.output);
  }

  void check_complex_api(const fs::path& file, ComplexApis apis) const {
    if (options_.product == Product::mex || options_.product == Product::shared_library)
      require_complex_api(file, apis, options_.interleaved_complex);
  }

  void announce(const Lessons& before, const Lessons& after) const {
    if (after.device_link && !before.device_link)
      say("Device code refers to another file, so it is linked as with -dynamic.");
    if (!after.siblings || before.siblings) return;
    for (const Input& sibling : siblings_)
      say(fmt::format("Adding {}, which the link needs.", sibling.file.string()));
  }

  const Options& options_;
  const InputFacts facts_;
  const Toolchain toolchain_;
  const std::vector<Input> siblings_;
  const fs::path folder_;
};

void print_flags(const Options& options, const MexHost& mex_host) {
  const InputFacts facts;
  const Toolchain toolchain = find_toolchain(options, facts, mex_host);
  const Lessons lessons;
  const Planning planning = {options, facts, toolchain, lessons};
  if (mex_host.platform == Platform::posix) return host().print(shell_text(nvcc_flags(planning)) + "\n");
  Plan plan;
  plan.work_folder = toolchain.scratch / "flags";
  const Words flags = nvcc_flags_on_windows(planning, plan);
  for (const auto& [file, text] : plan.generated) replace_file(file, text);
  host().print(windows_command_line(flags) + "\n");
}

std::vector<fs::path> carry_out(const Options& options, const MexHost& mex_host) {
  if (!options.setup.empty()) {
    set_up_options_file(options.setup);
    if (!options.silent)
      host().print(fmt::format("Builds in this folder now use {}.\n", options.setup.string()));
  } else if (options.print_flags) {
    print_flags(options, mex_host);
  } else if (options.only_set_up) {
    if (!options.silent) host().print("Compilers are found at each build, so there is nothing to set up.\n");
  } else if (options.inputs.empty()) {
    fail("build:missingSource", "there is nothing to build. Name a source, as in: mexcuda blur.cu");
  } else if (options.dry_run) {
    Build(options, mex_host).print_plan();
  } else {
    return Build(options, mex_host).run();
  }
  return {};
}

}  // namespace

std::vector<fs::path> run_mexcuda(const Words& arguments, const MexHost& mex_host) {
  try {
    std::vector<fs::path> results = carry_out(parse_options(arguments, mex_host.platform), mex_host);
    for (const fs::path& built : results) keep_build_record(built, expand_arguments(arguments));
    return results;
  } catch (const fs::filesystem_error& problem) {
    fail("build:file", "cannot use {}: {}", problem.path1().string(),
         from_file_encoding(problem.code().message()));
  }
}

fs::path linked_file(const Words& arguments, const MexHost& mex_host) {
  const Options options = parse_options(arguments, mex_host.platform);
  const bool links = options.product == Product::mex || options.product == Product::shared_library;
  const bool builds =
      !options.inputs.empty() && !options.dry_run && !options.print_flags && !options.only_set_up;
  return links && builds ? main_output(options, mex_host) : fs::path();
}

}  // namespace gpulab::build
