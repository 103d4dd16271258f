// Rewrites qualifiers, shared memory and device variables.
#include <set>
#include <utility>

#include "toolchain/rewriter/passes.hpp"

namespace gpulab::rewriter {
namespace {

class Declarations {
 public:
  explicit Declarations(Source& source)
      : source_(source), is_watched_(source.text().find("struct WatchedShared") != std::string_view::npos) {}

  void rewrite(At at) {
    const std::string_view word = source_[at];
    if (word == "__shared__") {
      is_declared(source_, at, "extern") ? bind_dynamic_shared(at) : rewrite_static_shared(at);
    } else if (source_.is_any(at, {"__device__", "__constant__", "__managed__"})) {
      source_.replace(at, is_private_variable(at) ? "static" : "");
    } else if (source_.is_any(at, {"__global__", "__host__"})) {
      source_.replace(at, "");
    } else if (word == "__noinline__" && !source_.is_any(at - 1, {"(", ",", "::", "["})) {
      source_.replace(at, "__attribute__((noinline))");
    }
  }

 private:
  // extern __shared__ T a[], b[];  becomes references to the block's memory.
  void bind_dynamic_shared(At qualifier) {
    const At first = first_specifier(source_, qualifier);
    const At end = source_.find(qualifier, {";"});
    At next = after_name(source_, qualifier);
    if (!dynamic_arrays_.emplace(enclosing_bracket(source_, first), source_[next - 1]).second) {
      for (At at = first; at < end; ++at) source_.replace(at, "");  // a declaration may be repeated
      return;
    }
    source_.replace(source_.find(first, {"extern"}), "static");
    source_.replace(qualifier, "thread_local");
    bind_declarators(next, end, "DynamicShared");
  }

  void rewrite_static_shared(At qualifier) {
    const At end = source_.find(qualifier, {";"});
    bool is_bound = is_watched_;
    // A declarator in parentheses, or a struct that is defined on the spot, stays as it is.
    for (At at = qualifier; at < end; at = source_.find(at, {",", ";"}) + 1) {
      at = after_name(source_, at);
      is_bound &= source_.is_any(at, {"[", ",", ";"}) && source_.is_word(at - 1);
    }
    const bool needs_static = is_bound && !is_declared(source_, qualifier, "static");
    source_.replace(qualifier, needs_static ? "static thread_local" : "thread_local");
    if (is_bound) bind_declarators(after_name(source_, qualifier), end, "WatchedShared");
  }

  // `next` follows the first name.
  void bind_declarators(At next, At end, const std::string& memory) {
    while (next <= end && next < source_.size()) {
      source_.wrap(next - 1, "(&", ")");
      const At separator = source_.find(next, {",", ";"});
      source_.wrap(separator - 1, "", " = ::gpulab::cpu::" + memory + "{}");
      next = after_name(source_, separator + 1);
    }
  }

  // Under nvcc each file has its own device variables, whatever their names, unless they are declared extern.
  bool is_private_variable(At qualifier) {
    const At next = after_name(source_, qualifier);
    if (source_[next] == "(") return false;
    const std::string_view name = source_[next - 1];
    if (is_declared(source_, qualifier, "extern")) external_.insert(name);
    const bool is_first_qualifier = std::exchange(last_name_, next) != next;
    return is_first_qualifier && source_.is_word(next - 1) && next - 1 > qualifier &&
           !external_.contains(name) && !is_declared(source_, qualifier, "static") &&
           !is_declared(source_, qualifier, "__shared__") &&
           source_[first_specifier(source_, qualifier) - 1] != ">" && source_[next - 2] != "::";
  }

  Source& source_;
  bool is_watched_;  // by gpulab.check
  std::set<std::pair<At, std::string_view>> dynamic_arrays_;
  std::set<std::string_view> external_;
  At last_name_ = -1;
};

}  // namespace

void rewrite_declarations(Source& source) {
  Declarations declarations(source);
  for (At at = 0; at < source.size(); ++at) {
    if (source[at].starts_with("__")) declarations.rewrite(at);
  }
}

}  // namespace gpulab::rewriter
