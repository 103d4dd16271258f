#include "view/drawing/objects.hpp"

#include <algorithm>
#include <span>

namespace gpulab {
namespace embedded {
extern const std::string_view picture_vert, picture_frag;
}

namespace viewing {

void fail_dropped(std::string_view evidence) {
  fail("view:dropped",
       "gpulab.view: the graphics driver has dropped this view's work ({}), as it does after a stall. "
       "No array is harmed. Close the view and open another; dmesg may name the stall as an Xid",
       evidence);
}

void check_errors(const OpenGl& gl, std::string_view action) {
  const GLenum error = gl.glGetError();
  if (error == GL_CONTEXT_LOST) fail_dropped("it reset the OpenGL context");
  if (error == GL_OUT_OF_MEMORY)
    fail("view:openGl", "gpulab.view: OpenGL ran out of memory while {}. Show less, or close other views",
         action);
  if (error != GL_NO_ERROR)
    fail("view:openGl", "gpulab.view: OpenGL failed with {:#x} while {}", error, action);
}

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

Receipt::Receipt(const OpenGl& gl) : gl_(gl) {
  gl.glGenBuffers(1, &buffer_);
  gl.glBindBuffer(GL_COPY_WRITE_BUFFER, buffer_);
  gl.glBufferData(GL_COPY_WRITE_BUFFER, sizeof(unsigned), nullptr, GL_STREAM_READ);
}

unsigned Receipt::fetch_word(GLuint source, std::size_t offset) const {
  unsigned word = 0;
  gl_.glBindBuffer(GL_COPY_READ_BUFFER, source);
  gl_.glBindBuffer(GL_COPY_WRITE_BUFFER, buffer_);
  gl_.glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, static_cast<GLintptr>(offset), 0,
                          sizeof word);
  gl_.glGetBufferSubData(GL_COPY_WRITE_BUFFER, 0, sizeof word, &word);
  return word;
}

Program::Program(const OpenGl& gl, std::string_view variant, const char* captured)
    : gl_(gl), program_(gl.glCreateProgram()) {
  for (const auto& [stage, text] :
       {std::pair<GLenum, std::string_view>{GL_VERTEX_SHADER, embedded::picture_vert},
        {GL_FRAGMENT_SHADER, embedded::picture_frag}}) {
    const std::string source = fmt::format("#version 330 core\n#define {}\n{}", variant, text);
    const char* start = source.c_str();
    const GLuint shader = gl.glCreateShader(stage);
    gl.glShaderSource(shader, 1, &start, nullptr);
    gl.glCompileShader(shader);
    gl.glAttachShader(program_, shader);
  }
  if (captured != nullptr) gl.glTransformFeedbackVaryings(program_, 1, &captured, GL_INTERLEAVED_ATTRIBS);
  gl.glLinkProgram(program_);
  GLint linked = GL_FALSE;
  gl.glGetProgramiv(program_, GL_LINK_STATUS, &linked);
  if (linked == GL_TRUE) return;
  std::array<char, 2000> log{};
  gl.glGetProgramInfoLog(program_, log.size(), nullptr, log.data());
  fail("view:openGl", "gpulab.view: this OpenGL driver refused the shaders: {}", log.data());
}

void Program::set(const char* uniform, int value) const {
  gl_.glUniform1i(gl_.glGetUniformLocation(program_, uniform), value);
}

void Program::set(const char* uniform, const std::array<int, 4>& values) const {
  gl_.glUniform4iv(gl_.glGetUniformLocation(program_, uniform), 1, values.data());
}

void Program::set(const char* uniform, const std::array<double, 4>& values) const {
  std::array<float, 4> narrow;
  std::ranges::copy(values, narrow.begin());
  gl_.glUniform4fv(gl_.glGetUniformLocation(program_, uniform), 1, narrow.data());
}

Target::Target(const OpenGl& gl) : gl_(gl) {
  gl.glGenFramebuffers(framebuffers_.size(), framebuffers_.data());
  gl.glGenRenderbuffers(renderbuffers_.size(), renderbuffers_.data());
}

void Target::begin(std::array<int, 2> size) {
  if (size != size_) {
    size_ = {};
    GLint samples = 0;
    gl_.glGetIntegerv(GL_MAX_SAMPLES, &samples);
    const auto attach = [&](GLuint framebuffer, GLuint renderbuffer, GLenum role, GLenum format, int count) {
      gl_.glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
      gl_.glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer);
      gl_.glRenderbufferStorageMultisample(GL_RENDERBUFFER, count, format, size[0], size[1] + 1);
      gl_.glFramebufferRenderbuffer(GL_FRAMEBUFFER, role, GL_RENDERBUFFER, renderbuffer);
    };
    attach(framebuffers_[0], renderbuffers_[0], GL_COLOR_ATTACHMENT0, GL_RGBA8, std::min(samples, 4));
    attach(framebuffers_[0], renderbuffers_[1], GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24,
           std::min(samples, 4));
    attach(framebuffers_[1], renderbuffers_[2], GL_COLOR_ATTACHMENT0, GL_RGBA8, 0);
    check_errors(gl_, "sizing a view");
    size_ = size;
  }
  gl_.glBindFramebuffer(GL_FRAMEBUFFER, framebuffers_[0]);
  gl_.glViewport(0, 0, size[0], size[1]);
  gl_.glClearColor(1, 1, 1, 1);
  gl_.glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

void Target::copy(GLuint from, GLuint to, int rows, std::array<int, 2> size) const {
  gl_.glBindFramebuffer(GL_READ_FRAMEBUFFER, from);
  gl_.glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
  gl_.glBlitFramebuffer(0, 0, size_[0], rows, 0, 0, size[0], size[1], GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

std::array<std::uint8_t, 3> Target::stamp() const {
  const auto byte = [&](int place) { return static_cast<std::uint8_t>(pictures_ >> 8 * place); };
  return {byte(0), byte(1), byte(2)};
}

void Target::end() {
  ++pictures_;
  const auto level = [&](int plane) { return static_cast<float>(stamp()[plane]) / 255; };
  gl_.glScissor(0, size_[1], size_[0], 1);
  gl_.glEnable(GL_SCISSOR_TEST);
  gl_.glClearColor(level(0), level(1), level(2), 1);
  gl_.glClear(GL_COLOR_BUFFER_BIT);
  gl_.glDisable(GL_SCISSOR_TEST);
  copy(framebuffers_[0], framebuffers_[1], size_[1] + 1, {size_[0], size_[1] + 1});
}

void Target::copy_to_window(std::array<int, 2> window_size) const {
  copy(framebuffers_[1], 0, size_[1], window_size);
}

Snapshot Target::read() const {
  const std::size_t width = size_[0];
  const std::size_t height = size_[1];
  std::vector<std::uint8_t> rows(4 * width * (height + 1));
  gl_.glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffers_[1]);
  gl_.glReadPixels(0, 0, size_[0], size_[1] + 1, GL_RGBA, GL_UNSIGNED_BYTE, rows.data());
  check_errors(gl_, "taking a snapshot");
  if (!std::ranges::equal(stamp(), std::span(rows).subspan(4 * width * height, 3)))
    fail_dropped("the latest picture was not drawn");
  Snapshot snapshot{size_[0], size_[1], std::vector<std::uint8_t>(3 * width * height)};
  for (std::size_t x = 0; x < width; ++x) {
    for (std::size_t y = 0; y < height; ++y) {
      for (std::size_t plane = 0; plane < 3; ++plane)
        snapshot.planes[(plane * width + x) * height + y] = rows[4 * ((height - 1 - y) * width + x) + plane];
    }
  }
  return snapshot;
}

}  // namespace viewing
}  // namespace gpulab
