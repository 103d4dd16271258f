// An element-wise operation that is made at run time: statements with any number of operands and results.
#pragma once

#include <string>
#include <vector>

#include "core/element_type.hpp"
#include "ir/scalar_op.hpp"

namespace gpulab {

struct Failure {
  std::string reason;  // "area:reason"
  std::string message;

  auto operator<=>(const Failure&) const = default;
};

// `body` is CUDA C++ that reads operand0, ... and the pointers table0, ..., and sets result0, ....
// It returns 0, or else k for failures[k - 1], which makes every result invalid.
struct Procedure {
  std::string declarations;  // these and the body share a namespace of their own
  std::string body;
  std::vector<const DeviceLibrary*> libraries;
  std::vector<ElementType> operands;  // one at least
  std::vector<ElementType> tables;    // arrays that the body reads wherever it likes
  std::vector<ElementType> results;
  std::vector<Failure> failures;
  Cost cost = Cost::cheap;

  auto operator<=>(const Procedure&) const = default;
};

}  // namespace gpulab
