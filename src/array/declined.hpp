// How a function says that it has no device code for what it was given.
#pragma once

#include <string>

#include "core/error.hpp"

namespace gpulab {

// Thrown for a form of a function that has no device code. The host then takes the counted fallback.
class Declined : public Error {
 public:
  explicit Declined(const std::string& form) : Error("fallback:declined", form) {}
};

// `form` completes "no device code for ...".
[[noreturn]] inline void decline(const std::string& form) { throw Declined(form); }

}  // namespace gpulab
