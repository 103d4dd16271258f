#include "view/drawing/buffers.hpp"

#include "view/drawing/gl_errors.hpp"

namespace gpulab::viewing {

FloatBuffer::FloatBuffer(const OpenGl& gl, int unit) : gl_(gl), unit_(unit) {
  GLuint texture = 0;
  gl.glGenBuffers(1, &buffer_);
  gl.glGenTextures(1, &texture);
  gl.glActiveTexture(GL_TEXTURE0 + unit);
  gl.glBindTexture(GL_TEXTURE_BUFFER, texture);
}

void FloatBuffer::reserve(std::size_t bytes) {
  if (bytes <= capacity_) return;
  GLint most = 0;
  gl_.glGetIntegerv(GL_MAX_TEXTURE_BUFFER_SIZE, &most);
  const std::size_t count = bytes / sizeof(float) - 1;  // No shader reads a frame's stamp.
  if (count > static_cast<std::size_t>(most)) {
    fail("view:tooLarge", "gpulab.view: this OpenGL driver holds at most {} values, got {}. Show a part",
         most, count);
  }
  capacity_ = 0;
  gl_.glBindBuffer(GL_TEXTURE_BUFFER, buffer_);
  gl_.glBufferData(GL_TEXTURE_BUFFER, static_cast<GLsizeiptr>(bytes), nullptr, GL_DYNAMIC_DRAW);
  gl_.glActiveTexture(GL_TEXTURE0 + unit_);
  gl_.glTexBuffer(GL_TEXTURE_BUFFER, GL_R32F, buffer_);
  check_errors(gl_, "making room for a picture");
  capacity_ = bytes;
}

void FloatBuffer::write(std::size_t offset, const void* floats, std::size_t bytes) {
  gl_.glBindBuffer(GL_TEXTURE_BUFFER, buffer_);
  gl_.glBufferSubData(GL_TEXTURE_BUFFER, static_cast<GLintptr>(offset), static_cast<GLsizeiptr>(bytes),
                      floats);
}

void FloatBuffer::copy(std::size_t offset, GLuint source, std::size_t bytes) {
  gl_.glBindBuffer(GL_COPY_READ_BUFFER, source);
  gl_.glBindBuffer(GL_COPY_WRITE_BUFFER, buffer_);
  gl_.glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, 0, static_cast<GLintptr>(offset),
                          static_cast<GLsizeiptr>(bytes));
  gl_.glFinish();  // The source is about to be written again.
}

void FloatBuffer::assign(const std::vector<float>& floats) {
  reserve(floats.size() * sizeof(float));
  write(0, floats.data(), floats.size() * sizeof(float));
}

WordReader::WordReader(const OpenGl& gl) : gl_(gl) {
  gl.glGenBuffers(1, &buffer_);
  gl.glBindBuffer(GL_COPY_WRITE_BUFFER, buffer_);
  gl.glBufferData(GL_COPY_WRITE_BUFFER, sizeof(unsigned), nullptr, GL_STREAM_READ);
}

unsigned WordReader::fetch_word(GLuint source, std::size_t offset) const {
  unsigned word = 0;
  gl_.glBindBuffer(GL_COPY_READ_BUFFER, source);
  gl_.glBindBuffer(GL_COPY_WRITE_BUFFER, buffer_);
  gl_.glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, static_cast<GLintptr>(offset), 0,
                          sizeof word);
  gl_.glGetBufferSubData(GL_COPY_WRITE_BUFFER, 0, sizeof word, &word);
  return word;
}

}  // namespace gpulab::viewing
