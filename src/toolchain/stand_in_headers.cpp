#include "toolchain/stand_in_headers.hpp"

#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/replace.hpp>
#include <regex>

#include "core/error.hpp"
#include "toolchain/cuda_source/includes.hpp"
#include "toolchain/files.hpp"
#include "toolchain/locations.hpp"
#include "toolchain/words.hpp"

namespace gpulab {
namespace {

struct HeaderFamily {
  HeaderFamily(const char* pattern, std::string contents) : names(pattern), text(std::move(contents)) {}

  std::regex names;
  std::string text;  // @ is the header's name
};

std::string include_line(std::string_view header) { return fmt::format("#include <{}>\n", header); }

// So that a using-directive compiles.
std::string namespace_only(std::string_view namespaces) {
  return include_line("cuda_fp16.h") + include_line("cuda_runtime.h") + std::string(namespaces) + "\n";
}

// The types that a program's own headers mention in passing.
std::string handles_only(const std::string& library, std::string_view handles) {
  std::string text = fmt::format(
      "#ifndef GPULAB_{0}\n#define GPULAB_{0}\n#include <cublas_api.h>\n"
      "typedef enum {{ {0}_STATUS_SUCCESS }} {1}Status_t;\n",
      boost::to_upper_copy(library), library);
  for (const std::string& handle : split_at(handles, " "))
    text += fmt::format("typedef struct {0}{1}* {0}{1}_t;\n", library, handle);
  return text + "#endif\n";
}

// Thrust and libcu++ come with the toolkit. With none they declare nothing.
std::string with_toolkit(const std::string& text) {
  return "#pragma GCC system_header\n#if __has_include_next(<thrust/version.h>)\n" + text + "#endif\n";
}

// A prefix counts alone only if users do not give it to headers of their own, as they do in cuda_utils.h.
// What needs a GPU is left undeclared, and missing_features.cpp explains the compiler's error at a use.
const std::vector<HeaderFamily>& header_families() {
  const std::string real =
      "#include <../host_view/begin.h>\n#include_next <@>\n#include <../host_view/end.h>\n";
  const std::string policies = include_line("../thrust_cuda.hpp");
  static const std::vector<HeaderFamily> families = {
      {R"(thrust/system/cuda/.*)", with_toolkit(policies)},
      // Only the outermost of Thrust's headers sees __CUDACC__, and by its end Thrust is complete.
      {R"(thrust/.*)", with_toolkit(real + "#ifdef __CUDACC__\n" + policies + "#endif\n")},
      {R"(cuda/(std/)?(annotated_ptr|barrier|latch|pipeline|ptx|semaphore))",
       namespace_only("namespace cuda {}")},
      {R"(cuda/(std/.*|__.*|\w+)|nv/(target|detail/.*))", with_toolkit(real)},
      {R"(cub/.*)", namespace_only("namespace cub {}")},
      {R"(mma\.h)", namespace_only("namespace nvcuda { namespace wmma {} }")},
      {R"(cooperative_groups/.*)", include_line("cooperative_groups.h")},
      {R"(nccl_device/.*|(crt/)?nvfunctional)", include_line("cuda_runtime.h")},
      {R"(nvtx3/.*|nvToolsExt\w+\.h)", include_line("nvToolsExt.h")},
      {R"(cuda((GL|EGL|VDPAU|Profiler)?(Typedefs)?)\.h)", include_line("../driver_api.h")},
      {R"((cublas[LX]t|nvblas)\.h)", include_line("cublas_api.h")},
      {R"((cufft(Xt|w)|cudalibxt)\.h)", include_line("cufft.h")},
      {R"(curand_(discrete|globals|(log)?normal|mrg|mtgp|philox|poisson|precalc|uniform)\w*\.h)",
       include_line("curand_kernel.h")},
      {R"(cuda_(fp[468]\.h(pp)?|[bf][fp]16\.hpp))", include_line("cuda_bf16.h")},
      {R"(cusparse(_v2|Lt)?\.h)",
       handles_only("cusparse", "Handle MatDescr SpMatDescr DnMatDescr DnVecDescr")},
      {R"(cusolver([A-Z][a-z](_[A-Z_]+)?|_common)\.h)", handles_only("cusolver", "DnHandle SpHandle")},
      {R"(cudnn(_(adv|backend|cnn|graph|ops|version)(_infer|_train)?)?(_v\d+)?\.h)",
       handles_only("cudnn", "Handle TensorDescriptor FilterDescriptor ConvolutionDescriptor")},
      // The parts of the runtime's header, and then the toolkit's other libraries and tools.
      {R"((crt/\w+|sm_\d+_\w+|(builtin|device|vector|(cuda_)?surface|cuda_texture)_types|)"
       R"((common|driver|math|vector|device(_atomic|_double)?|surface(_indirect)?|texture_(fetch|indirect)))"
       R"(_functions|channel_descriptor|device_launch_parameters|host_(config|defines)|cudart_platform|)"
       R"(cuda_((device_runtime|profiler)_api|occupancy|stdint|(e?gl|vdpau)_interop|)"
       R"((awbarrier|pipeline)(_helpers|_primitives)?))\.h(pp)?|)"
       R"((cupti(_\w+)?|nvperf_\w+|generated_(cuda|nvtx)\w*_meta|Open(acc|mp)/[\w-]+|)"
       R"(npp(core|defs|[is](_\w+)?)?|nccl(_device)?|cutensor(Mg|/\w+)?|cufile|fatbinary_section|)"
       R"(nv(jpeg|ml|rtc|vm|sandboxutils\w*|JitLink|Fatbin|PTXCompiler|_decode))\.h)",
       include_line("cuda_runtime.h")}};
  return families;
}

// Empty if it has none. The name becomes a path, so it must stay within a folder.
std::string stand_in_for(const std::string& name) {
  constexpr std::size_t longest_name = 200;
  if (name.size() > longest_name || contains(name, "..") || name.ends_with('/')) return "";
  for (const HeaderFamily& family : header_families()) {
    if (std::regex_match(name, family.names)) return boost::replace_all_copy(family.text, "@", name);
  }
  return "";
}

}  // namespace

std::map<std::string, std::string> stand_ins_for(const std::set<std::string>& names) {
  std::map<std::string, std::string> headers;
  for (const std::string& named : names) {
    const Words meant =
        named.starts_with("gpulab/")
            ? source::included_names(read_file(installation_root() / "include" / named).value_or(""))
            : Words{named};
    for (const std::string& name : meant) {
      if (std::string text = stand_in_for(name); !text.empty()) headers[name] = std::move(text);
    }
  }
  return headers;
}

// GCC has "fatal error: x.h: No such file", and Clang "fatal error: 'x.h' file not found".
std::string missing_stand_in(std::string_view output) {
  constexpr std::string_view opening = "fatal error: ";
  const std::size_t start = output.find(opening);
  if (start == std::string_view::npos) return "";
  const Words words = split_at(output.substr(start + opening.size()), "':\n");
  return words.empty() || stand_in_for(words.front()).empty() ? "" : words.front();
}

}  // namespace gpulab
