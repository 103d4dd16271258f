// Calls CUB's sorts, scans and selection, which nvcc compiles ahead of time into a library of their own.
#pragma once

#include <algorithm>

#include "core/element_type.hpp"
#include "device/buffer.hpp"
#include "device/cuda/cub/interface.hpp"
#include "device/shared_library.hpp"

namespace gpulab::cuda {

struct Cub {
  SharedLibrary library;
  GPULAB_IMPORT(gpulab_cub_sort);
  GPULAB_IMPORT(gpulab_cub_inclusive_sum);
  GPULAB_IMPORT(gpulab_cub_select_positions);
};

const Cub& cub();

CubType cub_type(ElementType type);

void check_cub(const char* problem);

template <class Algorithm, class... Arguments>
Buffer cub_workspace(Algorithm algorithm, Arguments... arguments) {
  CubWorkspace query{};
  check_cub(algorithm(&query, arguments...));
  return Buffer(std::max<std::size_t>(query.bytes, 1));
}

template <class Algorithm, class... Arguments>
void run_cub(const Buffer& memory, Algorithm algorithm, Arguments... arguments) {
  CubWorkspace workspace{memory.data(), memory.bytes()};
  check_cub(algorithm(&workspace, arguments...));
}

template <class Algorithm, class... Arguments>
void run_cub_once(Algorithm algorithm, Arguments... arguments) {
  run_cub(cub_workspace(algorithm, arguments...), algorithm, arguments...);
}

}  // namespace gpulab::cuda
