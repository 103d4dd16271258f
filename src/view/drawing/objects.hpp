// The kinds of OpenGL object that a renderer uses. Each goes when its context does.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "view/drawing/opengl.hpp"

namespace gpulab::viewing {

// Raises OpenGL's pending error, if there is one. `action` completes "while ...".
void check_errors(const OpenGl& gl, std::string_view action);

// For work that the driver has dropped. `evidence` says how that is known.
[[noreturn]] void fail_dropped(std::string_view evidence);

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
class Receipt {
 public:
  explicit Receipt(const OpenGl& gl);

  unsigned fetch_word(GLuint source, std::size_t offset) const;

 private:
  const OpenGl& gl_;
  GLuint buffer_ = 0;
};

// The part of picture.vert and picture.frag that `variant` selects. Setting a uniform needs use() first.
class Program {
 public:
  // `captured` names an output of the vertex shader, for transform feedback to store.
  Program(const OpenGl& gl, std::string_view variant, const char* captured = nullptr);

  void use() const { gl_.glUseProgram(program_); }
  void set(const char* uniform, int value) const;
  void set(const char* uniform, const std::array<int, 4>& values) const;
  void set(const char* uniform, const std::array<double, 4>& values) const;

 private:
  const OpenGl& gl_;
  GLuint program_;
};

// Planes of red, green and blue, each by columns from the top.
struct Snapshot {
  int width = 0;
  int height = 0;
  std::vector<std::uint8_t> planes;
};

// Where pictures are drawn, so that a snapshot does not depend on what covers the window. A row above the
// picture has its number for a colour, which tells a snapshot from an older picture.
class Target {
 public:
  explicit Target(const OpenGl& gl);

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
