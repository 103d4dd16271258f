// Registers a plug-in's functions, and turns their exceptions into errors.
#pragma once

#include "call.hpp"

#define GPULAB_JOIN_EXPANDED(left, right) left##right
#define GPULAB_JOIN(left, right) GPULAB_JOIN_EXPANDED(left, right)

// At namespace scope. It takes a function, or a lambda that captures nothing. Functions of one name are
// overloads, chosen by the arguments of each call; a call that fits none is an error that lists them.
#define GPULAB_EXPORT_AS(name, ...)                                              \
  [[maybe_unused]] static const bool GPULAB_JOIN(gpulab_defined_, __COUNTER__) = \
      ::gpulab::define(name, __VA_ARGS__)
#define GPULAB_EXPORT(function) GPULAB_EXPORT_AS(#function, function)

// GPULAB_COMMAND(step) { ... } defines and registers a function with no arguments or results.
#define GPULAB_COMMAND(name)                      \
  static void gpulab_command_##name();            \
  GPULAB_EXPORT_AS(#name, gpulab_command_##name); \
  static void gpulab_command_##name()

namespace gpulab {
inline namespace sdk {
namespace detail {

GPULAB_LOCAL inline std::vector<gpulab_function>& functions() {
  static std::vector<gpulab_function> registered;
  return registered;
}

// Takes CUDA's last error, or gives null. Only a file that is compiled as CUDA can set it.
GPULAB_LOCAL inline const char* (*take_cuda_error)() = nullptr;

inline void check_cuda() {
  if (const char* problem = take_cuda_error == nullptr ? nullptr : take_cuda_error())
    throw Error("cuda", std::string("CUDA failed: ") + problem);
}

GPULAB_LOCAL inline const gpulab_error* describe_exception() noexcept {
  static std::string id;
  static std::string message;
  static gpulab_error error;
  id = "exception";
  try {
    throw;
  } catch (const Error& problem) {
    id = problem.id();
    message = problem.what();
  } catch (const std::exception& problem) {
    message = problem.what();
  } catch (const char* text) {
    message = text;
  } catch (const std::string& text) {
    message = text;
  } catch (...) {
    message = "it threw something that is no std::exception";
  }
  error = {id.c_str(), message.c_str()};
  return &error;
}

template <class Result>
constexpr int32_t result_count = std::is_void_v<Result> ? 0 : 1;
template <class... Results>
constexpr int32_t result_count<std::tuple<Results...>> = sizeof...(Results);

template <class Result, class... Parameters, std::size_t... position>
void invoke(Result (*function)(Parameters...), Call& call, std::index_sequence<position...>) {
  if constexpr (std::is_same_v<Result(Parameters...), void(Call&)>) {
    function(call);
  } else {
    std::tuple<std::decay_t<Parameters>...> arguments{call.get<std::decay_t<Parameters>>(position)...};
    if constexpr (std::is_void_v<Result>) {
      std::apply(function, arguments);
    } else {
      call.give(std::apply(function, arguments));
    }
  }
}

template <class Result, class... Parameters>
const gpulab_error* run(void (*target)(), const gpulab_call* given) noexcept {
  try {
    if (take_cuda_error != nullptr) take_cuda_error();  // one that is left from before is not this call's
    Call call(*given);
    invoke(reinterpret_cast<Result (*)(Parameters...)>(target), call,
           std::index_sequence_for<Parameters...>());
    check_cuda();
    return nullptr;
  } catch (...) {
    return describe_exception();
  }
}

template <class Result, class... Parameters>
GPULAB_LOCAL bool define(const char* name, Result (*function)(Parameters...)) {
  gpulab_function entry = {name,    GPULAB_ANY_COUNT,           GPULAB_ANY_COUNT,
                           nullptr, run<Result, Parameters...>, reinterpret_cast<void (*)()>(function)};
  if constexpr (!std::is_same_v<Result(Parameters...), void(Call&)>) {
    static const gpulab_parameter parameters[] = {Passing<std::decay_t<Parameters>>::parameter()..., {}};
    entry.parameter_count = sizeof...(Parameters);
    entry.result_count = result_count<Result>;
    entry.parameters = parameters;
  }
  functions().push_back(entry);
  return true;
}

}  // namespace detail

// `function` is a function, or a lambda that captures nothing. `name` must outlive the plug-in's use.
template <class Function>
bool define(const char* name, Function function) {
  return detail::define(name, +function);
}

}  // namespace sdk
}  // namespace gpulab

// Weak, so that any number of a plug-in's files may include this header.
extern "C" __attribute__((weak, visibility("default"))) void gpulab_get_plugin(const gpulab_api* api,
                                                                               gpulab_plugin* plugin) {
  gpulab::detail::given_api = api;
  const std::vector<gpulab_function>& functions = gpulab::detail::functions();
  *plugin = {GPULAB_ABI_VERSION, gpulab::detail::device, functions.size(), functions.data()};
}
