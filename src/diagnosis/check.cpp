// The table's functions behind gpulab.check and gpulab.synchronous.
#include <boost/algorithm/string/replace.hpp>

#include "builtins/table.hpp"
#include "device/debugging.hpp"
#include "device/device.hpp"
#include "device/shared_library.hpp"
#include "diagnosis/columns.hpp"
#include "kernels/plugins/core.hpp"
#include "toolchain/build_records.hpp"
#include "toolchain/fingerprints.hpp"
#include "toolchain/locations.hpp"
#include "toolchain/process.hpp"

namespace gpulab {
namespace {

namespace fs = std::filesystem;

const std::string& text_at(const Call& call, std::size_t index) {
  if (const auto* text = std::get_if<std::string>(&call[index])) return *text;
  fail("call:badArgument", "{}: argument {} must be text; got {}", call.name, index + 1,
       describe(call[index]));
}

fs::path find_compute_sanitizer() {
  const fs::path nvcc = find_cuda_toolkit().value_or(CudaToolkit()).nvcc;
  for (const fs::path& folder : {nvcc.parent_path(), fs::path()}) {
    if (const auto found = find_program((folder / "compute-sanitizer").string())) return *found;
  }
  fail("check:noSanitizer",
       "gpulab.check needs compute-sanitizer, which is neither in the CUDA toolkit nor on PATH. Install the "
       "toolkit's package cuda-sanitizer, or start with GPULAB_DEVICE=cpu and check there");
}

// Padding keeps a short overrun from landing in the next array, where it would pass for a valid access.
Command under_compute_sanitizer(const fs::path& report) {
  return {{find_compute_sanitizer().string(), "--tool=memcheck", "--padding=4096", "--print-limit=1",
           "--report-api-errors=no", "--show-backtrace=device", "--strip-paths=no", "--require-cuda-init=no",
           "--launch-timeout=0", "--target-processes=all",
           "--log-file=" + boost::replace_all_copy(report.string(), "%", "%%")},
          {{"GPULAB_DEVICE", "cuda"}}};
}

std::string address_sanitizer() {
  const fs::path compiler = find_host_compiler();
  const Words lines =
      split_at(run_process({{compiler.string(), "-print-file-name=libasan.so"}}).output, "\r\n");
  if (lines.size() == 1 && fs::path(lines[0]).is_absolute()) return lines[0];
  fail("check:noSanitizer",
       "gpulab.check needs AddressSanitizer, but {} has no libasan. Install it (on Debian it comes "
       "with g++), or set CXX to a g++ that has it",
       compiler.string());
}

// The sanitizer must load first, and must then find C++'s exceptions, in the interpreter's own libstdc++. It
// keeps the signals of faults for itself, since it can tell their lines.
Command under_address_sanitizer(const fs::path& report) {
  const char quote = contains(report.string(), "\"") ? '\'' : '"';
  const std::string options = fmt::format(
      "detect_leaks=0:allocator_may_return_null=1:alloc_dealloc_mismatch=0:new_delete_type_mismatch=0:"
      "detect_odr_violation=0:detect_stack_use_after_return=0:redzone=64:handle_segv=2:handle_sigbus=2:"
      "handle_sigfpe=2:handle_abort=2:color=never:print_legend=0:"
      "stack_trace_format='    #%n %f in %s:%l':log_path={0}{1}{0}",
      quote, report.string());
  return {
      {},
      {{"GPULAB_DEVICE", "cpu"},
       {"ASAN_OPTIONS", options},
       {"LD_PRELOAD", address_sanitizer() + ":" + SharedLibrary("libstdc++.so.6", "gpulab.check").path()}}};
}

// check_run(folder, seconds, program, ...)
void run(Call& call) {
  const fs::path folder = text_at(call, 0);
  const bool on_gpu = device().properties().kind == DeviceKind::cuda;
  Command command = (on_gpu ? under_compute_sanitizer : under_address_sanitizer)(folder / "report");
  for (std::size_t index = 2; index < call.size(); ++index) command.words.push_back(text_at(call, index));
  command.environment[check_variable] = folder.string();
  command.environment["TMPDIR"] = folder.string();  // so that a child that dies leaves nothing behind
  command.seconds = numbers_of(call[1]).at(0);
  const ProcessResult result = run_process(command);
  call.give(Record{
      {"status", number(result.status)}, {"output", result.output}, {"timed_out", truth(result.timed_out)}});
}

// The folder will hold the caller's data, and code that the child runs.
void make_folder(Call& call) {
  const fs::path folder = text_at(call, 0);
  std::error_code problem;
  const bool is_new = fs::create_directory(folder, problem);
  if (is_new) fs::permissions(folder, fs::perms::owner_all, problem);
  if (is_new && !problem) return;
  fail("check:folder", "gpulab.check cannot make {}: {}. Set TMPDIR to a folder that you can write to",
       folder.string(), problem ? problem.message() : "it exists");
}

// The folder is empty if nothing is known of the file.
void give_build_record(Call& call) {
  const BuildRecord found = build_record_of(text_at(call, 0)).value_or(BuildRecord());
  Columns arguments;
  for (const std::string& word : found.arguments) arguments.add({{"word", word}});
  call.give(Record{{"folder", found.folder.string()},
                   {"arguments", std::move(arguments).record()},
                   {"destination", (cache_folder() / "checked" / short_hash(text_at(call, 0))).string()}});
}

// In the order of loading.
void plugin_files(Call& call) {
  const Words files = session_core().files();
  Columns table;
  for (auto file = files.rbegin(); file != files.rend(); ++file) table.add({{"file", *file}});
  call.give(std::move(table).record());
}

void synchronous(Call& call) {
  call.give(truth(trace::is_synchronous));
  if (call.size() > 0) set_synchronous(numbers_of(call[0]).at(0) != 0);
}

const Family check_family{{"check_folder", 1, 1, make_folder, Reach::internal},
                          {"check_run", 3, any_number, run, Reach::internal},
                          {"plugin_files", 0, 0, plugin_files, Reach::internal},
                          {"build_record", 1, 1, give_build_record, Reach::internal},
                          {"synchronous", 0, 1, synchronous, Reach::internal}};

}  // namespace
}  // namespace gpulab
