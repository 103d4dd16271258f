// Stands in front of EGL, to list drawing commands, or to drop work or refuse a context as NVIDIA's driver
// does. A file's presence says what.
#include <dlfcn.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static void* real_address(const char* name) {
  void* (*find)(const char*) = dlsym(dlopen(REAL_EGL, RTLD_NOW), "eglGetProcAddress");
  return find(name);
}

static int is_asked(const char* file) { return access(file, F_OK) == 0; }

static void blit(int a, int b, int c, int d, int e, int f, int g, int h, unsigned mask, unsigned filter) {
  __typeof__(blit)* real = real_address("glBlitFramebuffer");
  if (!is_asked("drop-drawing")) real(a, b, c, d, e, f, g, h, mask, filter);
}

static void write_buffer(unsigned target, long offset, long bytes, const void* data) {
  __typeof__(write_buffer)* real = real_address("glBufferSubData");
  if (!is_asked("drop-copies") && unlink("drop-one-copy") != 0) real(target, offset, bytes, data);
}

// After the interrupt it draws slowly, so that the interpreter acts before the picture is finished.
static void draw(unsigned mode, int first, int count) {
  static int interrupted;
  __typeof__(draw)* real = real_address("glDrawArrays");
  if (is_asked("draws")) {
    FILE* list = fopen("draws", "a");
    fprintf(list, "%d\n", count);
    fclose(list);
  }
  if (unlink("interrupt-drawing") == 0) interrupted = kill(getpid(), SIGINT) == 0;
  if (interrupted) sleep(1);
  real(mode, first, count);
}

static unsigned next_error(void) {
  enum { context_lost = 0x507 };
  __typeof__(next_error)* real = real_address("glGetError");
  return is_asked("reset") ? context_lost : real();
}

unsigned eglMakeCurrent(void* display, void* drawn, void* read, void* context) {
  static _Atomic int threads_with_a_context;
  static _Thread_local int has_a_context;
  __typeof__(eglMakeCurrent)* real = real_address("eglMakeCurrent");
  const int is_busy = is_asked("glx-is-current") && threads_with_a_context == has_a_context;
  if (context != NULL && (is_busy || is_asked("refuse-contexts"))) return 0;
  threads_with_a_context += (context != NULL) - has_a_context;
  has_a_context = context != NULL;
  return real(display, drawn, read, context);
}

void* eglGetProcAddress(const char* name) {
  if (strcmp(name, "glBlitFramebuffer") == 0) return blit;
  if (strcmp(name, "glDrawArrays") == 0) return draw;
  if (strcmp(name, "glBufferSubData") == 0) return write_buffer;
  return strcmp(name, "glGetError") == 0 ? next_error : real_address(name);
}
