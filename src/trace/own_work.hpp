// Keeps the cost of watching out of the times that a profile gives to the user's lines.
#pragma once

namespace gpulab::trace {

// A clock for this thread, which stands still while any OwnWork lives.
double program_seconds();

class OwnWork {
 public:
  OwnWork();
  OwnWork(const OwnWork&) = delete;
  OwnWork& operator=(const OwnWork&) = delete;
  ~OwnWork();

  static bool is_running();

  // Takes time that has already passed off the program's clock.
  static void claim(double seconds);

  // Measures how much of an OwnWork falls outside its own readings of the clock, to leave that out too.
  static void calibrate();
};

}  // namespace gpulab::trace
