// Takes the place of this folder when the build finds no OpenGL headers.
#include "builtins/table.hpp"

namespace gpulab {
namespace {

void refuse(Call& /*call*/) {
  fail("device:missingLibrary",
       "gpulab.view: gpulab was built without the headers of OpenGL, EGL and GLFW. Install them (on Debian, "
       "libglfw3-dev and libegl-dev) and build again");
}

const Family without_opengl_family{{"view_open", 0, any_number, refuse, Reach::internal}};

}  // namespace
}  // namespace gpulab
