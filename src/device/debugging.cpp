#include "device/debugging.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <fstream>
#include <vector>

#include "device/cuda/cuda.hpp"
#include "device/device.hpp"
#include "toolchain/locations.hpp"

namespace gpulab {
namespace {

const std::string& check_folder() {
  static const auto* const folder = new std::string(environment_variable(check_variable));
  return *folder;
}

class RunningWork final : public trace::Observer {
 public:
  std::string innermost() const { return running_.empty() ? "" : running_.back(); }

 private:
  void begin(const trace::Activity& activity) override {
    const std::string kind =
        activity.work == trace::Work::foreign ? "call of" : std::string(name_of(activity.work));
    const std::string lines = describe(activity.purpose);
    const bool has_lines = !lines.starts_with('(');
    running_.push_back(fmt::format("the {} {}{}", kind, activity.name, has_lines ? ", from " + lines : ""));
    if (is_checking()) tell_checker("running", innermost());
  }

  // Work that an error ends stays on record, as the likely cause.
  void end(const trace::Activity& /*activity*/) override {
    running_.pop_back();
    if (is_checking() && std::uncaught_exceptions() == 0) tell_checker("running", innermost());
  }

  std::vector<std::string> running_;
};

RunningWork& observer() {
  static auto* const only = new RunningWork;
  return *only;
}

[[maybe_unused]] const bool has_read_settings = [] {
  set_synchronous(environment_variable("GPULAB_SYNCHRONOUS") == "1");
  return true;
}();

}  // namespace

void set_synchronous(bool wanted) {
  trace::is_synchronous = wanted;
  (waits_at_once() ? trace::add_observer : trace::remove_observer)(observer());
}

bool is_checking() { return !check_folder().empty(); }

void tell_checker(std::string_view file, std::string_view text) {
  std::ofstream(std::filesystem::path(check_folder()) / file) << text;
}

std::string running_work() { return waits_at_once() ? observer().innermost() : ""; }

bool is_device_lost() { return cuda::is_lost(); }

}  // namespace gpulab
