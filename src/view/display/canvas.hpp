// An OpenGL context, with a window or without. All of this is for a render thread.
#pragma once

#include <memory>
#include <optional>

#include "view/drawing/render_target.hpp"
#include "view/scene.hpp"

namespace gpulab::viewing {

// The message completes "because ...".
class NoWindow : public Error {
 public:
  explicit NoWindow(const std::string& reason) : Error("view:noWindow", reason) {}
};

// EGL cannot draw, for the reason that this error had.
class NoOffscreen : public Error {
 public:
  explicit NoOffscreen(const Error& cause) : Error(cause) {}
};

class Canvas {
 public:
  virtual ~Canvas() = default;

  // If the driver refuses, the thread is left with no context, so that no other view's objects are touched.
  virtual bool make_current() = 0;
  virtual OpenGlLoader loader() const = 0;

  // Puts a finished picture on the screen, with the title and size of `settings`.
  virtual void show(const RenderTarget& /*target*/, const Settings& /*settings*/) {}
};

// The user's actions change `scene`, which must outlive the window. Throws NoWindow.
std::unique_ptr<Canvas> open_window(Scene& scene, bool visible);
void handle_window_events();

// Prefers the card of this number in CUDA, since only there can interop work. Throws NoOffscreen.
std::unique_ptr<Canvas> open_offscreen(std::optional<int> card);

// NVIDIA's driver refuses EGL its first current context while any thread has one of GLX, as a window does.
// This keeps one current on a thread of its own, if it can, until `release_egl_context`.
void keep_egl_context(std::optional<int> card);
void release_egl_context();

}  // namespace gpulab::viewing
