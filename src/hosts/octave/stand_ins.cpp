#include "stand_ins.hpp"

#include <fmt/ranges.h>

#include "core/host.hpp"
#include "device/debugging.hpp"
#include "octave_interpreter.hpp"

namespace gpulab::octave_host {

StandIns::~StandIns() {
  for (const auto& [name, value] : originals_) octave_interpreter().assign(name, value);
}

bool StandIns::put() {
  for (const std::string& name : octave_interpreter().variable_names()) {
    if (!request_.includes(name)) continue;
    const octave_value value = octave_interpreter().varval(name);
    form_.lost_arrays = form_.lost_objects = 0;
    if (const auto stand_in = form_.of(value)) {
      originals_.emplace(name, value);
      octave_interpreter().assign(name, *stand_in);
    }
    if (const std::string cause = std::exchange(form_.failed_check, {}); !cause.empty())
      faults_.push_back(fmt::format("{} ({})", name, cause));
    if (form_.lost_arrays > 0) lost_.push_back(name);
    if (form_.lost_objects > 0) left_out_.push_back(name);
  }
  return !originals_.empty();
}

void StandIns::warn_of_losses() const {
  if (!left_out_.empty()) {
    host().warn("save:leftOut", fmt::format("save: [] stands for objects that the file cannot hold, in {}",
                                            fmt::join(left_out_, ", ")));
  }
  if (!faults_.empty())
    host().warn("save:badElements",
                fmt::format("save: the device found bad elements in {}", fmt::join(faults_, ", ")));
  if (!lost_.empty()) {
    host().warn("save:lost", fmt::format("save: {}, so [] stands for the gpuArrays in {}",
                                         is_device_lost() ? "the GPU is lost" : "they cannot be read",
                                         fmt::join(lost_, ", ")));
  }
}

}  // namespace gpulab::octave_host
