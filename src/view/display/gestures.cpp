#include "view/display/gestures.hpp"

#include <algorithm>
#include <cmath>

#include "view/plot_layout.hpp"

namespace gpulab::viewing {

void drag(Scene& scene, Point from, Point to, bool turning) {
  constexpr double degrees_per_pixel = 0.4;
  const PlotLayout layout(scene.picture, scene.settings);
  Camera& camera = scene.settings.camera;
  if (turning && layout.is_3d) {
    camera.azimuth = std::remainder(camera.azimuth - (to.x - from.x) * degrees_per_pixel, 360);
    camera.elevation = std::clamp(camera.elevation + (to.y - from.y) * degrees_per_pixel, -90.0, 90.0);
  } else {
    camera.pan.x += (to.x - from.x) / layout.plot.width;
    camera.pan.y -= (to.y - from.y) / layout.plot.height;
  }
}

void zoom(Scene& scene, Point pointer, double notches) {
  constexpr double notches_to_double = 4;
  const Rect plot = PlotLayout(scene.picture, scene.settings).plot;
  Camera& camera = scene.settings.camera;
  const double before = camera.zoom;
  camera.zoom =
      std::clamp(before * std::exp2(notches / notches_to_double), Camera::least_zoom, Camera::most_zoom);
  const double factor = camera.zoom / before;
  const Point fixed = {(pointer.x - plot.left) / plot.width - 0.5,
                       0.5 - (pointer.y - plot.top) / plot.height};
  camera.pan = {fixed.x + (camera.pan.x - fixed.x) * factor, fixed.y + (camera.pan.y - fixed.y) * factor};
}

void step_slice(Scene& scene, int steps) {
  const int last = std::max(scene.picture.extents[scene.settings.slice_dimension] - 1, 0);
  scene.settings.slice = std::clamp(PlotLayout(scene.picture, scene.settings).slice + steps, 0, last);
}

void slice_along(Scene& scene, int dimension) {
  scene.settings.slice_dimension = dimension;
  scene.settings.slice.reset();
}

}  // namespace gpulab::viewing
