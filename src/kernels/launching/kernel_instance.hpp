// One compiled kernel, with all that a launch must know of it.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "device/user_code.hpp"
#include "kernels/declarations/prototype.hpp"
#include "kernels/indexing/indices.hpp"

namespace gpulab {

// What a __constant__ or __device__ variable is made of.
struct VariableType {
  std::optional<ElementType> element;  // empty if it has several types, or one that is not known
  std::size_t widest_raw = 1;          // if it is empty, the widest elements that are taken as they are
  bool is_struct = false;
};

struct Sizing;

struct KernelInstance {
  std::shared_ptr<UserCode> code;
  std::string name;   // as in the source
  std::string entry;  // as in the compiled code, where that is known
  std::vector<source::Parameter> parameters;
  int max_threads = 0;
  source::ThreadIndices indices = {};
  std::map<std::string, VariableType> variables = {};

  std::uint64_t constants_written = 0;  // the version of the constants that its variables hold
  std::shared_ptr<const Sizing> last_sizing = {};
};

}  // namespace gpulab
