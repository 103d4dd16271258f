// Converts between Octave's values and those of a compiled function.
#pragma once

#include <octave/oct.h>

#include "compile/item.hpp"

namespace gpulab::octave_host {

// `depth` counts the structs and cells that the value lies within.
compile::Item to_item(const octave_value& value, int depth = 0);
compile::Structure to_structure(const octave_scalar_map& fields, int depth = 0);

octave_value to_host(const compile::Item& item);
octave_value_list to_host(std::span<const compile::Item> items);

}  // namespace gpulab::octave_host
