#include "view/display/painter.hpp"

#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <cstdlib>

#include "core/host.hpp"
#include "view/display/x_errors.hpp"

namespace gpulab::viewing {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

constexpr auto frame_time = 16667us;

std::array<Painter*, 3> painters{};  // never destroyed, as their threads may never end
pid_t process_with_painters = 0;

// Signals such as Ctrl-C's are for the interpreter, and a thread is born with its parent's mask.
template <class Body>
std::thread start_deaf_thread(Body body) {
  sigset_t blocked;
  sigset_t before;
  sigfillset(&blocked);
  for (const int fault : {SIGSEGV, SIGBUS, SIGFPE, SIGILL}) sigdelset(&blocked, fault);
  pthread_sigmask(SIG_BLOCK, &blocked, &before);
  const auto restore = [](sigset_t* mask) { pthread_sigmask(SIG_SETMASK, mask, nullptr); };
  const std::unique_ptr<sigset_t, decltype(restore)> restorer(&before);
  return std::thread(body);
}

// In the child of a fork, a driver's exit handlers would free what the parent is still drawing with.
void skip_other_exit_handlers() {
  const auto leave = [](int status, void* /*unused*/) {
    std::fflush(nullptr);
    _exit(status);
  };
  on_exit(leave, nullptr);
}

[[noreturn]] void fail_closed() {
  fail("view:closed", "gpulab.view: this view's window has just been closed");
}

[[noreturn]] void fail_refused() {
  fail("view:openGl",
       "gpulab.view: the driver refuses this view's OpenGL context. Close the view, and open another");
}

}  // namespace

struct Painter::Easel {
  std::shared_ptr<Scene> scene;
  std::unique_ptr<Canvas> canvas;
  std::optional<Renderer> renderer;

  ~Easel() {
    if (canvas) canvas->make_current();
  }

  bool is(bool Scene::*state) const {
    const std::scoped_lock lock(scene->mutex);
    return (*scene).*state;
  }

  // False if the view was closed, or the painter told to stop, before the picture was finished.
  bool draw(Painter& painter) {
    try {
      return draw_latest(painter);
    } catch (const Error&) {
      handle_window_events();  // A driver may report a destroyed window as any error.
      if (is(&Scene::open)) throw;
      return false;
    }
  }

  bool draw_latest(Painter& painter) {
    if (!canvas->make_current()) fail_refused();
    std::unique_lock lock(scene->mutex);
    std::shared_ptr<const Frame> frame = std::move(scene->waiting);
    const Settings settings = scene->settings;
    scene->stale = false;
    lock.unlock();

    if (frame) renderer->load(*std::exchange(frame, nullptr));
    const auto still_wanted = [&] {
      handle_window_events();
      return is(&Scene::open) && !painter.is_stopping();
    };
    if (!renderer->draw(settings, still_wanted)) return false;
    canvas->show(renderer->target(), settings);

    lock.lock();
    scene->interop = renderer->uses_interop();
    ++scene->frames_drawn;
    return true;
  }
};

Painter::Painter(Screen screen) : screen_(screen), thread_(start_deaf_thread([this] { run(); })) {}

Painter& Painter::of(Screen screen) {
  // Drivers take themselves apart in exit handlers, so drawing must stop before any of those runs. The
  // exiting thread's own objects go first of all; the handler is for a host that exits from another.
  struct Stopper {
    Stopper() { std::atexit(stop_all); }
    ~Stopper() { stop_all(); }
  };
  thread_local const Stopper stopper;
  process_with_painters = getpid();
  Painter*& painter = painters[static_cast<std::size_t>(screen)];
  if (painter == nullptr || painter->has_ended()) painter = new Painter(screen);
  return *painter;
}

bool Painter::is_forked_process() { return process_with_painters != 0 && process_with_painters != getpid(); }

void Painter::refuse_forked_process() {
  if (!is_forked_process()) return;
  fail("view:forked",
       "gpulab.view: this process was forked from one that uses views, so it cannot. Return the data, and "
       "show "
       "it there");
}

void Painter::stop_all() {
  if (is_forked_process()) return skip_other_exit_handlers();
  for (Painter* painter : painters) {
    if (painter == nullptr) continue;
    std::unique_lock lock(painter->mutex_);
    if (std::exchange(painter->stopping_, true)) continue;
    painter->changed_.notify_all();
    painter->changed_.wait_for(lock, 10s, [&] { return painter->ended_; });  // A display may have hung.
    // A driver tidies up after a thread as it ends, which must not overlap its exit handler.
    if (painter->ended_ && !painter->parked_) painter->thread_.join();
  }
  let_go_of_egl();
}

bool Painter::is_stopping() {
  const std::scoped_lock lock(mutex_);
  return stopping_;
}

bool Painter::has_ended() {
  const std::scoped_lock lock(mutex_);
  return ended_;
}

void Painter::end(bool parked) {
  const std::scoped_lock lock(mutex_);
  ended_ = true;
  parked_ = parked;
  changed_.notify_all();
}

// False if the thread ended first. The task may outlive this call, so it must own what it uses.
bool Painter::perform(std::packaged_task<void()> task) {
  std::future<void> done = task.get_future();
  std::unique_lock lock(mutex_);
  tasks_.push_back(std::move(task));
  changed_.notify_all();
  lock.unlock();
  while (done.wait_for(20ms) != std::future_status::ready) {
    if (has_ended()) return false;
    host().poll_interrupt();
  }
  done.get();
  return true;
}

std::unique_ptr<Canvas> Painter::open_canvas(Scene& scene, const GraphicsLink* link) const {
  const auto card = link != nullptr ? std::optional(link->card()) : std::nullopt;
  if (screen_ == Screen::none) return open_offscreen(card);
  if (card && screen_ == Screen::window) hold_egl(card);
  return open_window(scene, screen_ == Screen::window);
}

void Painter::open(std::shared_ptr<Scene> scene, std::unique_ptr<GraphicsLink> link) {
  const bool finished = perform(std::packaged_task<void()>([this, scene, link = std::move(link)]() mutable {
    const auto easel = std::make_shared<Easel>();
    easel->scene = scene;
    easel->canvas = open_canvas(*scene, link.get());
    if (!easel->canvas->make_current()) fail_refused();
    easel->renderer.emplace(easel->canvas->loader(), scene->picture.kind, std::move(link));
    scene->renderer = easel->renderer->name();  // Nobody else has the scene yet.
    easel->draw(*this);
    easels_.push_back(easel);
  }));
  if (!finished) fail_closed();
}

Snapshot Painter::snapshot(std::shared_ptr<Scene> scene) {
  const auto result = std::make_shared<Snapshot>();
  const bool finished = perform(std::packaged_task<void()>([this, scene, result] {
    const auto found = std::ranges::find(easels_, scene, &Easel::scene);
    if (found == easels_.end() || !(*found)->draw(*this)) fail_closed();
    *result = (*found)->renderer->target().read();
  }));
  if (!finished) fail_closed();
  return std::move(*result);
}

void Painter::catch_up() {
  perform(std::packaged_task<void()>([this] { attend(); }));
}

// Views with no window are drawn only for a snapshot.
void Painter::attend() {
  handle_window_events();
  std::erase_if(easels_, [](const auto& easel) { return !easel->is(&Scene::open); });
  for (const auto& easel : easels_) {
    try {
      if (screen_ == Screen::window && easel->is(&Scene::stale)) easel->draw(*this);
    } catch (const std::exception&) {
      const std::scoped_lock lock(easel->scene->mutex);
      easel->scene->failure = std::current_exception();
    }
  }
}

void Painter::run() {
  on_lost_display([this] {
    for (const auto& easel : easels_) {
      const std::scoped_lock lock(easel->scene->mutex);
      easel->scene->open = false;
    }
    end(true);
  });
  auto next_round = Clock::now();
  std::unique_lock lock(mutex_);
  while (!stopping_) {
    if (!tasks_.empty()) {
      auto task = std::move(tasks_.front());
      tasks_.pop_front();
      lock.unlock();
      task();
      lock.lock();
    } else if (screen_ != Screen::window || easels_.empty()) {
      changed_.wait(lock);
    } else {
      changed_.wait_until(lock, next_round);
    }
    if (const auto started = Clock::now(); started >= next_round) {
      lock.unlock();
      attend();
      // It rests for at least as long as it drew, to leave the card to the user's work.
      next_round = started + std::max<Clock::duration>(frame_time, 2 * (Clock::now() - started));
      lock.lock();
    }
  }
  lock.unlock();
  easels_.clear();
  end(false);
}

}  // namespace gpulab::viewing
