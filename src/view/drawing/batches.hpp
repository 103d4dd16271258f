// Cuts a picture into drawing commands that are each short. A card may be unable to leave a command for other
// work, so a long one freezes the desktop and CUDA, until the driver's watchdog drops it.
#pragma once

#include <functional>

#include "view/drawing/opengl.hpp"

namespace gpulab::viewing {

// Things of one kind to draw, whose shader knows each by the numbers of its vertices.
struct Shapes {
  GLenum mode;  // a point each, or two triangles
  int count;
  double most_pixels;  // that one can cover; a value that a shader reads in a loop counts as one too
};

// Asked between batches whether to go on.
using StillWanted = std::function<bool()>;

// False if it stopped early.
bool draw_in_batches(const OpenGl& gl, const Shapes& shapes, const StillWanted& still_wanted);

}  // namespace gpulab::viewing
