// What gpulab.view calls. A view is known by its number; one that is not listed here is closed.
#include <algorithm>
#include <list>

#include "builtins/arguments.hpp"
#include "core/host.hpp"
#include "device/selection.hpp"
#include "view/display/render_thread.hpp"
#include "view/packing.hpp"
#include "view/properties.hpp"

namespace gpulab::viewing {
namespace {

constexpr std::size_t most_views = 32;

// Only the interpreter's thread may free device memory, so it keeps each frame's until the frame is dropped.
struct FrameMemory {
  Buffer values;
  std::weak_ptr<const Frame> frame;
};

struct View {
  std::shared_ptr<Scene> scene = std::make_shared<Scene>();
  RenderThread* render_thread = nullptr;
  bool has_window = false;
  int card = selected_card();
  std::list<FrameMemory> frame_memory;
};

// Never destroyed, since a render thread may be reading a frame when the process ends.
auto& views = *new std::map<double, View>;
double views_opened = 0;

void free_finished() {
  for (auto next = views.begin(); next != views.end();) {
    View& view = next->second;
    std::unique_lock lock(view.scene->mutex);
    if (view.card != selected_card()) view.scene->open = false;
    if (!view.scene->open) view.scene->waiting.reset();
    std::erase_if(view.frame_memory, [](const FrameMemory& memory) { return memory.frame.expired(); });
    const bool finished = !view.scene->open && view.frame_memory.empty();
    lock.unlock();
    next = finished ? views.erase(next) : std::next(next);
  }
}

View* find_open(const Call& call) {
  RenderThread::refuse_forked_process();
  free_finished();
  const std::vector<double> id = numbers_of(call[0]);
  if (id.size() > 1) fail("view:several", "gpulab.view: this takes one view at a time, got {}", id.size());
  const auto found = id.empty() ? views.end() : views.find(id[0]);
  if (found == views.end()) return nullptr;
  const std::scoped_lock lock(found->second.scene->mutex);
  return found->second.scene->open ? &found->second : nullptr;
}

View& require_open(const Call& call) {
  View* view = find_open(call);
  if (view == nullptr) fail("view:closed", "gpulab.view: this view has been closed. Open another");
  return *view;
}

// Replaces any frame that is still waiting, so a fast loop skips frames instead of waiting for the screen.
void post(View& view, Packed packed) {
  auto frame = std::make_shared<Frame>(
      Frame{packed.picture, packed.pieces, static_cast<const float*>(packed.words.data())});
  view.frame_memory.push_back({std::move(packed.words), frame});
  const std::scoped_lock lock(view.scene->mutex);
  view.scene->picture = packed.picture;
  view.scene->waiting = std::move(frame);
  view.scene->stale = true;
}

void mark_closed(View& view) {
  const std::scoped_lock lock(view.scene->mutex);
  view.scene->open = false;
}

void close(View& view) {
  mark_closed(view);
  if (view.render_thread != nullptr) view.render_thread->catch_up();
}

void open_on(Screen screen, View& view) {
  view.render_thread = &RenderThread::of(screen);
  view.render_thread->open(view.scene, make_graphics_link());
  view.has_window = screen == Screen::window;
}

// EGL may refuse, as NVIDIA's does after other code has made a window. A hidden window then draws.
void open_invisible(View& view) {
  try {
    open_on(Screen::none, view);
  } catch (const NoOffscreen& problem) {
    try {
      open_on(Screen::hidden_window, view);
    } catch (const NoWindow&) {
      throw Error(problem);
    }
  }
}

void open_with_any_canvas(View& view, bool wants_window) {
  try {
    if (wants_window) return open_on(Screen::window, view);
  } catch (const NoWindow& problem) {
    host().warn("view:noWindow", fmt::format("gpulab.view: drawing off screen, for snapshot, because {}. "
                                             "Pass 'Visible', false to ask for that",
                                             problem.what()));
  }
  open_invisible(view);
}

// view_open(wants_window, kind or [], count of arrays, arrays..., names and values...)
void open(Call& call) {
  RenderThread::refuse_forked_process();
  free_finished();
  if (views.size() >= most_views) {
    fail("view:tooMany",
         "gpulab.view: {} views are open, which is the limit. Use update to reuse one, or close some",
         most_views);
  }
  const auto count = static_cast<std::size_t>(whole_number(call, call[2], "the count of arrays"));
  if (count < 1 || count > 3 || 3 + count > call.size())
    fail("view:badData", "gpulab.view: takes one to three arrays first, got {}", count);
  const auto data = call.arguments.subspan(3, count);
  const Kind kind = is_text(call[1]) ? kind_named(call[1]) : kind_for(data);
  const Settings settings = with_properties({}, call.arguments.subspan(3 + count));
  Packed packed = pack(kind, data, settings.limits);
  check_slice(packed.picture, settings);

  View& view = views[++views_opened];
  try {
    view.scene->settings = settings;
    post(view, std::move(packed));
    open_with_any_canvas(view, numbers_of(call[0]).at(0) != 0);
  } catch (...) {
    mark_closed(view);
    free_finished();
    throw;
  }
  free_finished();
  call.give(number(views_opened));
}

void update(Call& call) {
  View* view = find_open(call);
  if (view == nullptr) return;
  Scene& scene = *view->scene;
  std::unique_lock lock(scene.mutex);
  const Kind kind = scene.picture.kind;
  const auto limits = scene.settings.limits;
  const std::exception_ptr failure = std::exchange(scene.failure, nullptr);
  lock.unlock();
  post(*view, pack(kind, call.arguments.subspan(1), limits));
  free_finished();
  if (failure) std::rethrow_exception(failure);
}

void snapshot(Call& call) {
  View& view = require_open(call);
  const auto image = std::make_shared<Snapshot>(view.render_thread->snapshot(view.scene));
  free_finished();
  call.give(HostArray{ElementType::uint8, {image->height, image->width, 3}, image->planes.data(), image});
}

void set(Call& call) {
  View* view = find_open(call);
  if (view == nullptr) return;
  Scene& scene = *view->scene;
  const std::scoped_lock lock(scene.mutex);
  Settings settings = with_properties(scene.settings, call.arguments.subspan(1));
  if (settings.slice != scene.settings.slice) check_slice(scene.picture, settings);
  scene.settings = std::move(settings);
  scene.stale = true;
}

void get(Call& call) {
  const View& view = require_open(call);
  Scene& scene = *view.scene;
  const std::scoped_lock lock(scene.mutex);
  Record record = properties_of(scene.picture, scene.settings);
  record.insert(record.end(), {{"Visible", truth(view.has_window)},
                               {"Renderer", scene.renderer},
                               {"Interop", truth(scene.interop)},
                               {"FramesDrawn", number(static_cast<double>(scene.frames_drawn))}});
  call.give(std::move(record));
}

void has_window(Call& call) {
  const View* view = find_open(call);
  call.give(truth(view != nullptr && view->has_window));
}

void close_one(Call& call) {
  if (View* view = find_open(call)) close(*view);
  free_finished();
}

void close_all(Call& /*call*/) {
  RenderThread::refuse_forked_process();
  for (auto& entry : views) close(entry.second);
  free_finished();
}

// The last variable has gone. A window stays, as a figure does, but needs its frame no more once drawn.
void release(Call& call) {
  if (RenderThread::is_forked_process()) return;
  View* view = find_open(call);
  if (view == nullptr) return;
  if (!view->has_window) mark_closed(*view);
  view->render_thread->catch_up();
  free_finished();
}

// These refuse a sparse matrix in the user's terms, as they do any other value that they cannot use.
const std::vector<Function> taking_values{
    {"view_open", 3, any_number, open, Reach::internal},
    {"view_update", 2, 4, update, Reach::internal},
    {"view_set", 1, any_number, set, Reach::internal},
};
const Family view_value_family(taking_values);
const SparseFamily view_sparse_family(taking_values);

const Family view_family{
    {"view_snapshot", 1, 1, snapshot, Reach::internal},
    {"view_get", 1, 1, get, Reach::internal},
    {"view_is_open", 1, 1, [](Call& call) { call.give(truth(find_open(call) != nullptr)); }, Reach::internal},
    {"view_has_window", 1, 1, has_window, Reach::internal},
    {"view_close", 1, 1, close_one, Reach::internal},
    {"view_close_all", 0, 0, close_all, Reach::internal},
    {"view_release", 1, 1, release, Reach::internal},
};

}  // namespace
}  // namespace gpulab::viewing
