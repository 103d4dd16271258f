#include "build/failures.hpp"

#include <algorithm>
#include <array>
#include <boost/algorithm/string/replace.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <span>

#include "build/tool_output.hpp"
#include "core/error.hpp"
#include "toolchain/missing_features.hpp"
#include "toolchain/process.hpp"

namespace gpulab::build {
namespace {

constexpr std::size_t most_lines_shown = 150;

struct Advice {
  std::string_view symptom;
  std::string_view also;  // on the same line
  std::string_view text;
};

constexpr std::string_view texture_advice =
    "CUDA 12 removed texture references (texture<...>, cudaBindTexture), and gpulab rewrites them only on "
    "Linux. Use texture objects: make a cudaTextureObject_t with cudaCreateTextureObject, and pass it to "
    "the kernel.";
constexpr std::string_view warp_advice =
    "__shfl, __ballot, __any and __all were removed for sm_70 and later. Use the forms that end in _sync, "
    "whose first argument is a mask of lanes.";

constexpr std::array removed_features = {
    Advice{"texture is not a template", "", texture_advice},
    Advice{"surface is not a template", "", texture_advice},
    Advice{"textureReference", "error", texture_advice},
    Advice{"indTexture", "error", texture_advice},
    Advice{"identifier \"__shfl", "is undefined", warp_advice},
    Advice{"identifier \"__ballot\"", "is undefined", warp_advice},
    Advice{"identifier \"__any\"", "is undefined", warp_advice},
    Advice{"identifier \"__all\"", "is undefined", warp_advice},
    Advice{"without '.sync' is not supported", "", warp_advice},
    Advice{"cudaDeviceProp", "has no member",
           "CUDA 13 removed some fields of cudaDeviceProp, such as clockRate. cudaDeviceGetAttribute gives "
           "them."},
};

// MATLAB's, which a source cannot have by naming a folder.
constexpr std::array unsupplied_headers = {"engine.h",   "mat.h",        "MatlabEngine.hpp", "fintrf.h",
                                           "simstruc.h", "mclmcr.h",     "mclmcrrt.h",       "mclcppclass.h",
                                           "rtwtypes.h", "mwmathutil.h", "emlrt.h",          "cg_sfun.h"};

constexpr std::string_view header_advice = "Name the folder that holds the header with -I.";
constexpr std::string_view gateway_advice =
    "A MEX file has one mexFunction. Build each with a call of its own.";
constexpr std::string_view undefined_advice =
    "Add the source, object or library (-L, -l) that defines it. A function shared between C, C++ and CUDA "
    "must be declared the same way in each, extern \"C\" included.";

constexpr std::array advice = {
    Advice{"cannot execute", "", "The compiler is missing a part. Install g++ and binutils, and check PATH."},
    Advice{"fatal error", "No such file", header_advice},
    Advice{"recompile with -fPIC", "",
           "Compile your own objects with the flags that 'gpulab build --cflags' prints."},
    Advice{"multiple definition of", "mexFunction", gateway_advice},
    Advice{"undefined reference to", "", undefined_advice},
    // Visual C++ speaks the user's language, so only its codes can be relied on.
    Advice{"error C1083", "", header_advice},
    Advice{"error LNK2005", "mexFunction", gateway_advice},
    Advice{"error LNK2038", "RuntimeLibrary",
           "All objects must use one C library. Compile your own with /MD, or build with COMPFLAGS=/MT."},
    Advice{"error LNK2019", "", undefined_advice},
    Advice{"error LNK2001", "", undefined_advice},
    Advice{"ptxas", "non-ASCII", "With -G or -lineinfo, ptxas needs the names of sources to be plain ASCII."},
    Advice{"Undefined reference to", "", "Add the .cu file that defines this device function or variable."},
};

std::string_view advice_for(std::string_view output, std::span<const Advice> known) {
  const auto found = std::ranges::find_if(
      known, [&](const Advice& entry) { return !line_with(output, entry.symptom, entry.also).empty(); });
  return found == known.end() ? "" : found->text;
}

void refuse_unsupplied_header(std::string_view output) {
  for (const char* header : unsupplied_headers) {
    const std::string line = line_with(output, fmt::format("error: {}: No such file", header));
    if (line.empty()) continue;
    fail("build:missingHeader",
         "{}\n{} is one of MATLAB's headers that gpulab does not supply. Build this file for MATLAB, or do "
         "without that interface",
         line, header);
  }
}

// LNK2019 also names the function that wanted the symbol, so it does not count.
bool lacks_gateway(std::string_view output) {
  return !line_with(output, "undefined reference to", "mexFunction").empty() ||
         !line_with(output, "error LNK2001", "mexFunction").empty();
}

// The first error is the one that matters.
std::string beginning(std::string_view output) {
  std::size_t end = 0;
  for (std::size_t lines = 0; lines < most_lines_shown && end != std::string_view::npos; ++lines) {
    end = output.find('\n', end + 1);
  }
  const std::string shown = boost::trim_right_copy(std::string(output.substr(0, end)));
  return end == std::string_view::npos ? shown : shown + "\n...";
}

// What follows a refusal says nothing more.
std::string refusal_in(std::string_view output) {
  const std::size_t refusal = output.find("the CPU device cannot run");
  std::string text = beginning(output.substr(0, output.find('\n', refusal)));
  boost::replace_first(text, "gpulab: ", "");
  return text;
}

}  // namespace

bool uses_removed_features(std::string_view output) {
  return contains(output, "error") && !advice_for(output, removed_features).empty();
}

void explain_failure(const Step& step, const ProcessResult& result, Target target) {
  const std::string subject = step.subject.string();
  const std::string& output = result.output;
  if (step.kind == StepKind::translate || contains(output, "the CPU device cannot run") ||
      contains(output, "gpulab cannot rewrite")) {
    fail("build:unsupported", "{}", refusal_in(output));
  }
  if (const std::string missing = explain_missing_feature(output);
      target == Target::cpu && !missing.empty()) {
    fail("build:unsupported", "{}\n{}", missing, beginning(output));
  }
  refuse_unsupplied_header(output);
  if (const std::string line = line_with(output, "cannot find -l"); !line.empty()) {
    const std::string name = split_at(line.substr(line.find("cannot find -l") + 14), ": ").front();
    fail("build:missingLibrary",
         "cannot find the library -l{0} (lib{0}.so or lib{0}.a) for {1}. Name its folder with -L, or install "
         "it",
         name, subject);
  }
  for (const char* code : {"error LNK1181", "error LNK1104"}) {
    if (const std::string line = line_with(output, code, ".lib"); !line.empty()) {
      fail("build:missingLibrary", "{} lacks a library:\n{}\nName its folder with -L, or install it", subject,
           line);
    }
  }
  if (contains(output, needs_runtime_mark) || !line_with(output, "error LNK", "mxGPU").empty()) {
    fail("build:needsRuntime",
         "{} uses gpuArrays, through mxGPU or the SDK, and gpulab has none on Windows. Pass it ordinary "
         "arrays and copy them with cudaMemcpy, or build it on Linux or in WSL",
         subject);
  }
  if (lacks_gateway(output)) {
    fail("build:noGateway",
         "no source of {} defines mexFunction. Add the file that has\n"
         "  void mexFunction(int nlhs, mxArray *plhs[], int nrhs, const mxArray *prhs[])\n"
         "or use -c for objects, or -shared for a library",
         subject);
  }
  std::string message = output.empty()
                            ? fmt::format("{} ended with status {}", step.command[0], result.status)
                            : beginning(output);
  std::string_view found = advice_for(output, advice);
  if (found.empty() && this_platform == Platform::windows) found = advice_for(output, removed_features);
  if (!found.empty()) message += fmt::format("\n{}", found);
  const char* device = target == Target::cpu ? " for the CPU device" : "";
  if (step.kind == StepKind::link) fail("build:link", "{} does not link{}:\n{}", subject, device, message);
  fail("build:compile", "{} does not compile{}:\n{}", subject, device, message);
}

}  // namespace gpulab::build
