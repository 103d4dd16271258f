// Turns a task into a program, and the parameters and threads that run it.
#pragma once

#include "codegen/geometry.hpp"
#include "schedule/schedule.hpp"

namespace gpulab::codegen {

struct Lowered {
  Program program;
  ParameterLayout parameters;
  Geometry geometry;
};

Lowered lower(const Window& window, const schedule::Task& task, const schedule::Card& card);

}  // namespace gpulab::codegen
