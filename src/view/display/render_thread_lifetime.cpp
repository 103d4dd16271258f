// When render threads start, and how they end at exit or go missing after a fork.
#include <unistd.h>

#include <cstdio>
#include <cstdlib>

#include "view/display/render_thread.hpp"

namespace gpulab::viewing {
namespace {

std::array<RenderThread*, 3> render_threads{};  // never destroyed, as their threads may never end
pid_t process_with_threads = 0;

// In the child of a fork, a driver's exit handlers would free what the parent is still drawing with.
void skip_other_exit_handlers() {
  const auto leave = [](int status, void* /*unused*/) {
    std::fflush(nullptr);
    _exit(status);
  };
  on_exit(leave, nullptr);
}

}  // namespace

RenderThread& RenderThread::of(Screen screen) {
  // Drivers take themselves apart in exit handlers, so drawing must stop before any of those runs. The
  // exiting thread's own objects go first of all; the handler is for a host that exits from another.
  struct Stopper {
    Stopper() { std::atexit(stop_all); }
    ~Stopper() { stop_all(); }
  };
  thread_local const Stopper stopper;
  process_with_threads = getpid();
  RenderThread*& render_thread = render_threads[static_cast<std::size_t>(screen)];
  if (render_thread == nullptr || render_thread->has_ended()) render_thread = new RenderThread(screen);
  return *render_thread;
}

bool RenderThread::is_forked_process() {
  return process_with_threads != 0 && process_with_threads != getpid();
}

void RenderThread::refuse_forked_process() {
  if (!is_forked_process()) return;
  fail("view:forked",
       "gpulab.view: this process was forked from one that uses views, so it cannot. Return the data, and "
       "show it there");
}

void RenderThread::stop_all() {
  if (is_forked_process()) return skip_other_exit_handlers();
  for (RenderThread* render_thread : render_threads) {
    if (render_thread == nullptr) continue;
    std::unique_lock lock(render_thread->mutex_);
    if (std::exchange(render_thread->stopping_, true)) continue;
    render_thread->changed_.notify_all();
    render_thread->changed_.wait_for(lock, std::chrono::seconds(10),
                                     [&] { return render_thread->ended_; });  // A display may have hung.
    // A driver tidies up after a thread as it ends, which must not overlap its exit handler.
    if (render_thread->ended_ && !render_thread->parked_) render_thread->thread_.join();
  }
  release_egl_context();
}

}  // namespace gpulab::viewing
