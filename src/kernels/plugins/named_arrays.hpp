// The arrays that stay on the device, under names, between the calls of a plug-in's functions.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "kernels/abi/handles.hpp"

namespace gpulab {

// The store holds handles, not arrays, so that a plug-in's write changes what the name stands for.
class NamedArrays {
 public:
  bool has(std::string_view name) const { return arrays_.contains(name); }
  std::vector<std::string> names() const;

  // The error for an unknown name lists the others.
  gpulab_handle find(std::string_view name) const;
  void erase(std::string_view name);

  void set(const std::string& name, HeldHandle array);
  void clear() { arrays_.clear(); }

 private:
  std::map<std::string, HeldHandle, std::less<>> arrays_;
};

// "a, b, c", or "none".
std::string list_of(const std::vector<std::string>& names);

}  // namespace gpulab
