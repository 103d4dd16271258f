#include "view/display/x_errors.hpp"

#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <mutex>
#include <set>

#include "device/shared_library.hpp"
// Last, because it defines macros with common names.
#include <X11/Xlib.h>

namespace gpulab::viewing {
namespace {

struct Xlib {
  SharedLibrary library{"libX11.so.6", "a window"};
  GPULAB_IMPORT(XCreatePixmap);
  GPULAB_IMPORT(XFreePixmap);
  GPULAB_IMPORT(XSetErrorHandler);
  GPULAB_IMPORT(XSetIOErrorHandler);
  GPULAB_IMPORT(XUnlockDisplay);
};

const Xlib& xlib() {
  static const Xlib& functions = *new Xlib;
  return functions;
}

std::atomic<XErrorHandler> earlier_error_handler;
std::atomic<XIOErrorHandler> earlier_loss_handler;
thread_local std::function<void()> loss_action;
thread_local std::set<XID> vanished;

// Each connection counts its ids from zero, in at least the 18 lowest bits.
constexpr XID serial_bits = (1 << 18) - 1;
constexpr XID most_ids_of_a_window = 256;
thread_local XID end_of_window_serials = 0;
std::atomic<XID> end_of_lost_serials = 0;

void count_windows_as_lost() {
  static std::mutex mutex;
  const std::scoped_lock lock(mutex);
  end_of_lost_serials = std::max<XID>(end_of_lost_serials, end_of_window_serials);
}

XID use_up_a_serial(Display* display) {
  const Pixmap id = xlib().XCreatePixmap(display, DefaultRootWindow(display), 1, 1, 1);
  xlib().XFreePixmap(display, id);
  return id & serial_bits;
}

int handle_error(Display* display, XErrorEvent* error) {
  if (!loss_action) return earlier_error_handler.load()(display, error);
  if (error->error_code == BadWindow || error->error_code == BadDrawable) vanished.insert(error->resourceid);
  return 0;
}

int handle_loss(Display* display) {
  if (!loss_action) return earlier_loss_handler.load()(display);
  xlib().XUnlockDisplay(display);  // Xlib locked it for this call, and OpenGL will want it at exit.
  count_windows_as_lost();
  loss_action();
  for (;;) pause();
}

}  // namespace

void guard_against_x_errors() {
  if (const auto earlier = xlib().XSetErrorHandler(handle_error); earlier != handle_error)
    earlier_error_handler = earlier;
  if (const auto earlier = xlib().XSetIOErrorHandler(handle_loss); earlier != handle_loss)
    earlier_loss_handler = earlier;
}

bool has_vanished(unsigned long window) { return vanished.erase(window) > 0; }

void on_lost_display(std::function<void()> action) { loss_action = std::move(action); }

void skip_ids_of_lost_windows(void* connection) {
  auto* display = static_cast<Display*>(connection);
  XID serial = use_up_a_serial(display);
  for (; serial < end_of_lost_serials; ++serial) use_up_a_serial(display);
  end_of_window_serials = serial + most_ids_of_a_window;
}

}  // namespace gpulab::viewing
