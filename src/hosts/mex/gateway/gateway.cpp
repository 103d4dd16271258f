// The runtime's side of the MEX gateway: runs a call by name, and turns what is thrown into a result.
#include <algorithm>
#include <array>

#include "../../host_functions.hpp"
#include "builtins/realness.hpp"
#include "builtins/table.hpp"
#include "common/boundary.hpp"
#include "common/display.hpp"
#include "common/static_functions.hpp"
#include "mx_compiled.hpp"
#include "mx_libraries.hpp"
#include "mx_values.hpp"
#include "objects.hpp"
#include "trace/host_time.hpp"

namespace gpulab::gateway {
namespace {

constexpr std::string_view library_prefix = "ffi.";
constexpr std::string_view static_prefix = "static.";

// The table's functions that stand for syntax.
constexpr std::array<std::string_view, 3> indexing = {"index", "assign", "remove"};

// The names of the class's methods by kind, from which gpulab_setup writes them.
void method_names(Call& call) {
  std::string device;
  std::string constructors;
  for (const auto& [name, function] : function_table()) {
    if (function.reach == Reach::internal) continue;
    std::string& kind = function.reach == Reach::constructor ? constructors : device;
    kind += fmt::format("{} ", name);
  }
  std::string statics;
  for (const auto& [name, function] : hosts::static_functions()) statics += fmt::format("{} ", name);
  call.give(
      Record{{"device", device},
             {"statics", statics},
             {"constructors", constructors},
             {"fallbacks", fmt::format("{} {} {} {}", hosts::built_in_fallbacks, hosts::iterating_fallbacks,
                                       hosts::class_asking_fallbacks, hosts::matlab_fallbacks)},
             {"consumers", fmt::format("{} {}", hosts::host_consumers, hosts::matlab_consumers)}});
}

const std::string& text_in(const Call& call, std::size_t index) {
  if (const auto* text = std::get_if<std::string>(&call[index])) return *text;
  decline(describe(call[index]));
}

void count_fallback(Call& call) { note_fallback(text_in(call, 0), text_in(call, 1)); }
void ask_sparse(Call& call) { call.give(truth(is_sparse(call[0]))); }
void release(Call& call) { std::ranges::for_each(numbers_of(call[0]), release_object); }

void display_kernel(Call& call) {
  const auto kernel = kernel_in(call[0]);
  if (!kernel) decline(describe(call[0]));
  call.give(hosts::display_of(*kernel));
}

const Family gateway_family{
    {"kernel_display", 1, 1, display_kernel, Reach::internal},
    {"method_names", 0, 0, method_names, Reach::internal},
    {"note_fallback", 2, 2, count_fallback, Reach::internal},
    {"is_sparse", 1, 1, ask_sparse, Reach::internal},
    {"release", 1, 1, release, Reach::internal},
};
const SparseFamily gateway_sparse_family{{"is_sparse", 1, 1, ask_sparse, Reach::internal}};

// Text reaches the table as bytes, which are the characters' codes only for ASCII.
void require_usable_text(const Function& function, std::span<const Value> arguments) {
  for (const Value& argument : arguments) {
    const auto* text = std::get_if<std::string>(&argument);
    if (text == nullptr) continue;
    const bool is_first = &argument == arguments.data();
    if (is_first && !function.may_start_with_text()) decline("text");
    if (std::ranges::any_of(*text, [](unsigned char byte) { return byte > 127; }))
      decline("text beyond ASCII");
  }
}

std::vector<Mx> call_function(const Function& function, std::span<const Mx> inputs, int outputs) {
  const bool has_host_form =
      function.reach != Reach::internal || std::ranges::count(indexing, function.name) > 0;
  std::vector<Value> arguments;
  std::ranges::transform(inputs, std::back_inserter(arguments), to_value);
  if (has_host_form) require_usable_text(function, arguments);
  try {
    std::vector<Mx> results;
    for (Value& result : function(arguments, outputs)) results.push_back(to_mx(std::move(result)));
    return results;
  } catch (const Declined& declined) {
    if (has_host_form) throw;
    fail("call:badArgument", "{}: cannot use {}", function.name, declined.what());
  }
}

std::vector<Mx> run(std::span<const Mx, 3> request) {
  const MxInfo count(request[1]);
  if (MxInfo(request[0]).kind != GPULAB_MX_TEXT || MxInfo(request[2]).kind != GPULAB_MX_CELLS ||
      count.kind != GPULAB_MX_FULL || !count.shape().is_scalar()) {
    fail("call:badArgument", "the gateway takes a function's name, a number of outputs and a cell array");
  }
  const std::string name = text_of(request[0]);
  const auto outputs = static_cast<int>(Scalar(count.element_type(), count.elements).real());
  const std::vector<Mx> inputs = items_of(request[2]);
  if (name == "gather" && inputs.size() == 1) {
    const Value value = to_value(inputs[0]);
    return {gather(value), to_mx(truth(is_surely_complex(value)))};
  }
  if (name == "run_compiled") return {run_compiled(inputs)};
  if (name.starts_with(library_prefix))
    return call_library_verb(name.substr(library_prefix.size()), inputs, outputs);
  if (name.starts_with(static_prefix))
    return call_function(hosts::static_function_named(name.substr(static_prefix.size())), inputs, outputs);
  return call_function(function_named(name), inputs, outputs);
}

Mx error_struct(const Error& problem) {
  return to_mx(Record{{"identifier", problem.id()}, {"message", std::string(problem.what())}});
}

bool is_interpreters(const std::exception& problem) {
  const std::string_view mangled = typeid(problem).name();
  return std::ranges::none_of(std::array{"St", "NSt", "N6gpulab", "N3fmt", "N5boost"},
                              [&](const char* space) { return mangled.starts_with(space); });
}

// Null after success. The front end raises any error, so none unwinds through the runtime.
Mx failure_of(std::span<const Mx, 3> request, std::vector<Mx>& results) {
  try {
    const trace::FrontEndCall timed;  // The gateway sees no statement of the host's but its own calls.
    results = run(request);
    return nullptr;
  } catch (const Declined& declined) {
    return make_cells(std::array{make_text(declined.what())});
  } catch (const HostError& problem) {
    return problem.exception;
  } catch (const std::exception& problem) {
    // The interpreter's own, for Ctrl-C or for want of memory, is on its way to the prompt.
    if (is_interpreters(problem)) throw;
    return error_struct(hosts::as_error(problem));
  }
}

}  // namespace
}  // namespace gpulab::gateway

extern "C" std::int32_t gpulab_serve(const gpulab_mx_api* api, const gpulab_mx* inputs, gpulab_mx* outputs) {
  using namespace gpulab::gateway;
  if (api->version != GPULAB_MX_VERSION) return 0;
  attach(*api);
  serve_compiled_functions();
  std::vector<Mx> results;
  Mx failure = failure_of(std::span<const Mx, 3>(inputs, 3), results);
  outputs[0] = failure != nullptr ? failure : make_cells({});
  outputs[1] = make_cells(results);
  return 1;
}
static_assert(std::is_same_v<decltype(gpulab_serve), gpulab_serve_function>);
