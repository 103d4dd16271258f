// Turns users' arrays into the floats that a picture is drawn from, on the device.
#pragma once

#include <span>

#include "builtins/value.hpp"
#include "device/buffer.hpp"
#include "view/scene.hpp"

namespace gpulab::viewing {

struct Packed {
  Picture picture;
  Pieces pieces;
  Buffer words;
};

// The kind that suits `data` when the user names none.
Kind kind_for(std::span<const Value> data);

// Returns when the device has finished. A channel with no limits takes those of its finite values.
Packed pack(Kind kind, std::span<const Value> data,
            const std::array<std::optional<Interval>, channel_count>& limits);

}  // namespace gpulab::viewing
