#include "view/drawing/render_target.hpp"

#include <algorithm>
#include <span>

#include "view/drawing/gl_errors.hpp"

namespace gpulab::viewing {

RenderTarget::RenderTarget(const OpenGl& gl) : gl_(gl) {
  gl.glGenFramebuffers(framebuffers_.size(), framebuffers_.data());
  gl.glGenRenderbuffers(renderbuffers_.size(), renderbuffers_.data());
}

void RenderTarget::begin(std::array<int, 2> size) {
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

void RenderTarget::copy(GLuint from, GLuint to, int rows, std::array<int, 2> size) const {
  gl_.glBindFramebuffer(GL_READ_FRAMEBUFFER, from);
  gl_.glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
  gl_.glBlitFramebuffer(0, 0, size_[0], rows, 0, 0, size[0], size[1], GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

std::array<std::uint8_t, 3> RenderTarget::stamp() const {
  const auto byte = [&](int index) { return static_cast<std::uint8_t>(pictures_ >> 8 * index); };
  return {byte(0), byte(1), byte(2)};
}

void RenderTarget::end() {
  ++pictures_;
  const auto level = [&](int plane) { return static_cast<float>(stamp()[plane]) / 255; };
  gl_.glScissor(0, size_[1], size_[0], 1);
  gl_.glEnable(GL_SCISSOR_TEST);
  gl_.glClearColor(level(0), level(1), level(2), 1);
  gl_.glClear(GL_COLOR_BUFFER_BIT);
  gl_.glDisable(GL_SCISSOR_TEST);
  copy(framebuffers_[0], framebuffers_[1], size_[1] + 1, {size_[0], size_[1] + 1});
}

void RenderTarget::copy_to_window(std::array<int, 2> window_size) const {
  copy(framebuffers_[1], 0, size_[1], window_size);
}

Snapshot RenderTarget::read() const {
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

}  // namespace gpulab::viewing
