// Lets users' functions and methods win a call with a gpuArray wherever they would with a host array.
#pragma once

#include <octave/oct.h>

#include <cstdint>
#include <string>
#include <utility>

namespace gpulab::octave_host {

// Finds the function of one name that Octave would call if the gpuArrays were host arrays.
class OverrideFinder {
 public:
  explicit OverrideFinder(std::string name) : name_(std::move(name)) {}

  // Undefined if that is Octave's own, gpulab's, or the one that a method file stands for, or if there is
  // none.
  octave_value find(const octave_value_list& arguments);

  // Whoever's it is, for arguments that have no method.
  octave_value find_plain();

  // True only if the name is Octave's own or nobody's. Local and private functions are not looked at.
  bool are_none();

  // A method of any class, or an autoload.
  bool has_overloads() { return look_at_path(), has_overloads_; }

 private:
  void look_at_path();

  std::string name_;
  std::pair<double, std::uint64_t> path_read_at_;
  std::uint64_t rereadings_seen_ = 0;
  bool has_overloads_ = false;
  bool is_only_octaves_ = false;
  octave_value known_to_be_ours_;
};

// Makes every OverrideFinder look again.
void note_path_change();

}  // namespace gpulab::octave_host
