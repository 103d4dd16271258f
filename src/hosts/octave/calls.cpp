#include "calls.hpp"

#include <octave/parse.h>

#include "barrier.hpp"
#include "trace/watch.hpp"
#include "values.hpp"

namespace gpulab::octave_host {

octave_value_list fall_back(std::string_view name, std::string_view form, const octave_value_list& arguments,
                            const HostCall& on_host) {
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

octave_value_list call(const Function& function, const octave_value_list& arguments, int outputs,
                       const HostCall& on_host) {
  return guarded([&] {
    try {
      SmallVector<Value> values;
      for (octave_idx_type index = 0; index < arguments.length(); ++index) {
        values.push_back(to_value(arguments(index).get_rep()));
      }
      auto results = function({values.data(), values.size()}, outputs);
      octave_value_list list(std::ssize(results));
      for (octave_idx_type index = 0; index < list.length(); ++index)
        list(index) = to_octave(std::move(results[index]));
      return list;
    } catch (const Declined& declined) {
      if (on_host) return fall_back(function.name, declined.what(), arguments, on_host);
      if (function.reach == Reach::internal)
        fail("call:badArgument", "{}: cannot use {}", function.name, declined.what());
      return fall_back(function.name, declined.what(), arguments, outputs);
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
