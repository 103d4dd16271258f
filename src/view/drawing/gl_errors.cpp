#include "view/drawing/gl_errors.hpp"

namespace gpulab::viewing {

void fail_dropped(std::string_view evidence) {
  fail("view:dropped",
       "gpulab.view: the graphics driver has dropped this view's work ({}), as it does after a stall. "
       "No array is harmed. Close the view and open another; dmesg may name the stall as an Xid",
       evidence);
}

void check_errors(const OpenGl& gl, std::string_view action) {
  const GLenum error = gl.glGetError();
  if (error == GL_CONTEXT_LOST) fail_dropped("it reset the OpenGL context");
  if (error == GL_OUT_OF_MEMORY)
    fail("view:openGl", "gpulab.view: OpenGL ran out of memory while {}. Show less, or close other views",
         action);
  if (error != GL_NO_ERROR)
    fail("view:openGl", "gpulab.view: OpenGL failed with {:#x} while {}", error, action);
}

}  // namespace gpulab::viewing
