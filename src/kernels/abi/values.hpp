// Checks the numbers that come across the ABI, and turns them into gpulab's own types.
#pragma once

#include <cstdint>

#include "core/element_type.hpp"
#include "core/shape.hpp"

namespace gpulab {

ElementType element_type_of(std::int32_t code);
Shape shape_of(std::uint64_t rank, const std::uint64_t* extents);

// Throws unless the arrays live on the device that the code was built for.
void require_device(std::int32_t wanted);

}  // namespace gpulab
