// The kinds of value that a program records. Each value is a flat run of elements.
#pragma once

#include <cstdint>

namespace gpulab {

enum class NodeKind : std::uint8_t {
  stored,
  lost,         // its memory went with a reset, or to a result that replaced it
  constant,     // one value throughout
  sequence,     // 0, 1, 2, ... as int64
  elementwise,  // a function of inputs that have this count
  view,         // the input's elements that the layout picks
  table_read,   // the last input's elements, from the layout's offset, at positions that the others give
  fold,         // a reduction along one short axis, from each element that the layout picks
  update,       // the first input, with the second in the positions that the layout picks
  reduction,    // the layout gives, for each element of the input, the result that it goes into
  routine,      // a result of code that does not fuse, such as a library's
  scheduled,    // part of a window that waits for its kernels to compile
};

enum class Variant : std::uint8_t {
  plain,
  spreads_constants,  // of an element-wise operation: a constant input may have another count
  positions,          // of a reduction: the one-based position of each chosen element
  overwrites          // of a routine: it works in the memory of its first input
};

}  // namespace gpulab
