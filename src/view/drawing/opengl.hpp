// The functions of OpenGL 3.3 that views use, as the current context supplies them.
#pragma once

#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>

#include "core/error.hpp"
#include "device/shared_library.hpp"

namespace gpulab::viewing {

struct OpenGlLoader {
  using Address = void (*)();
  Address (*address_of)(const char*);

  template <class Pointer>
  Pointer find(const char* symbol) const {
    const Address address = address_of(symbol);
    if (address == nullptr)
      fail("view:openGl", "gpulab.view: needs OpenGL 3.3, and this one lacks {}", symbol);
    return reinterpret_cast<Pointer>(address);
  }
};

struct OpenGl {
  OpenGlLoader library;
  GPULAB_IMPORT(glActiveTexture);
  GPULAB_IMPORT(glAttachShader);
  GPULAB_IMPORT(glBeginTransformFeedback);
  GPULAB_IMPORT(glBindBuffer);
  GPULAB_IMPORT(glBindBufferBase);
  GPULAB_IMPORT(glBindFramebuffer);
  GPULAB_IMPORT(glBindRenderbuffer);
  GPULAB_IMPORT(glBindTexture);
  GPULAB_IMPORT(glBindVertexArray);
  GPULAB_IMPORT(glBlitFramebuffer);
  GPULAB_IMPORT(glBufferData);
  GPULAB_IMPORT(glBufferSubData);
  GPULAB_IMPORT(glClear);
  GPULAB_IMPORT(glClearColor);
  GPULAB_IMPORT(glCompileShader);
  GPULAB_IMPORT(glCopyBufferSubData);
  GPULAB_IMPORT(glCreateProgram);
  GPULAB_IMPORT(glCreateShader);
  GPULAB_IMPORT(glDisable);
  GPULAB_IMPORT(glDrawArrays);
  GPULAB_IMPORT(glEnable);
  GPULAB_IMPORT(glEndTransformFeedback);
  GPULAB_IMPORT(glFinish);
  GPULAB_IMPORT(glFramebufferRenderbuffer);
  GPULAB_IMPORT(glGenBuffers);
  GPULAB_IMPORT(glGenFramebuffers);
  GPULAB_IMPORT(glGenRenderbuffers);
  GPULAB_IMPORT(glGenTextures);
  GPULAB_IMPORT(glGenVertexArrays);
  GPULAB_IMPORT(glGetBufferSubData);
  GPULAB_IMPORT(glGetError);
  GPULAB_IMPORT(glGetIntegerv);
  GPULAB_IMPORT(glGetProgramInfoLog);
  GPULAB_IMPORT(glGetProgramiv);
  GPULAB_IMPORT(glGetString);
  GPULAB_IMPORT(glGetUniformLocation);
  GPULAB_IMPORT(glLinkProgram);
  GPULAB_IMPORT(glReadPixels);
  GPULAB_IMPORT(glRenderbufferStorageMultisample);
  GPULAB_IMPORT(glScissor);
  GPULAB_IMPORT(glShaderSource);
  GPULAB_IMPORT(glTexBuffer);
  GPULAB_IMPORT(glTransformFeedbackVaryings);
  GPULAB_IMPORT(glUniform1i);
  GPULAB_IMPORT(glUniform4fv);
  GPULAB_IMPORT(glUniform4iv);
  GPULAB_IMPORT(glUseProgram);
  GPULAB_IMPORT(glViewport);
};

}  // namespace gpulab::viewing
