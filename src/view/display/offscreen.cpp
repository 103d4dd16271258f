// A canvas with no window, through EGL.
#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <algorithm>
#include <condition_variable>
#include <future>
#include <thread>

#include "view/display/canvas.hpp"

namespace gpulab::viewing {
namespace {

struct Egl {
  SharedLibrary library{"libEGL.so.1", "gpulab.view without a window"};
  GPULAB_IMPORT(eglBindAPI);
  GPULAB_IMPORT(eglCreateContext);
  GPULAB_IMPORT(eglDestroyContext);
  GPULAB_IMPORT(eglGetPlatformDisplay);
  GPULAB_IMPORT(eglGetProcAddress);
  GPULAB_IMPORT(eglInitialize);
  GPULAB_IMPORT(eglMakeCurrent);
};

const Egl& egl() {
  static const Egl& functions = *new Egl;
  return functions;
}

std::vector<EGLDeviceEXT> devices_for(std::optional<int> card) {
  const auto list =
      reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(egl().eglGetProcAddress("eglQueryDevicesEXT"));
  const auto query =
      reinterpret_cast<PFNEGLQUERYDEVICEATTRIBEXTPROC>(egl().eglGetProcAddress("eglQueryDeviceAttribEXT"));
  std::vector<EGLDeviceEXT> devices(64);
  EGLint count = 0;
  if (list == nullptr || query == nullptr || !list(std::ssize(devices), devices.data(), &count)) return {};
  devices.resize(count);
  std::ranges::stable_partition(devices, [&](EGLDeviceEXT device) {
    EGLAttrib number = -1;
    return card && query(device, EGL_CUDA_DEVICE_NV, &number) && number == *card;
  });
  return devices;
}

// A display is never terminated, since other code in the process may share it.
class Offscreen final : public Canvas {
 public:
  Offscreen(EGLDisplay display, EGLContext context) : display_(display), context_(context) {}

  ~Offscreen() override {
    bind(EGL_NO_CONTEXT);
    egl().eglDestroyContext(display_, context_);
  }

  bool make_current() override {
    if (bind(context_)) return true;
    bind(EGL_NO_CONTEXT);
    return false;
  }

  OpenGlLoader loader() const override { return {egl().eglGetProcAddress}; }

 private:
  bool bind(EGLContext context) {
    return egl().eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context) == EGL_TRUE;
  }

  EGLDisplay display_;
  EGLContext context_;
};

std::unique_ptr<Canvas> create_context(std::optional<int> card) {
  for (EGLDeviceEXT device : devices_for(card)) {
    EGLDisplay display = egl().eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, nullptr);
    if (!egl().eglInitialize(display, nullptr, nullptr) || !egl().eglBindAPI(EGL_OPENGL_API)) continue;
    // Unless it is asked to tell of a reset, a driver goes on as if the lost work had been done. Not all can.
    for (const EGLint on_reset : {EGL_LOSE_CONTEXT_ON_RESET, EGL_NO_RESET_NOTIFICATION}) {
      const EGLint wanted[] = {EGL_CONTEXT_MAJOR_VERSION,
                               3,
                               EGL_CONTEXT_MINOR_VERSION,
                               3,
                               EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY,
                               on_reset,
                               EGL_NONE};
      EGLContext context = egl().eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, wanted);
      if (context != EGL_NO_CONTEXT) return std::make_unique<Offscreen>(display, context);
    }
  }
  fail("view:openGl",
       "gpulab.view: EGL finds no driver with OpenGL 3.3. Install that of your card, or Mesa's, which needs "
       "none (on Debian, libegl-mesa0 and libgl1-mesa-dri)");
}

// A thread that does nothing but keep a context current.
class ContextKeeper {
 public:
  explicit ContextKeeper(std::optional<int> card) {
    std::packaged_task<void()> start([this, card] { take_a_context(card); });
    std::future<void> outcome = start.get_future();
    thread_ = std::jthread([this, start = std::move(start)](const std::stop_token& stop) mutable {
      start();
      sleep_until(stop);
      canvas_.reset();
    });
    outcome.get();
  }

 private:
  void take_a_context(std::optional<int> card) {
    canvas_ = create_context(card);
    if (canvas_->make_current()) return;
    fail("view:openGl",
         "gpulab.view: the driver refuses to draw off screen, as NVIDIA's does while other code in this "
         "program has an OpenGL window. Close that, or open a view before it");
  }

  static void sleep_until(const std::stop_token& stop) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any().wait(lock, stop, [] { return false; });
  }

  std::unique_ptr<Canvas> canvas_;
  std::jthread thread_;
};

std::mutex keeper_mutex;
ContextKeeper* keeper = nullptr;  // not destroyed at exit, since the child of a fork has no such thread

void require_keeper(std::optional<int> card) {
  const std::scoped_lock lock(keeper_mutex);
  if (keeper == nullptr) keeper = new ContextKeeper(card);
}

}  // namespace

std::unique_ptr<Canvas> open_offscreen(std::optional<int> card) {
  try {
    require_keeper(card);
    return create_context(card);
  } catch (const Error& problem) {
    throw NoOffscreen(problem);
  }
}

void keep_egl_context(std::optional<int> card) {
  try {
    require_keeper(card);
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch): a view that needs EGL will try again, and report
  }
}

void release_egl_context() {
  const std::scoped_lock lock(keeper_mutex);
  delete std::exchange(keeper, nullptr);
}

}  // namespace gpulab::viewing
