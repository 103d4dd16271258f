// A compiler at work, beside the interpreter.
#pragma once

#include <chrono>
#include <string>

namespace gpulab {

// Destroying it stops the compiler, and waits for that.
class Compiling {
 public:
  virtual ~Compiling() = default;

  virtual bool ends_within(std::chrono::milliseconds patience) = 0;

  // Call it once, after the end. It throws the compiler's error.
  virtual std::string code() = 0;

  // Asks it to give up. False if destroying it now would still be a long wait.
  virtual bool stop() { return true; }
};

}  // namespace gpulab
