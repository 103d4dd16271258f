// A view's settings by name, as users set and get them.
#pragma once

#include "builtins/value.hpp"
#include "view/scene.hpp"

namespace gpulab::viewing {

// `pairs` holds names and values in turn. If one is refused, the error names it.
Settings with_properties(Settings settings, std::span<const Value> pairs);

// Fails if the settings name a slice that the picture lacks.
void check_slice(const Picture& picture, const Settings& settings);

// Limits and the slice are given as they are shown, also where the user left them to the data.
Record properties_of(const Picture& picture, const Settings& settings);

Kind kind_named(const Value& name);

}  // namespace gpulab::viewing
