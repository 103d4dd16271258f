// Gives the variables of a call of save their saved forms, for as long as Octave is writing them.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "save_request.hpp"

namespace gpulab::octave_host {

class StandIns {
 public:
  explicit StandIns(const SaveRequest& request) : request_(request), form_(request.format) {}
  StandIns(const StandIns&) = delete;
  StandIns& operator=(const StandIns&) = delete;
  ~StandIns();  // puts the variables back

  // Whether any variable needed one.
  bool put();

  void warn_of_losses() const;

 private:
  const SaveRequest& request_;
  SavedForm form_;
  std::map<std::string, octave_value> originals_;
  std::vector<std::string> lost_, left_out_, faults_;
};

}  // namespace gpulab::octave_host
