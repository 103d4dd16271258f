// A pair of compiled shaders, which goes when its context does.
#pragma once

#include <array>
#include <string_view>

#include "view/drawing/opengl.hpp"

namespace gpulab::viewing {

// The part of picture.vert and picture.frag that `variant` selects. Setting a uniform needs use() first.
class ShaderProgram {
 public:
  // `captured` names an output of the vertex shader, for transform feedback to store.
  ShaderProgram(const OpenGl& gl, std::string_view variant, const char* captured = nullptr);

  void use() const { gl_.glUseProgram(program_); }
  void set(const char* uniform, int value) const;
  void set(const char* uniform, const std::array<int, 4>& values) const;
  void set(const char* uniform, const std::array<double, 4>& values) const;

 private:
  const OpenGl& gl_;
  GLuint program_;
};

}  // namespace gpulab::viewing
