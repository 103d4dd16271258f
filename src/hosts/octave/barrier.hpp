// The one place where gpulab's exceptions become Octave's errors. Any other would abort Octave.
#pragma once

#include <utility>

namespace gpulab::octave_host {

// Call it inside a catch block.
[[noreturn]] void raise_in_octave();

template <class Action>
auto guarded(Action&& action) -> decltype(action()) {
  try {
    return std::forward<Action>(action)();
  } catch (...) {
    raise_in_octave();
  }
}

// From Octave 9, a call that is an operand or an argument asks for -1 outputs, which means one.
inline int outputs_wanted(int asked) { return asked < 0 ? 1 : asked; }

}  // namespace gpulab::octave_host
