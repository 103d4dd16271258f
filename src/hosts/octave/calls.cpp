#include "calls.hpp"

#include <octave/parse.h>

#include "barrier.hpp"
#include "host_forms.hpp"
#include "octave_interpreter.hpp"
#include "toolchain/locations.hpp"
#include "trace/watch.hpp"
#include "values.hpp"

namespace gpulab::octave_host {

octave_value_list fall_back(std::string_view name, std::string_view form, const octave_value_list& arguments,
                            const HostCall& on_host) {
  if (is_serving_host_arrays(name))
    fail("call:badArgument", "{}: neither Octave nor the device has code for {}", name, form);
  note_fallback(name, form);
  const trace::Span span(trace::Work::interpreter, name);
  octave_value_list results = on_host(gather_within(arguments));
  for (octave_idx_type index = 0; index < results.length(); ++index)
    results(index) = upload_if_possible(results(index));
  return results;
}

octave_value_list fall_back(std::string_view name, std::string_view form, const octave_value_list& arguments,
                            int outputs) {
  return fall_back(name, form, arguments, [&](const octave_value_list& gathered) {
    return octave::feval(std::string(name), gathered, outputs);
  });
}

namespace {

// Each release takes more options. A strict run may not ask.
bool host_may_accept(const Function& function, const Error& problem) {
  return function.reach == Reach::method && !is_serving_host_arrays(function.name) &&
         environment_variable("GPULAB_STRICT") != "1" &&
         (problem.id() == "gpulab:call:badOption" || problem.id() == "gpulab:call:argumentCount");
}

std::optional<octave_value_list> results_on_host(std::string_view name, const octave_value_list& arguments,
                                                 int outputs) {
  const octave_value_list gathered = gather_within(arguments);
  try {
    return octave::feval(std::string(name), gathered, outputs);
  } catch (const octave::execution_exception&) {
    octave_interpreter().recover_from_exception();
    return std::nullopt;
  }
}

}  // namespace

octave_value_list call(const Function& function, const octave_value_list& arguments, int outputs,
                       const HostCall& on_host) {
  return guarded([&] {
    try {
      const auto values = to_values(arguments);
      return to_octave_list(function({values.data(), values.size()}, outputs));
    } catch (const Declined& declined) {
      if (on_host) return fall_back(function.name, declined.what(), arguments, on_host);
      if (function.reach == Reach::internal)
        fail("call:badArgument", "{}: cannot use {}", function.name, declined.what());
      return fall_back(function.name, declined.what(), arguments, outputs);
    } catch (const Error& problem) {
      if (on_host || !host_may_accept(function, problem)) throw;
      std::optional<octave_value_list> results = results_on_host(function.name, arguments, outputs);
      if (!results) throw;
      return fall_back(function.name, "these options", {},
                       [&](const octave_value_list&) { return *results; });
    }
  });
}

octave_value call(const Function& function, std::initializer_list<const octave_base_value*> operands,
                  const octave_value_list* subscripts,
                  octave_value_list (*on_host)(const octave_value_list&)) {
  return guarded([&] {
    try {
      SmallVector<Value, 5> values;
      for (const octave_base_value* operand : operands) values.push_back(to_value(*operand));
      for (octave_idx_type index = 0; subscripts != nullptr && index < subscripts->length(); ++index)
        values.push_back(to_value((*subscripts)(index).get_rep()));
      return to_octave(std::move(function({values.data(), values.size()}).front()));
    } catch (const Declined& declined) {
      octave_value_list arguments;
      for (const auto* operand : operands)
        arguments.append(octave_value(const_cast<octave_base_value*>(operand), true));
      if (subscripts != nullptr) arguments.append(*subscripts);
      return octave_value(on_host != nullptr
                              ? fall_back(function.name, declined.what(), arguments, on_host)(0)
                              : fall_back(function.name, declined.what(), arguments, 1)(0));
    }
  });
}

}  // namespace gpulab::octave_host
