#include "view/drawing/batches.hpp"

#include <algorithm>

namespace gpulab::viewing {
namespace {

constexpr double pixels_in_a_batch = 1 << 27;

// What a shape costs before it covers anything.
constexpr double pixels_to_set_up = 32;

}  // namespace

bool draw_in_batches(const OpenGl& gl, const Shapes& shapes, const StillWanted& still_wanted) {
  const int vertices = shapes.mode == GL_POINTS ? 1 : 6;
  const int batch =
      std::max(1, static_cast<int>(pixels_in_a_batch / (shapes.most_pixels + pixels_to_set_up)));
  for (int first = 0; first < shapes.count; first += batch) {
    if (first > 0) {
      gl.glFinish();
      if (!still_wanted()) return false;
    }
    gl.glDrawArrays(shapes.mode, first * vertices, std::min(batch, shapes.count - first) * vertices);
  }
  return true;
}

}  // namespace gpulab::viewing
