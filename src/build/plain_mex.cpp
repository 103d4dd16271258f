// Decides which calls of plain mex go to mexcuda. What Octave's mkoctfile builds rightly stays with it.
#include <algorithm>
#include <boost/algorithm/string/erase.hpp>

#include "build/arguments.hpp"
#include "build/build.hpp"
#include "build/input_facts.hpp"
#include "build/libraries.hpp"
#include "build/options_file.hpp"
#include "build/variables.hpp"
#include "core/error.hpp"
#include "toolchain/command_line.hpp"
#include "toolchain/cuda_source/includes.hpp"
#include "toolchain/cuda_source/lexer.hpp"
#include "toolchain/files.hpp"
#include "toolchain/locations.hpp"
#include "toolchain/words.hpp"

namespace gpulab::build {
namespace {

namespace fs = std::filesystem;

bool is_one_of(std::string_view word, std::string_view list) {
  return std::ranges::count(split_at(list, " "), word) > 0;
}

bool has_any_of(std::string_view text, std::string_view list) {
  return std::ranges::any_of(split_at(list, " "),
                             [&](const std::string& part) { return contains(text, part); });
}

bool is_input_for_mexcuda(const std::string& file) {
  if (!input_kind(file)) return false;
  if (!is_one_of(fs::path(file).extension().string(), ".c .cc .cpp .CPP .cxx .c++ .C .o .obj .a"))
    return true;
  const std::optional<std::string> contents = read_file(file);
  if (!contents) return native_path(file) != file;
  // mkoctfile gives a name to two shells. An object of mexcuda's has MATLAB's types, and may need the shim.
  return file.find_first_of("\\\"'`$&;()<>|") != std::string::npos || has_gpu_code(*contents) ||
         has_cpu_device_code(*contents) || has_any_of(*contents, "mxGPU gpulab_api_R20");
}

bool is_output_for_mexcuda(const fs::path& file) {
  const std::string extension = file.extension().string();
  std::error_code ignored;
  return contains(file.string(), "\\") || (extension.starts_with(".mex") && extension != ".mex") ||
         (file.has_parent_path() && !has_any_of(file.string(), "~ $") &&
          !is_directory(file.parent_path(), ignored));
}

bool is_option_for_mexcuda(const std::string& word) {
  if (word.starts_with("-l")) {
    const std::string name = word.substr(word.starts_with("-llib") ? 5 : 2);
    return name.empty() || name.starts_with("mw") || is_one_of(name, "gpu ut mx mex mat MatlabDataArray") ||
           nvcc_option_length(word) > 0;
  }
  if (word.starts_with("-I") || word.starts_with("-L")) {
    std::string folder = word.substr(2);
    boost::erase_all(folder, "\\ ");  // how a script for Octave hides a space from the shell
    return folder.empty() || contains(folder, "\\");
  }
  return is_one_of(word, "-outdir -cxx -f -shared -ptx -dynamic --cflags -D -U -Xlinker") ||
         word.starts_with("-setup") || word.starts_with("--target") || nvcc_option_length(word) > 0;
}

// Whether mkoctfile would refuse this word, or take it for something else.
bool is_misread(const Words& words, std::size_t at) {
  const std::string& word = words[at];
  const std::string before = at == 0 ? "" : words[at - 1];
  if (is_one_of(before, "-o -output --output")) return is_output_for_mexcuda(word);
  if (word.starts_with('-')) return is_option_for_mexcuda(word);
  // To mkoctfile, any word but the last is the value of an option before it that it does not know.
  const bool is_swallowed =
      at + 1 < words.size() && input_kind(word) &&
      (before.starts_with("-U") || before.starts_with("-std=") || is_one_of(before, "-w -fopenmp -fPIC"));
  return is_swallowed || Variables::is_assignment(word) || is_input_for_mexcuda(word);
}

// C++ gives such a function another name, which Octave does not find.
bool has_gateway_without_const(std::string_view text) {
  source::Lexer lexer(text);
  for (std::string_view token; !(token = lexer.next()).empty();) {
    if (token != "mexFunction") continue;
    std::string head;
    while (!(token = lexer.next()).empty() && token != ")" && token != ";" && token != "{") head += token;
    if (std::ranges::count(head, ',') == 3 && contains(head, "mxArray") && !contains(head, "const"))
      return true;
  }
  return false;
}

// Whether the text of a source needs a header or a function that gpulab supplies and Octave does not.
bool needs_supplied_names(const std::string& text, const FileSet& own_headers, const Options& options) {
  const bool has_toolkit = std::ranges::any_of(options.flags.include_folders, is_toolkit_include_folder);
  const auto is_supplied = [&](const fs::path& name) {
    const auto is_own = [&](const fs::path& own) { return own.filename() == name.filename(); };
    if (name == "mex.h" || std::ranges::any_of(own_headers, is_own)) return false;
    const bool is_nvidias = name.string().starts_with("cuda_runtime") ||
                            std::ranges::any_of(libraries_behind_header(name.string()), is_nvidia_library);
    std::error_code ignored;
    return (is_nvidias && !has_toolkit) || name == "gpu/mxGPUArray.h" ||
           (name.is_relative() && exists(installation_root() / "include/gpulab/octave" / name, ignored));
  };
  return std::ranges::any_of(source::included_names(text), is_supplied) ||
         has_any_of(text,
                    "utIsInterrupt utSetInterrupt mxCreateSharedDataCopy mxMakeArray "
                    "etPropertyShared mxArrayToUTF8String mxIsFromGlobalWS mxIsObject mxIsOpaque NChars( "
                    "mxOBJECT_CLASS mxOPAQUE_CLASS mxINDEX_CLASS") ||
         (options.interleaved_complex && has_any_of(text, "mxCOMPLEX mxGetComplex"));
}

// mkoctfile can read this line. It keeps a project that has been ported to Octave, which may rely on its
// ways.
bool is_written_for_matlab(const Words& words) {
  const auto has_word = [&](std::string_view list) {
    return std::ranges::any_of(words, [&](const std::string& word) { return is_one_of(word, list); });
  };
  // The system's blas.h and lapack.h have other integers than MATLAB's.
  if (has_word("-lblas -llapack -lopenblas") || contains(shell_text(words), "OCTAVE")) return false;
  const Options options = parse_options(words);
  bool is_needed = has_word("-largeArrayDims -silent");
  const InputFacts facts = examine_inputs(options);
  for (const auto& [source, headers] : facts.headers) {
    FileSet files = headers;
    files.insert(source);
    for (const fs::path& file : files) {
      const std::string text = read_file(file).value_or("");
      if (has_any_of(text, "OCTAVE <octave/")) return false;
      is_needed =
          is_needed || needs_supplied_names(text, headers, options) || has_gateway_without_const(text);
    }
  }
  return is_needed;
}

}  // namespace

bool needs_mexcuda(const Words& arguments) {
  try {
    if (default_options_file() || expand_arguments(arguments) != arguments) return true;
  } catch (const Error&) {
    return true;  // mexcuda reports it, as an error or as a status
  }
  for (std::size_t at = 0; at < arguments.size(); ++at) {
    if (is_misread(arguments, at)) return true;
  }
  try {
    return is_written_for_matlab(arguments);
  } catch (const Error&) {
    return false;  // the line has what only mkoctfile takes, such as Fortran
  }
}

}  // namespace gpulab::build
