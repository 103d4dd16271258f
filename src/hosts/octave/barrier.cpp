#include "barrier.hpp"

#include <octave/oct.h>

#include "common/boundary.hpp"

namespace gpulab::octave_host {

void raise_in_octave() {
  try {
    throw;
  } catch (const octave::execution_exception&) {
    throw;
  } catch (const octave::interrupt_exception&) {
    throw;
  } catch (const octave::exit_exception&) {
    throw;
  } catch (const std::exception& problem) {
    const Error shown = hosts::as_error(problem);
    error_with_id(shown.id().c_str(), "%s", shown.what());
  }
}

}  // namespace gpulab::octave_host
