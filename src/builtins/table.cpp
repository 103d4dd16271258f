#include "builtins/table.hpp"

#include <algorithm>
#include <cstdlib>
#include <set>

#include "builtins/arguments.hpp"
#include "builtins/realness.hpp"
#include "builtins/synchronous.hpp"
#include "core/host.hpp"
#include "device/debugging.hpp"
#include "trace/counters.hpp"
#include "trace/origin.hpp"
#include "trace/watch.hpp"

namespace gpulab {
namespace {

FunctionTable& table() {
  static FunctionTable functions;
  return functions;
}

FunctionTable& sparse_table() {
  static FunctionTable functions;
  return functions;
}

const Function& for_sparse_arguments(std::string_view name) {
  const auto found = sparse_table().find(name);
  if (found == sparse_table().end()) decline("a sparse matrix");
  return found->second;
}

// On the host, even a call that changes nothing makes complex(x) real again.
void forget_complexity(Call& call) {
  for (Value& result : call.results) {
    auto* array = std::get_if<Array>(&result);
    if (array != nullptr && array->stays_complex()) *array = array->reshaped(array->shape());
  }
}

}  // namespace

SmallVector<Value, 2> Function::operator()(std::span<const Value> arguments, int outputs) const {
  SmallVector<Value, 2> results;  // every path returns it, so that it is never moved
  const std::size_t operands = std::min(text_operands, arguments.size());
  if (std::ranges::any_of(arguments.first(operands), is_text)) {
    std::vector<Value> numeric(arguments.begin(), arguments.end());
    std::ranges::transform(arguments.first(operands), numeric.begin(), with_codes);
    results = (*this)(numeric, outputs);
    return results;
  }
  if (std::ranges::any_of(arguments, is_sparse) && &for_sparse_arguments(name) != this) {
    results = for_sparse_arguments(name)(arguments, outputs);
    return results;
  }
  if (arguments.size() < min_arguments || arguments.size() > max_arguments) {
    const bool few = arguments.size() < min_arguments;
    fail("call:argumentCount", "{}: takes at {} {} argument(s), got {}", name, few ? "least" : "most",
         few ? min_arguments : max_arguments, arguments.size());
  }
  if (outputs > max_outputs) {
    fail("call:outputCount", "{}: gives at most {} output(s), not {}", name, max_outputs, outputs);
  }
  Call call{name, arguments, std::max(outputs, 1), results};
  const trace::CallScope scope(name);
  try {
    body(call);
  } catch (const Error&) {
    // What refuses complex values takes those that act as real.
    const auto real = scope.is_outermost() && !is_device_lost() ? narrowed(arguments) : std::nullopt;
    if (!real) throw;
    results.clear();
    Call narrow = call.with(*real);
    body(narrow);
  }
  if (scope.is_outermost() && reach != Reach::internal && !makes_complex) forget_complexity(call);
  if (trace::is_synchronous && scope.is_outermost())
    wait_for_results({call.results.data(), call.results.size()});
  return results;
}

const FunctionTable& function_table() { return table(); }

const Function& function_named(std::string_view name) {
  const auto found = table().find(name);
  if (found == table().end()) fail("call:unknownFunction", "gpulab has no function named '{}'", name);
  return found->second;
}

Family::Family(std::span<const Function> functions) {
  for (const Function& function : functions) table().emplace(function.name, function);
}

const FunctionTable& sparse_function_table() { return sparse_table(); }

SparseFamily::SparseFamily(std::span<const Function> functions) {
  for (const Function& function : functions) sparse_table().emplace(function.name, function);
}

void note_fallback(std::string_view name, std::string_view form) {
  // The user knows a library's function by its own name, and not by those of its parts.
  const SourceLine line = host().current_line();
  const std::string& library = line.method.empty() ? line.library : line.method;
  const std::string_view called = library.empty() ? name : library;
  const std::string part = called == name ? "" : fmt::format(" in its call of {}", name);
  const std::string problem =
      fmt::format("{}: no device code{}{}{}", called, form.empty() ? "" : " for ", form, part);
  const char* strict = std::getenv("GPULAB_STRICT");
  if (strict != nullptr && std::string_view(strict) == "1") {
    fail("fallback:strict", "{}, and GPULAB_STRICT=1 forbids running it on the host. Use gather first",
         problem);
  }
  ++counters().fallbacks;
  const trace::Span span(trace::Work::fallback, name);
  static std::set<std::string, std::less<>> warned;
  if (warned.emplace(called).second) {
    host().warn("fallback:host", problem + "; its data is copied to the host and back");
  }
}

}  // namespace gpulab
