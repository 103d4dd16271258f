// What is drawn around and behind a picture: its frame, grid, numbers and colour bar.
#pragma once

#include "view/drawing/marks.hpp"

namespace gpulab::viewing {

Marks axes_of(const Picture& picture, const Settings& settings, const PlotLayout& layout);

}  // namespace gpulab::viewing
