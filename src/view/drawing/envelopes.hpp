// The box round each run of a long line's segments. A run that is narrower than a fraction of a pixel is
// drawn as one stroke across its box, which looks the same and costs a small part of the time. No spike is
// lost, but every run is still visited, and a line whose X jumps about merges nothing.
#pragma once

#include <optional>

#include "view/drawing/batches.hpp"
#include "view/drawing/buffers.hpp"
#include "view/drawing/shader_program.hpp"
#include "view/scene.hpp"

namespace gpulab::viewing {

class Envelopes {
 public:
  Envelopes(const OpenGl& gl, int values_unit, int unit);

  // For when the values have changed.
  void forget() { measured_ = false; }

  // Does nothing if they are up to date. False if it stopped early.
  bool measure(const Picture& picture, const StillWanted& still_wanted);

  // Sets the uniforms through which the program in use finds them.
  void offer_to(const ShaderProgram& program) const;

 private:
  const OpenGl& gl_;
  int values_unit_;
  int unit_;
  FloatBuffer boxes_;
  std::optional<ShaderProgram> program_;  // compiled for the first line that is long enough
  std::array<int, 4> runs_{};             // as in picture.vert
  bool measured_ = false;
};

}  // namespace gpulab::viewing
