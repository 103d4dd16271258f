#include "view/display/presenter.hpp"

#include <mutex>
#include <utility>

namespace gpulab::viewing {

Presenter::Presenter(std::shared_ptr<Scene> scene, std::unique_ptr<Canvas> canvas,
                     std::unique_ptr<GraphicsLink> link)
    : scene_(std::move(scene)), canvas_(std::move(canvas)) {
  make_current();
  renderer_.emplace(canvas_->loader(), scene_->picture.kind, std::move(link));
  scene_->renderer = renderer_->name();  // Nobody else has the scene yet.
}

void Presenter::make_current() {
  if (canvas_->make_current()) return;
  fail("view:openGl",
       "gpulab.view: the driver refuses this view's OpenGL context. Close the view, and open another");
}

bool Presenter::is(bool Scene::*state) const {
  const std::scoped_lock lock(scene_->mutex);
  return (*scene_).*state;
}

bool Presenter::draw(const StillWanted& still_wanted) {
  try {
    return draw_latest([&] {
      handle_window_events();
      return is(&Scene::open) && still_wanted();
    });
  } catch (const Error&) {
    handle_window_events();  // A driver may report a destroyed window as any error.
    if (is(&Scene::open)) throw;
    return false;
  }
}

bool Presenter::draw_latest(const StillWanted& still_wanted) {
  make_current();
  std::unique_lock lock(scene_->mutex);
  std::shared_ptr<const Frame> frame = std::move(scene_->waiting);
  const Settings settings = scene_->settings;
  scene_->stale = false;
  lock.unlock();

  if (frame) renderer_->load(*std::exchange(frame, nullptr));
  if (!renderer_->draw(settings, still_wanted)) return false;
  canvas_->show(renderer_->target(), settings);

  lock.lock();
  scene_->interop = renderer_->uses_interop();
  ++scene_->frames_drawn;
  return true;
}

}  // namespace gpulab::viewing
