// An operand of an element-wise function. A number stays on the host until its type in the kernel is known.
#pragma once

#include <optional>

#include "runtime/array.hpp"

namespace gpulab {

// For parameters only: it borrows an array that has a name.
class ArrayOrScalar {
 public:
  ArrayOrScalar(const Array& array) : borrowed_(&array) {}
  ArrayOrScalar(Array&& array) : owned_(std::move(array)) {}
  ArrayOrScalar(const Scalar& scalar) : scalar_(scalar) {}
  ArrayOrScalar(double number) : scalar_(ElementType::float64, &number) {}

  // One of these two is null.
  const Array* array() const { return owned_ ? &*owned_ : borrowed_; }
  const Scalar* scalar() const { return array() == nullptr ? &scalar_ : nullptr; }

  ElementType type() const { return array() != nullptr ? array()->type() : scalar_.type(); }

 private:
  const Array* borrowed_ = nullptr;
  std::optional<Array> owned_;
  Scalar scalar_;
};

}  // namespace gpulab
