#include "barrier.hpp"

#include <octave/oct.h>

#include "common/boundary.hpp"
#include "core/dialect.hpp"
#include "core/host.hpp"
#include "line_follower.hpp"
#include "source_line.hpp"

namespace gpulab::octave_host {
namespace {

class OctaveHost : public Host {
 public:
  void print(std::string_view text) override { octave_stdout << text << std::flush; }

  void warn(std::string_view reason, std::string_view message) override {
    warning_with_id(fmt::format("gpulab:{}", reason).c_str(), "%s", std::string(message).c_str());
  }

  void warn_singular(double rcond) override { octave::warn_singular_matrix(rcond); }

  void poll_interrupt() override { octave_quit(); }

  SourceLine current_line() override { return running_line(); }
};

}  // namespace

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

void become_host() {
  static auto* octave = new OctaveHost;
  set_host(*octave);
  install_line_follower();
  set_octave_release(OCTAVE_MAJOR_VERSION);
}

}  // namespace gpulab::octave_host
