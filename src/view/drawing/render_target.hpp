// The framebuffers that a picture is drawn into, and snapshots of them.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "view/drawing/opengl.hpp"

namespace gpulab::viewing {

// Planes of red, green and blue, each by columns from the top.
struct Snapshot {
  int width = 0;
  int height = 0;
  std::vector<std::uint8_t> planes;
};

// Where pictures are drawn, so that a snapshot does not depend on what covers the window. A row above the
// picture has its number for a colour, which tells a snapshot from an older picture.
class RenderTarget {
 public:
  explicit RenderTarget(const OpenGl& gl);

  void begin(std::array<int, 2> size);
  void end();

  void copy_to_window(std::array<int, 2> window_size) const;
  Snapshot read() const;

 private:
  void copy(GLuint from, GLuint to, int rows, std::array<int, 2> size) const;
  std::array<std::uint8_t, 3> stamp() const;

  const OpenGl& gl_;
  std::array<GLuint, 2> framebuffers_{};   // with several samples to a pixel, and resolved
  std::array<GLuint, 3> renderbuffers_{};  // colour and depth of the first, colour of the second
  std::array<int, 2> size_{};
  unsigned pictures_ = 0;
};

}  // namespace gpulab::viewing
