#include "device/cpu/emulation/host_source.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <sstream>
#include <unordered_set>

#include "toolchain/cuda_source/lexer.hpp"

namespace gpulab::embedded {
extern const std::string_view abi_hpp, qualifiers_h, vectors_h, threads_hpp, warps_hpp, atomics_hpp, libm_hpp,
    math_hpp, bit_casts_hpp, intrinsics_hpp;
}

namespace gpulab::emulation {
namespace {

// Parsing declarations is much of a small kernel's compile time, so those that it cannot need are left out.

using Names = std::unordered_set<std::string_view>;

Names names_in(std::string_view text) {
  Names names;
  source::Lexer lexer(text);
  for (std::string_view token; !(token = lexer.next()).empty();) names.insert(token);
  return names;
}

bool is_bit_cast(std::string_view name) {
  return name.starts_with("__") && name.find("_as_") != std::string_view::npos;
}

// Beyond qualifiers, barriers and fences, a name with two leading underscores may be an intrinsic.
bool may_be_intrinsic(std::string_view name) {
  constexpr std::array others = {"__int128", "__syncthreads", "__threadfence", "__builtin_"};
  return name.starts_with("__") && !name.ends_with("__") && !is_bit_cast(name) &&
         std::ranges::none_of(others, [&](const char* start) { return name.starts_with(start); });
}

// Whether math.hpp defines it, as it is or with an f for floats.
bool is_from_math_header(std::string_view name) {
  static constexpr auto defined = std::to_array<std::string_view>(
      {"erfinv",   "erfcinv", "erfcx",      "cyl_bessel_i0", "cyl_bessel_i1", "sinpi",  "cospi",
       "sincospi", "normcdf", "normcdfinv", "rsqrt",         "rcbrt",         "rhypot", "norm3d",
       "rnorm3d",  "norm4d",  "rnorm4d",    "fdivide",       "min",           "max",    "umin",
       "umax",     "llmin",   "llmax",      "ullmin",        "ullmax"});
  return std::ranges::count(defined, name) > 0 ||
         (name.ends_with('f') && std::ranges::count(defined, name.substr(0, name.size() - 1)) > 0);
}

// For a line such as GPULAB_VECTORS(float, float).
bool is_unused_vector(std::string_view line, const Names& names) {
  constexpr std::string_view opening = "GPULAB_VECTORS(";
  if (!line.starts_with(opening)) return false;
  const std::string_view type = line.substr(opening.size(), line.find(',') - opening.size());
  return type != "uint" && std::ranges::none_of(names, [&](std::string_view name) {
           return name.back() >= '1' && name.back() <= '4' && name.substr(0, name.size() - 1).ends_with(type);
         });
}

// Of a line such as GPULAB_UNARY(sqrt) GPULAB_UNARY(cbrt), the part that `names` need. Other lines stay
// whole.
std::string without_unused_functions(const std::string& line, const Names& names) {
  if (!line.starts_with("GPULAB_UNARY(") && !line.starts_with("GPULAB_BINARY(")) return line;
  std::string kept;
  std::istringstream declarations(line);
  for (std::string declaration; declarations >> declaration;) {
    const std::size_t start = declaration.find('(') + 1;
    const std::string name = declaration.substr(start, declaration.size() - start - 1);
    // libm.hpp itself calls fabs.
    if (name == "fabs" || names.contains(name) || names.contains(name + 'f')) kept += declaration + ' ';
  }
  return kept;
}

// The headers in the order in which they include each other, as one text.
std::string headers_for(std::string_view text) {
  using namespace embedded;
  const Names names = names_in(text);
  const bool pastes_names = names.contains("##");
  const bool has_intrinsics = pastes_names || std::ranges::any_of(names, may_be_intrinsic);
  std::vector headers = {abi_hpp, qualifiers_h, vectors_h, threads_hpp, libm_hpp};
  const bool has_math = has_intrinsics || std::ranges::any_of(names, is_from_math_header);
  if (has_math) headers.push_back(math_hpp);
  if (text.find("atomic") != std::string_view::npos) headers.push_back(atomics_hpp);
  if (has_intrinsics || std::ranges::any_of(names, is_bit_cast)) headers.push_back(bit_casts_hpp);
  if (has_intrinsics) headers.insert(headers.end(), {warps_hpp, intrinsics_hpp});
  std::string joined;
  for (const auto header : headers) {
    std::istringstream lines{std::string(header)};
    for (std::string line; std::getline(lines, line);) {
      if (line.starts_with("#include") || line == "#pragma once") continue;
      if (!pastes_names && is_unused_vector(line, names)) continue;
      joined += (has_math ? line : without_unused_functions(line, names)) + '\n';
    }
  }
  return joined;
}

}  // namespace

std::string host_source(const KernelSource& source) {
  return fmt::format(R"({0}#line 1 "kernel.cu"
{1}
extern "C" __attribute__((visibility("default"), externally_visible, flatten))
void {2}(gpulab::cpu::Block* gpulab_block, void* const* gpulab_arguments) {{
  gpulab::cpu::Unpack<decltype({3}), {3}>::run(gpulab_block, gpulab_arguments);
}}
)",
                     headers_for(source.text), source.text, entry_symbol, source.entry);
}

std::vector<std::string> host_flags(std::string_view compiler_name) {
  std::vector<std::string> flags = {
      "-x", "c++", "-std=c++17", "-O2", "-pipe", "-nostdlib", "-shared", "-fPIC", "-w",
      // Kernels share names, and must not share their __shared__ arrays.
      "-fvisibility=hidden",
      // Compiles the kernel once, inside the loop over threads.
      "-fwhole-program",
      // GCC 12 drops the rounding in double(float(x)) when it packs neighbouring statements.
      "-fno-tree-slp-vectorize",
      // What a GPU does: no fused products unless asked, no errno, wrapping integers, free reinterpretation.
      "-ffp-contract=off", "-fno-math-errno", "-fwrapv", "-fno-strict-aliasing", "-fno-exceptions",
      "-fno-threadsafe-statics"};
  if (compiler_name.find("g++") == std::string_view::npos ||
      compiler_name.find("clang") != std::string_view::npos)
    return flags;
  // A kernel is one flat loop, which inlining and keeping its values in registers make fast. GCC's other
  // passes would take a third of the compile, and gain next to nothing.
  flags.emplace_back("-O1");
  std::istringstream unwanted(
      "branch-count-reg combine-stack-adjustments compare-elim cprop-registers dce dse "
      "forward-propagate if-conversion2 ipa-modref ipa-pure-const ipa-reference ivopts lifetime-dse "
      "move-loop-invariants shrink-wrap split-wide-types ssa-backprop thread-jumps tree-bit-ccp "
      "tree-builtin-call-dce tree-copy-prop tree-dominator-opts tree-phiprop tree-pta tree-reassoc "
      "tree-scev-cprop "
      "tree-sink tree-slsr");
  for (std::string pass; unwanted >> pass;) flags.push_back("-fno-" + pass);
  flags.emplace_back("-fira-region=one");
  return flags;
}

}  // namespace gpulab::emulation
