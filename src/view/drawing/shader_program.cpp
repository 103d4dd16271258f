#include "view/drawing/shader_program.hpp"

#include <algorithm>

namespace gpulab::embedded {
extern const std::string_view picture_vert, picture_frag;
}

namespace gpulab::viewing {

ShaderProgram::ShaderProgram(const OpenGl& gl, std::string_view variant, const char* captured)
    : gl_(gl), program_(gl.glCreateProgram()) {
  for (const auto& [shader_kind, text] :
       {std::pair<GLenum, std::string_view>{GL_VERTEX_SHADER, embedded::picture_vert},
        {GL_FRAGMENT_SHADER, embedded::picture_frag}}) {
    const std::string source = fmt::format("#version 330 core\n#define {}\n{}", variant, text);
    const char* start = source.c_str();
    const GLuint shader = gl.glCreateShader(shader_kind);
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

void ShaderProgram::set(const char* uniform, int value) const {
  gl_.glUniform1i(gl_.glGetUniformLocation(program_, uniform), value);
}

void ShaderProgram::set(const char* uniform, const std::array<int, 4>& values) const {
  gl_.glUniform4iv(gl_.glGetUniformLocation(program_, uniform), 1, values.data());
}

void ShaderProgram::set(const char* uniform, const std::array<double, 4>& values) const {
  std::array<float, 4> narrow;
  std::ranges::copy(values, narrow.begin());
  gl_.glUniform4fv(gl_.glGetUniformLocation(program_, uniform), 1, narrow.data());
}

}  // namespace gpulab::viewing
