#include "view/display/render_thread.hpp"

#include <algorithm>
#include <csignal>

#include "core/host.hpp"
#include "view/display/x_errors.hpp"

namespace gpulab::viewing {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

constexpr auto frame_time = 16667us;

// Signals such as Ctrl-C's are for the interpreter, and a thread is born with its parent's mask.
template <class Body>
std::thread start_thread_without_signals(Body body) {
  sigset_t blocked;
  sigset_t before;
  sigfillset(&blocked);
  for (const int fault : {SIGSEGV, SIGBUS, SIGFPE, SIGILL}) sigdelset(&blocked, fault);
  pthread_sigmask(SIG_BLOCK, &blocked, &before);
  const auto restore = [](sigset_t* mask) { pthread_sigmask(SIG_SETMASK, mask, nullptr); };
  const std::unique_ptr<sigset_t, decltype(restore)> restorer(&before);
  return std::thread(body);
}

[[noreturn]] void fail_closed() {
  fail("view:closed", "gpulab.view: this view's window has just been closed");
}

}  // namespace

RenderThread::RenderThread(Screen screen)
    : screen_(screen), thread_(start_thread_without_signals([this] { run(); })) {}

bool RenderThread::is_stopping() {
  const std::scoped_lock lock(mutex_);
  return stopping_;
}

bool RenderThread::has_ended() {
  const std::scoped_lock lock(mutex_);
  return ended_;
}

void RenderThread::end(bool parked) {
  const std::scoped_lock lock(mutex_);
  ended_ = true;
  parked_ = parked;
  changed_.notify_all();
}

// False if the thread ended first. The job may outlive this call, so it must own what it uses.
bool RenderThread::perform(std::packaged_task<void()> job) {
  std::future<void> done = job.get_future();
  std::unique_lock lock(mutex_);
  jobs_.push_back(std::move(job));
  changed_.notify_all();
  lock.unlock();
  while (done.wait_for(20ms) != std::future_status::ready) {
    if (has_ended()) return false;
    host().poll_interrupt();
  }
  done.get();
  return true;
}

std::unique_ptr<Canvas> RenderThread::open_canvas(Scene& scene, const GraphicsLink* link) const {
  const auto card = link != nullptr ? std::optional(link->card()) : std::nullopt;
  if (screen_ == Screen::none) return open_offscreen(card);
  if (card && screen_ == Screen::window) keep_egl_context(card);
  return open_window(scene, screen_ == Screen::window);
}

bool RenderThread::draw(Presenter& presenter) {
  return presenter.draw([this] { return !is_stopping(); });
}

void RenderThread::open(std::shared_ptr<Scene> scene, std::unique_ptr<GraphicsLink> link) {
  const bool finished = perform(std::packaged_task<void()>([this, scene, link = std::move(link)]() mutable {
    std::unique_ptr<Canvas> canvas = open_canvas(*scene, link.get());
    auto presenter = std::make_unique<Presenter>(scene, std::move(canvas), std::move(link));
    draw(*presenter);
    presenters_.push_back(std::move(presenter));
  }));
  if (!finished) fail_closed();
}

Snapshot RenderThread::snapshot(std::shared_ptr<Scene> scene) {
  const auto result = std::make_shared<Snapshot>();
  const bool finished = perform(std::packaged_task<void()>([this, scene, result] {
    const auto found = std::ranges::find(presenters_, scene.get(),
                                         [](const auto& presenter) { return &presenter->scene(); });
    if (found == presenters_.end() || !draw(**found)) fail_closed();
    *result = (*found)->snapshot();
  }));
  if (!finished) fail_closed();
  return std::move(*result);
}

void RenderThread::catch_up() {
  perform(std::packaged_task<void()>([this] { serve_windows(); }));
}

// Views with no window are drawn only for a snapshot.
void RenderThread::serve_windows() {
  handle_window_events();
  std::erase_if(presenters_, [](const auto& presenter) { return !presenter->is(&Scene::open); });
  for (const auto& presenter : presenters_) {
    try {
      if (screen_ == Screen::window && presenter->is(&Scene::stale)) draw(*presenter);
    } catch (const std::exception&) {
      const std::scoped_lock lock(presenter->scene().mutex);
      presenter->scene().failure = std::current_exception();
    }
  }
}

void RenderThread::run() {
  on_lost_display([this] {
    for (const auto& presenter : presenters_) {
      const std::scoped_lock lock(presenter->scene().mutex);
      presenter->scene().open = false;
    }
    end(true);
  });
  auto next_round = Clock::now();
  std::unique_lock lock(mutex_);
  while (!stopping_) {
    if (!jobs_.empty()) {
      auto job = std::move(jobs_.front());
      jobs_.pop_front();
      lock.unlock();
      job();
      lock.lock();
    } else if (screen_ != Screen::window || presenters_.empty()) {
      changed_.wait(lock);
    } else {
      changed_.wait_until(lock, next_round);
    }
    if (const auto started = Clock::now(); started >= next_round) {
      lock.unlock();
      serve_windows();
      // It rests for at least as long as it drew, to leave the card to the user's work.
      next_round = started + std::max<Clock::duration>(frame_time, 2 * (Clock::now() - started));
      lock.lock();
    }
  }
  lock.unlock();
  presenters_.clear();
  end(false);
}

}  // namespace gpulab::viewing
