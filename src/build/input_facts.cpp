#include "build/input_facts.hpp"

#include <algorithm>
#include <array>

#include "build/arguments.hpp"
#include "build/libraries.hpp"
#include "core/error.hpp"
#include "toolchain/cuda_source/includes.hpp"
#include "toolchain/files.hpp"
#include "toolchain/words.hpp"

namespace gpulab::build {
namespace {

namespace fs = std::filesystem;

// Keeps a build with nothing to do quick.
constexpr std::uintmax_t most_library_bytes_read = 32 << 20;

std::optional<fs::path> find_header(const std::string& name, const fs::path& includer,
                                    const Options& options) {
  std::vector<fs::path> folders = options.flags.include_folders;
  std::erase_if(folders, is_toolkit_include_folder);
  folders.insert(folders.begin(), includer.parent_path());
  std::error_code ignored;
  for (const fs::path& folder : folders) {
    if (fs::is_regular_file(folder / name, ignored)) return fs::canonical(folder / name);
  }
  return std::nullopt;
}

bool speaks_of_a_device(std::string_view contents) {
  return std::ranges::any_of(std::array{"cuda", "CUDA", "mxGPU", "gpulab/"},
                             [&](const char* word) { return contains(contents, word); });
}

void examine_source(const fs::path& source, const Options& options, InputFacts& facts) {
  FileSet& headers = facts.headers[source];
  for (std::vector<fs::path> pending = {source}; !pending.empty();) {
    const fs::path file = pending.back();
    pending.pop_back();
    const std::string text =
        file == source ? read_text(file, "source") : from_file_encoding(read_file(file).value_or(""));
    facts.is_plain &= !speaks_of_a_device(text);
    if (file == source && has_gpu_code(text)) {
      facts.built_for_gpu = source;
      facts.libraries.merge(libraries_called_by(text));
    }
    for (const std::string& name : source::included_names(text)) {
      const auto header = find_header(name, file, options);
      // A blas.h of the user's own does not tell how wide its integers are.
      if (!header || (name != "blas.h" && name != "lapack.h"))
        facts.libraries.merge(libraries_behind_header(name));
      // A project may bring its own copy of these.
      if (!header || name.starts_with("thrust/") || name.starts_with("cub/"))
        facts.other_headers.insert(name);
      if (header && headers.insert(*header).second) pending.push_back(*header);
    }
  }
}

void examine_compiled(const fs::path& file, InputFacts& facts) {
  const bool is_shared = input_kind(file) == InputKind::shared_library;
  std::error_code absent;
  if (is_shared && fs::file_size(file, absent) > most_library_bytes_read) return;
  const std::string contents = read_file(file).value_or("");
  facts.is_plain &= !speaks_of_a_device(contents);
  if (has_gpu_code(contents)) facts.built_for_gpu = file;
  if (has_cpu_device_code(contents)) facts.built_for_cpu = file;
  facts.complex_apis[file] = complex_apis_in(contents);
  if (!is_shared) facts.libraries.merge(libraries_called_by(contents));
}

}  // namespace

InputFacts examine_inputs(const Options& options) {
  InputFacts facts;
  for (const Input& input : options.inputs) {
    if (input.is_source()) {
      examine_source(input.file, options, facts);
    } else if (fs::is_regular_file(input.file)) {
      examine_compiled(input.file, facts);
    } else {
      fail(input.kind == InputKind::object ? "build:missingSource" : "build:missingLibrary",
           "{} does not exist. Build it first, or give its path from {}", input.file.string(),
           fs::current_path().string());
    }
  }
  for (const fs::path& file : library_candidates(options)) examine_compiled(file, facts);
  facts.is_plain &= std::ranges::count(options.inputs, InputKind::cuda, &Input::kind) == 0 &&
                    std::ranges::none_of(facts.libraries, is_nvidia_library);
  return facts;
}

bool has_gpu_code(std::string_view contents) { return contains(contents, ".nvFatBinSegment"); }

bool has_cpu_device_code(std::string_view contents) { return contains(contents, "gpulab_cpu"); }

FileSet library_candidates(const Options& options) {
  FileSet files;
  for (const std::string& flag : options.flags.link) {
    if (!flag.starts_with("-L")) continue;
    const fs::path folder = flag.substr(2);
    for (const std::string& library : options.flags.link) {
      if (library.starts_with("-l:")) {
        files.insert(folder / library.substr(3));
      } else if (library.starts_with("-l") && library != "-lgpulab" &&
                 !is_nvidia_library(library.substr(2))) {
        const std::string name = library.substr(2);
        if (options.flags.platform == Platform::windows) {
          files.insert({folder / (name + ".lib"), folder / ("lib" + name + ".lib")});
        } else {
          files.insert({folder / ("lib" + name + ".so"), folder / ("lib" + name + ".a")});
        }
      }
    }
  }
  return files;
}

}  // namespace gpulab::build
