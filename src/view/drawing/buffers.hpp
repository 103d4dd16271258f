// OpenGL buffers, each of which goes when its context does.
#pragma once

#include <cstddef>
#include <vector>

#include "view/drawing/opengl.hpp"

namespace gpulab::viewing {

// Floats that shaders read through the samplerBuffer of one texture unit.
class FloatBuffer {
 public:
  FloatBuffer(const OpenGl& gl, int unit);

  // Drops the contents if it must grow.
  void reserve(std::size_t bytes);

  void write(std::size_t offset, const void* floats, std::size_t bytes);
  void copy(std::size_t offset, GLuint source, std::size_t bytes);
  void assign(const std::vector<float>& floats);

  GLuint name() const { return buffer_; }

 private:
  const OpenGl& gl_;
  int unit_;
  GLuint buffer_ = 0;
  std::size_t capacity_ = 0;
};

// Reads one word of another buffer through a copy, since reading that buffer could move it off the card.
class WordReader {
 public:
  explicit WordReader(const OpenGl& gl);

  unsigned fetch_word(GLuint source, std::size_t offset) const;

 private:
  const OpenGl& gl_;
  GLuint buffer_ = 0;
};

}  // namespace gpulab::viewing
