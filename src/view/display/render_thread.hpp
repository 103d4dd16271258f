// The thread that draws views and answers their windows, whatever the interpreter is doing. It never touches
// the graph, and only the interpreter's thread frees device memory.
#pragma once

#include <condition_variable>
#include <deque>
#include <future>
#include <list>
#include <thread>

#include "view/display/presenter.hpp"

namespace gpulab::viewing {

enum class Screen : std::uint8_t { window, hidden_window, none };

// The public calls are for the interpreter's thread. They wait for this one, and Ctrl-C ends the wait.
class RenderThread {
 public:
  // There is one for each screen, because losing the display costs the thread that draws on it.
  static RenderThread& of(Screen screen);

  // The child of a fork has none of its parent's threads.
  static bool is_forked_process();
  static void refuse_forked_process();

  // Draws the scene, and goes on doing so until the scene is marked closed.
  void open(std::shared_ptr<Scene> scene, std::unique_ptr<GraphicsLink> link);

  Snapshot snapshot(std::shared_ptr<Scene> scene);

  // Returns when windows show what they should, and closed views are gone.
  void catch_up();

 private:
  explicit RenderThread(Screen screen);
  static void stop_all();

  bool perform(std::packaged_task<void()> job);
  bool is_stopping();
  bool has_ended();
  void end(bool parked);

  std::unique_ptr<Canvas> open_canvas(Scene& scene, const GraphicsLink* link) const;
  bool draw(Presenter& presenter);
  void run();
  void serve_windows();

  const Screen screen_;
  std::list<std::unique_ptr<Presenter>> presenters_;  // for the render thread alone

  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<std::packaged_task<void()>> jobs_;
  bool stopping_ = false;
  bool ended_ = false;
  bool parked_ = false;
  std::thread thread_;
};

}  // namespace gpulab::viewing
