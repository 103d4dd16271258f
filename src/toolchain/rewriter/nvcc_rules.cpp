// Refuses what nvcc refuses and a host compiler would take. Whatever is in doubt passes.
#include <fmt/core.h>

#include <algorithm>
#include <fstream>
#include <sstream>

#include "core/error.hpp"
#include "toolchain/cuda_source/line_markers.hpp"
#include "toolchain/rewriter/names.hpp"
#include "toolchain/rewriter/passes.hpp"

namespace gpulab::rewriter {
namespace {

class NvccRules {
 public:
  explicit NvccRules(const Source& source) : source_(source), names_(source) {}

  // Like nvcc, this passes over a template or an inline device function that nothing uses.
  void enforce() {
    for (const Definition& function : names_.definitions()) {
      if (function.meaning == Meaning::kernel) check_result_type(function);
      const auto [entry, is_first] = only_definition_.try_emplace(function.name, &function);
      if (!is_first) entry->second = nullptr;
      if (!function.is_template && !(function.is_inline && meaning_of(function) == Meaning::device_function))
        reach(&function);
    }
    for (std::size_t next = 0; next < used_.size(); ++next) check_body(*used_[next]);
  }

 private:
  void reject(At at, const std::string& problem) const {
    if (users_files_mention("GPULAB_CPU_DEVICE")) return;  // nvcc may never see this code
    fail("build:compile", "{}: {}. nvcc refuses this, so gpulab does too", location(source_, at), problem);
  }

  // An earlier declaration may have given it a qualifier.
  Meaning meaning_of(const Definition& function) const {
    return function.meaning == Meaning::host_function ? names_.meaning(function.name, false)
                                                      : function.meaning;
  }

  void reach(const Definition* function) {
    if (function != nullptr && meaning_of(*function) != Meaning::unknown && reached_.insert(function).second)
      used_.push_back(function);
  }

  void check_result_type(const Definition& kernel) const {
    const At last = kernel.parameters - 2;
    const At type = source_[last] == "__global__" ? last - 1 : last;
    if (source_[type] == "*" || is_arithmetic_type(source_, type))
      reject(type,
             fmt::format("the kernel {} must return void. Write its result through a pointer", kernel.name));
  }

  // The last token of what begins at `at` and may never be evaluated or compiled; otherwise `at`.
  At end_of_doubtful(const Definition& function, At at) const {
    if (source_[at] == "if" && source_[at + 1] == "constexpr") return function.close;
    if (source_.is_any(at, {"decltype", "__typeof__", "typeof", "noexcept", "alignof", "__alignof__",
                            "typeid", "static_assert", "sizeof"}) &&
        source_[at + 1] == "(")
      return source_.partner(at + 1);
    const bool is_conditional =
        source_[at] == "?" || (source_.is_any(at, {"&", "|"}) && source_[at + 1] == source_[at]);
    const bool is_discarded = source_[at] == "void" && source_[at + 1] == ")";
    if (is_conditional || is_discarded || source_[at] == "sizeof")
      return source_.find(at + (is_discarded ? 2 : 1), {";"}) - 1;
    return end_of_nested(source_, at);
  }

  void check_body(const Definition& function) {
    const bool is_device_code = meaning_of(function) != Meaning::host_function;
    for (At at = function.open + 1; at < function.close; ++at) {
      if (const At end = end_of_doubtful(function, at); end > at) {
        at = end;
      } else if (source_.is_word(at)) {
        is_device_code ? check_device_statement(function, at) : check_host_statement(at);
        check_name(function, at, is_device_code);
      }
    }
  }

  void check_host_statement(At at) const {
    if (source_[at] == "__shared__" && !is_declared(source_, at, "extern") && !may_differ_for_host())
      reject(at, "host code cannot declare a __shared__ variable");
  }

  void check_device_statement(const Definition& function, At at) const {
    if (source_.is_any(at, {"throw", "try"})) reject(at, "device code cannot use exceptions");
    if (source_[at] == "__shared__" && source_[source_.find(at, {"=", ";"})] == "=")
      reject(
          at,
          "a __shared__ variable cannot have an initial value. Let one thread set it, then __syncthreads()");
    if (!is_arithmetic_type(source_, at - 1) || is_arithmetic_type(source_, at)) return;
    for (At open = at + 1; source_[open] == "["; open = source_.partner(open) + 1) {
      if (varies(function, open))
        reject(at, fmt::format("the size of the array {} must be a constant in device code", source_[at]));
    }
  }

  // Whether the bound that opens at `open` is reckoned from a parameter or from the launch's shape.
  bool varies(const Definition& function, At open) const {
    bool has_variable = false;
    for (At at = open + 1; at < source_.partner(open); ++at) {
      if (source_.is_any(at, {"sizeof", "?"}) || (source_.is_word(at) && source_[at + 1] == "("))
        return false;
      if (source_.is_any(at - 1, {".", "->", "::"})) continue;
      has_variable |= source_.is_any(at, {"blockDim", "gridDim"});
      for (At name = function.parameters; name < source_.partner(function.parameters); ++name) {
        has_variable |= source_[name] == source_[at] && is_arithmetic_type(source_, name - 1) &&
                        source_.is_word(name) && source_.is_any(name + 1, {",", ")"});
      }
    }
    return has_variable;
  }

  void check_name(const Definition& function, At at, bool is_device_code) {
    const std::string_view name = source_[at];
    const bool is_selected = source_.is_any(at - 1, {".", "->"});
    const Meaning meaning =
        names_.meaning(name, is_selected || function.is_member || source_[at - 1] == "::");
    if (meaning == Meaning::unknown || source_[at + 1] == "::" || source_[at + 1] == ":") return;
    const bool is_launched =
        opens_launch(source_, at + 1) || opens_launch(source_, past_angles(source_, at + 1));
    const bool is_called = !is_launched && source_[past_angles(source_, at + 1)] == "(";

    std::string problem;
    if (meaning == Meaning::kernel && is_called) {
      problem = fmt::format("the kernel {0} needs a launch, as in {0}<<<grid, block>>>(...)", name);
    } else if (is_launched && (meaning == Meaning::host_function || meaning == Meaning::device_function)) {
      problem = fmt::format("{} is launched, but is not declared __global__", name);
    } else if (is_device_code && meaning == Meaning::host_function && is_called) {
      problem = fmt::format("device code calls the host function {}, which is not declared __device__", name);
    } else if (is_device_code && !is_selected && uses_host_memory(at, meaning)) {
      problem = fmt::format(
          "device code uses the host variable {}. Pass it as an argument, or declare it __constant__ or "
          "__device__",
          name);
    } else if (!is_device_code && meaning == Meaning::device_function && is_called &&
               !may_differ_for_host()) {
      problem =
          fmt::format("host code calls the __device__ function {}. Declare it __host__ __device__", name);
    }
    const auto callee = only_definition_.find(name);
    const bool is_reached = callee != only_definition_.end() && !reached_.contains(callee->second) &&
                            is_device_code == (meaning == Meaning::device_function);
    if ((problem.empty() && !is_reached) || names_.may_be_local(function, name)) return;
    problem.empty() ? reach(callee->second) : reject(at, problem);
  }

  bool uses_host_memory(At at, Meaning meaning) const {
    const bool reads_member = source_.is_any(at + 1, {".", "->"}) && !source_.is_any(at + 3, {"(", "<"});
    return meaning == Meaning::host_variable || (meaning == Meaning::host_object && reads_member);
  }

  // nvcc reads host code with __CUDA_ARCH__ undefined, and here it is defined throughout.
  bool may_differ_for_host() const { return users_files_mention("__CUDA_ARCH__"); }

  bool users_files_mention(std::string_view macro) const {
    return std::ranges::any_of(names_.users_files(), [&](const std::string& file) {
      std::ostringstream text;
      if (file.find("include/gpulab/") == std::string::npos) text << std::ifstream(file).rdbuf();
      return text.view().find(macro) != std::string_view::npos;
    });
  }

  const Source& source_;
  Names names_;
  std::unordered_map<std::string_view, const Definition*> only_definition_;  // null for an overloaded name
  std::unordered_set<const Definition*> reached_;
  std::vector<const Definition*> used_;
};

}  // namespace

void enforce_nvcc_rules(const Source& source) { NvccRules(source).enforce(); }

}  // namespace gpulab::rewriter
