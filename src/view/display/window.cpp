// A canvas in a window, through GLFW.
#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <set>

#include "view/display/canvas.hpp"
#include "view/display/gestures.hpp"
#include "view/display/private_library.hpp"
#include "view/display/x_errors.hpp"

namespace gpulab::viewing {
namespace {

// GLFW's state is global and belongs to one thread, and a user's MEX file may use GLFW on another.
struct Glfw {
  PrivateLibrary library{SharedLibrary("libglfw.so.3", "a window")};
  GPULAB_IMPORT(glfwCreateWindow);
  GPULAB_IMPORT(glfwDestroyWindow);
  GPULAB_IMPORT(glfwGetCurrentContext);
  GPULAB_IMPORT(glfwGetCursorPos);
  GPULAB_IMPORT(glfwGetError);
  GPULAB_IMPORT(glfwGetMouseButton);
  GPULAB_IMPORT(glfwGetProcAddress);
  GPULAB_IMPORT(glfwGetWindowSize);
  GPULAB_IMPORT(glfwGetWindowUserPointer);
  GPULAB_IMPORT(glfwInit);
  GPULAB_IMPORT(glfwMakeContextCurrent);
  GPULAB_IMPORT(glfwPollEvents);
  GPULAB_IMPORT(glfwSetCharCallback);
  GPULAB_IMPORT(glfwSetCursorPosCallback);
  GPULAB_IMPORT(glfwSetFramebufferSizeCallback);
  GPULAB_IMPORT(glfwSetKeyCallback);
  GPULAB_IMPORT(glfwSetScrollCallback);
  GPULAB_IMPORT(glfwSetWindowCloseCallback);
  GPULAB_IMPORT(glfwSetWindowRefreshCallback);
  GPULAB_IMPORT(glfwSetWindowSize);
  GPULAB_IMPORT(glfwSetWindowTitle);
  GPULAB_IMPORT(glfwSetWindowUserPointer);
  GPULAB_IMPORT(glfwSwapBuffers);
  GPULAB_IMPORT(glfwSwapInterval);
  GPULAB_IMPORT(glfwTerminate);
  GPULAB_IMPORT(glfwWindowHint);
};

const Glfw& glfw() {
  thread_local const Glfw functions;
  return functions;
}

class Window;
thread_local std::set<Window*> windows;

// The connection to the display lasts only while there are windows.
void disconnect_if_idle() {
  if (windows.empty()) glfw().glfwTerminate();
}

[[noreturn]] void give_up() {
  const char* description = nullptr;
  glfw().glfwGetError(&description);
  const std::string reason = description != nullptr ? description : "GLFW gives no reason";
  disconnect_if_idle();
  throw NoWindow(fmt::format("no window opens ({})", reason));
}

// Zero under Wayland.
template <class Result, class... Arguments>
Result ask_of_x(const char* function, Arguments... arguments) {
  if (!glfw().library.has(function)) return {};
  return glfw().library.find<Result (*)(Arguments...)>(function)(arguments...);
}

GLFWwindow* create_window(const Settings& settings, bool visible) {
  guard_against_x_errors();
  if (glfw().glfwInit() == GLFW_FALSE) give_up();
  if (void* display = ask_of_x<void*>("glfwGetX11Display")) skip_ids_of_lost_windows(display);
  glfw().glfwWindowHint(GLFW_VISIBLE, visible ? GLFW_TRUE : GLFW_FALSE);
  glfw().glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfw().glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
  glfw().glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfw().glfwWindowHint(GLFW_CONTEXT_ROBUSTNESS, GLFW_LOSE_CONTEXT_ON_RESET);
  glfw().glfwWindowHint(GLFW_FOCUSED, GLFW_FALSE);                   // The prompt keeps the keyboard.
  glfw().glfwWindowHint(GLFW_COCOA_RETINA_FRAMEBUFFER, GLFW_FALSE);  // Positions are pixels, on Wayland too.
  GLFWwindow* handle =
      glfw().glfwCreateWindow(settings.size[0], settings.size[1], settings.title.c_str(), nullptr, nullptr);
  guard_against_x_errors();
  if (handle == nullptr) give_up();
  return handle;
}

class Window final : public Canvas {
 public:
  Window(Scene& scene, const Settings& settings, bool visible)
      : scene_(scene),
        handle_(create_window(settings, visible)),
        title_(settings.title),
        size_(settings.size) {
    windows.insert(this);
    has_vanished(x_id_);  // An earlier window may have had this number.
    glfw().glfwSetWindowUserPointer(handle_, this);
    glfw().glfwSetCursorPosCallback(handle_, relay<&Window::on_move>);
    glfw().glfwSetScrollCallback(handle_, relay<&Window::on_scroll>);
    glfw().glfwSetKeyCallback(handle_, relay<&Window::on_key>);
    glfw().glfwSetCharCallback(handle_, relay<&Window::on_character>);
    glfw().glfwSetFramebufferSizeCallback(handle_, relay<&Window::on_resize>);
    glfw().glfwSetWindowRefreshCallback(handle_, relay<&Window::on_exposure>);
    glfw().glfwSetWindowCloseCallback(handle_, relay<&Window::on_close>);
    glfw().glfwGetCursorPos(handle_, &pointer_.x, &pointer_.y);
    make_current();
    glfw().glfwSwapInterval(0);  // One thread serves every window, so it keeps its own time.
  }

  ~Window() override {
    glfw().glfwDestroyWindow(handle_);
    windows.erase(this);
    disconnect_if_idle();
  }

  bool make_current() override {
    if (exists()) glfw().glfwMakeContextCurrent(handle_);
    if (glfw().glfwGetCurrentContext() == handle_) return !vanished_;
    glfw().glfwMakeContextCurrent(nullptr);
    return false;
  }

  OpenGlLoader loader() const override { return {glfw().glfwGetProcAddress}; }

  void show(const RenderTarget& target, const Settings& settings) override {
    if (std::exchange(title_, settings.title) != settings.title)
      glfw().glfwSetWindowTitle(handle_, title_.c_str());
    if (std::exchange(asked_size_, settings.size) != settings.size)
      glfw().glfwSetWindowSize(handle_, settings.size[0], settings.size[1]);
    if (!exists()) return;
    target.copy_to_window(size_);
    glfw().glfwSwapBuffers(handle_);
  }

  void close_if_vanished() {
    if (!has_vanished(x_id_)) return;
    vanished_ = true;
    relay<&Window::on_close>(handle_);
  }

 private:
  // Asks the server, since Mesa makes buffers of a random size for a window that another program has
  // destroyed.
  bool exists() {
    glfw().glfwGetWindowSize(handle_, nullptr, nullptr);
    close_if_vanished();
    return !vanished_;
  }

  // A handler returns whether the picture must be drawn again.
  template <auto handler, class... Arguments>
  static void relay(GLFWwindow* handle, Arguments... arguments) {
    auto& window = *static_cast<Window*>(glfw().glfwGetWindowUserPointer(handle));
    const std::scoped_lock lock(window.scene_.mutex);
    if ((window.*handler)(arguments...)) window.scene_.stale = true;
  }

  bool is_down(int button) const { return glfw().glfwGetMouseButton(handle_, button) == GLFW_PRESS; }

  bool on_move(double x, double y) {
    const Point from = std::exchange(pointer_, {x, y});
    const bool left = is_down(GLFW_MOUSE_BUTTON_LEFT);
    if (!left && !is_down(GLFW_MOUSE_BUTTON_RIGHT) && !is_down(GLFW_MOUSE_BUTTON_MIDDLE)) return false;
    drag(scene_, from, pointer_, left);
    return true;
  }

  bool on_scroll(double /*sideways*/, double notches) {
    zoom(scene_, pointer_, notches);
    return true;
  }

  bool on_key(int key, int /*code*/, int action, int /*modifiers*/) {
    if (action == GLFW_RELEASE) return false;
    switch (key) {
      case GLFW_KEY_ESCAPE: return on_close();
      case GLFW_KEY_UP: step_slice(scene_, 1); return true;
      case GLFW_KEY_DOWN: step_slice(scene_, -1); return true;
      default: return false;
    }
  }

  // By character, so that they are the keys so marked on any keyboard.
  bool on_character(unsigned character) {
    if (character == 'r') scene_.settings.camera = {};
    if (character >= '1' && character <= '3') slice_along(scene_, static_cast<int>(character - '1'));
    return true;
  }

  // The echo of a size that was asked for must not undo a later request.
  bool on_resize(int width, int height) {
    if (width < 1 || height < 1) return false;
    size_ = {width, height};
    if (size_ != asked_size_) scene_.settings.size = asked_size_ = size_;
    return true;
  }

  bool on_exposure() { return true; }

  bool on_close() {
    scene_.open = false;
    return false;
  }

  Scene& scene_;
  GLFWwindow* handle_;
  unsigned long x_id_ = ask_of_x<unsigned long>("glfwGetX11Window", handle_);
  bool vanished_ = false;
  std::string title_;
  std::array<int, 2> size_;
  std::array<int, 2> asked_size_ = size_;
  Point pointer_;
};

}  // namespace

std::unique_ptr<Canvas> open_window(Scene& scene, bool visible) {
  std::unique_lock lock(scene.mutex);
  const Settings settings = scene.settings;
  lock.unlock();
  try {
    return std::make_unique<Window>(scene, settings, visible);
  } catch (const Error& problem) {
    throw NoWindow(problem.what());
  }
}

void handle_window_events() {
  if (windows.empty()) return;
  glfw().glfwPollEvents();
  for (Window* window : windows) window->close_if_vanished();
}

}  // namespace gpulab::viewing
