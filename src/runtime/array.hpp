// The lazy array: a shape over a node of the graph. Making one records work; reading one runs it.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <utility>

#include "core/scalar.hpp"
#include "core/shape.hpp"
#include "ir/layout.hpp"
#include "ir/scalar_op.hpp"

namespace gpulab {

struct Node;

// Copies share their elements, as variables in the language do. Use it on the interpreter's thread.
class Array {
 public:
  Array(Node& node, Shape shape);
  Array(const Array& other);
  Array(Array&& other) noexcept
      : node_(std::exchange(other.node_, nullptr)),
        type_(other.type_),
        stays_complex_(other.stays_complex_),
        shape_(std::move(other.shape_)) {}
  Array& operator=(Array other) noexcept {
    std::swap(node_, other.node_);
    type_ = other.type_;
    stays_complex_ = other.stays_complex_;
    shape_ = std::move(other.shape_);
    return *this;
  }
  ~Array();

  ElementType type() const { return type_; }
  const Shape& shape() const { return shape_; }
  std::int64_t count() const { return shape_.count(); }
  std::size_t bytes() const { return static_cast<std::size_t>(count()) * size_of(type_); }
  Node& node() const { return *node_; }

  // False once a reset has taken its elements.
  bool exists() const;

  // Its value, if every element is one that the host knows.
  const Scalar* constant() const;

  // `shape` has the same count.
  Array reshaped(Shape shape) const { return {*node_, std::move(shape)}; }

  // Whether it counts as complex whatever its values, as one that came from the host or from `complex` does.
  // Nothing that is computed from it inherits this.
  bool stays_complex() const { return stays_complex_; }
  Array as_staying_complex() const {
    Array marked = *this;
    marked.stays_complex_ = is_complex(type_);
    return marked;
  }

 private:
  Node* node_;
  ElementType type_;
  bool stays_complex_ = false;
  Shape shape_;
};

// The functions below trust their arguments; src/builtins checks what users pass.

Array upload(ElementType type, Shape shape, const void* elements);

// Raises any error that the device found while computing `array`.
void download(const Array& array, void* elements);

// The same, where the user is sure to hear of that error. If the bad elements are NaN in `array`, it can be
// read from then on.
void read_out(const Array& array, void* elements);

Array filled(const Scalar& value, Shape shape = {1, 1});

// Each element is its own zero-based position, as int64.
Array sequence(Shape shape);

// Each operand has `shape`, or expands to it.
Array apply(const ScalarOp& op, ElementType type, const Shape& shape,
            std::initializer_list<const Array*> operands);

// A separate array of the elements that `layout` picks.
Array view(const Array& source, Layout layout, Shape shape);

// `array` itself if it has `shape`'s count.
Array expand(const Array& array, const Shape& shape);

// The elements of `source` at `positions`, which are int64, zero-based and in range.
Array take(const Array& source, const Array& positions);

// As `apply`, for an op that also reads `table` wherever it likes, as a binary search does. Its expression
// sees `const void* table`, the address of those elements. It has no check, and one to three operands.
Array apply_with_table(const ScalarOp& op, ElementType type, const Shape& shape, const Array& table,
                       std::initializer_list<const Array*> operands);

// A pending view's parts, for routines that read strided data where it lies.
struct Strided {
  Array source;
  Layout layout;
};
std::optional<Strided> as_strided(const Array& array);

}  // namespace gpulab
