// Draws one view's pictures. Its OpenGL context must be current for each call, and for its destruction.
#pragma once

#include <memory>
#include <string>

#include "device/graphics_link.hpp"
#include "view/drawing/buffers.hpp"
#include "view/drawing/envelopes.hpp"
#include "view/drawing/render_target.hpp"
#include "view/drawing/shader_program.hpp"
#include "view/plot_layout.hpp"

namespace gpulab::viewing {

class Renderer {
 public:
  Renderer(OpenGlLoader loader, Kind kind, std::unique_ptr<GraphicsLink> link);

  // Copies the frame's values, so the frame is free when this returns.
  void load(const Frame& frame);

  // False if it stopped early, and then the target keeps the picture that it had.
  bool draw(const Settings& settings, const StillWanted& still_wanted);

  const RenderTarget& target() const { return target_; }
  bool uses_interop() const { return interop_; }
  std::string name() const { return describe(GL_RENDERER); }

 private:
  std::string describe(GLenum fact) const { return reinterpret_cast<const char*>(gl_.glGetString(fact)); }
  bool open_staging_buffer();
  bool transfer(const Frame& frame, std::size_t piece);
  void draw_axes(const Settings& settings, const PlotLayout& layout);
  bool draw_values(const Settings& settings, const PlotLayout& layout, const StillWanted& still_wanted);

  OpenGl gl_;
  RenderTarget target_{gl_};
  FloatBuffer values_;
  FloatBuffer colour_map_;
  FloatBuffer marks_;
  WordReader stamp_reader_;
  ShaderProgram values_program_;
  ShaderProgram marks_program_;
  std::optional<Envelopes> envelopes_;  // of lines
  std::unique_ptr<GraphicsLink> link_;
  GLuint staging_buffer_ = 0;
  bool interop_;
  Picture picture_;
};

}  // namespace gpulab::viewing
