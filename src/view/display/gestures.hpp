// What the mouse and the keyboard do to a view's settings. Positions are in pixels.
#pragma once

#include "view/scene.hpp"

namespace gpulab::viewing {

// Turns a 3-D picture if `turning`, and otherwise pans.
void drag(Scene& scene, Point from, Point to, bool turning);

// What is under the pointer stays there.
void zoom(Scene& scene, Point pointer, double notches);

void step_slice(Scene& scene, int steps);
void slice_along(Scene& scene, int dimension);

}  // namespace gpulab::viewing
