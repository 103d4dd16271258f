// Turns OpenGL's failures into gpulab's errors.
#pragma once

#include <string_view>

#include "view/drawing/opengl.hpp"

namespace gpulab::viewing {

// Raises OpenGL's pending error, if there is one. `action` completes "while ...".
void check_errors(const OpenGl& gl, std::string_view action);

// For work that the driver has dropped. `evidence` says how that is known.
[[noreturn]] void fail_dropped(std::string_view evidence);

}  // namespace gpulab::viewing
