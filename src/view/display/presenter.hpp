// Shows one view's scene on its canvas. All of this is for a render thread.
#pragma once

#include <memory>
#include <optional>

#include "view/display/canvas.hpp"
#include "view/drawing/renderer.hpp"

namespace gpulab::viewing {

class Presenter {
 public:
  Presenter(std::shared_ptr<Scene> scene, std::unique_ptr<Canvas> canvas, std::unique_ptr<GraphicsLink> link);
  Presenter(const Presenter&) = delete;
  Presenter& operator=(const Presenter&) = delete;
  ~Presenter() { canvas_->make_current(); }  // for the renderer's destructor

  Scene& scene() const { return *scene_; }
  bool is(bool Scene::*state) const;

  // False if the view was closed, or `still_wanted` said no, before the picture was finished.
  bool draw(const StillWanted& still_wanted);

  // Of the last picture that was finished.
  Snapshot snapshot() const { return renderer_->target().read(); }

 private:
  void make_current();
  bool draw_latest(const StillWanted& still_wanted);

  std::shared_ptr<Scene> scene_;
  std::unique_ptr<Canvas> canvas_;
  std::optional<Renderer> renderer_;  // made once the context is current
};

}  // namespace gpulab::viewing
