// Carries a GPU's memory to OpenGL, for a thread other than the interpreter's.
#pragma once

#include <cstddef>
#include <memory>

namespace gpulab {

// Use and destroy it on one thread, with one OpenGL context current. A source must be complete, since
// nothing here is ordered with the device's other work. Each copy has finished when it returns.
class GraphicsLink {
 public:
  virtual ~GraphicsLink() = default;

  // CUDA's number for the card.
  virtual int card() const = 0;

  // Opens one OpenGL buffer to CUDA. False if it cannot be, as when another card draws the screen.
  virtual bool attach(unsigned buffer) = 0;

  virtual void copy_to_buffer(const void* source, std::size_t bytes) = 0;
  virtual void copy_to_host(void* destination, const void* source, std::size_t bytes) = 0;
};

// Null for the CPU device, whose memory OpenGL reads as it is. Call it on the interpreter's thread.
std::unique_ptr<GraphicsLink> make_graphics_link();

}  // namespace gpulab
