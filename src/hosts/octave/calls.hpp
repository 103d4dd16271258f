// Calls the function table with Octave's values, and takes the counted fallback where it declines.
#pragma once

#include <octave/oct.h>

#include <functional>
#include <span>
#include <string>

#include "builtins/table.hpp"

namespace gpulab::octave_host {

// The host's own way to do a call, given its arguments gathered.
using HostCall = std::function<octave_value_list(const octave_value_list&)>;

// Counts a fallback, gathers the arguments, calls the host and uploads what it returns.
octave_value_list fall_back(std::string_view name, std::string_view form, const octave_value_list& arguments,
                            const HostCall& on_host);

// The same for the host's function of that name.
octave_value_list fall_back(std::string_view name, std::string_view form, const octave_value_list& arguments,
                            int outputs);

// These raise Octave's errors. Without `on_host`, a fallback calls the host's function of the same name.
octave_value_list call(const Function& function, const octave_value_list& arguments, int outputs,
                       const HostCall& on_host = {});

// For operators and indexing, whose path builds no list. The subscripts follow the operands.
octave_value call(const Function& function, std::initializer_list<const octave_base_value*> operands,
                  const octave_value_list* subscripts = nullptr,
                  octave_value_list (*on_host)(const octave_value_list&) = nullptr);

}  // namespace gpulab::octave_host
