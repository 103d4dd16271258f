#include "host_services.hpp"

#include <octave/oct.h>

#include <fmt/format.h>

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

void become_host() {
  static auto* octave = new OctaveHost;
  set_host(*octave);
  install_line_follower();
  set_octave_release(OCTAVE_MAJOR_VERSION);
}

}  // namespace gpulab::octave_host
