// The arguments and results of functions, in a form that belongs to no host.
#pragma once

#include <concepts>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "array/array_or_scalar.hpp"
#include "runtime/array.hpp"

namespace gpulab {

// Elements in the host's memory, which `owner` keeps alive.
struct HostArray {
  ElementType type;
  Shape shape;
  const void* elements;
  std::shared_ptr<const void> owner;
};

// A row of doubles that the host has not expanded. All are whole numbers.
struct Range {
  double first;
  double step;
  std::int64_t count;
};

// Something that cannot go to the device, such as a cell array.
struct Opaque {
  std::string description;
};

struct Field;
using Record = std::vector<Field>;

// A function of the host's, such as @max or @(x) A * x.
class Callable;
using Handle = std::shared_ptr<const Callable>;

// A cell array of device arrays, as a result.
struct Cells {
  Shape shape;
  std::vector<Array> arrays;
};

// A sparse matrix on the device; see array/sparse/matrix.hpp.
class SparseMatrix;
using Sparse = std::shared_ptr<const SparseMatrix>;

// A sparse matrix in the host's memory, compressed by columns, which `owner` keeps alive.
struct HostSparse {
  ElementType type;
  Shape shape;
  const std::int64_t* starts;
  const std::int64_t* rows;
  const void* values;
  std::shared_ptr<const void> owner;
};

// A colon on its own, as a subscript, is the text ":".
using Value = std::variant<Scalar, Array, HostArray, Range, std::string, Opaque, Record, Handle, Cells,
                           Sparse, HostSparse>;

struct Field {
  std::string name;
  Value value;
};

// Where a function's source is. A function that is built into the host has neither text nor file.
struct Definition {
  std::string text;        // of an anonymous function, or of one from a script or the prompt
  std::string file;        // without `text`, the function of this name in it is the source
  std::vector<int> lines;  // the line of `file` that each line of `text` came from, where that is known
  bool is_stock = false;   // it comes with the host
  bool is_added = false;   // it comes with gpulab, or with one of the host's packages
};

class Callable {
 public:
  virtual ~Callable() = default;

  // "max" for @max, and empty for an anonymous function.
  virtual std::string name() const = 0;

  // The host's errors pass through as its own exceptions.
  virtual std::vector<Value> operator()(std::span<const Value> arguments, int outputs) const = 0;

  virtual Definition definition() const { return {}; }

  // A variable that an anonymous or nested function takes from where it was made. A struct is a Record.
  virtual std::optional<Value> captured(const std::string& /*variable*/) const { return {}; }

  // What a call of this name means in its body. Null unless that is written in the language.
  virtual Handle find(const std::string& /*function*/) const { return {}; }
};

// Whether it is a full array of numbers, logical values or characters.
bool has_elements(const Value& value);

inline bool is_sparse(const Value& value) {
  return std::holds_alternative<Sparse>(value) || std::holds_alternative<HostSparse>(value);
}

inline Value number(double value) { return Scalar::of(ElementType::float64, value); }
inline Value whole(std::integral auto value) { return number(static_cast<double>(value)); }
inline Value truth(bool value) { return Scalar(ElementType::logical, &value); }
Value row_of(std::vector<double> values);

// Text becomes its characters' codes; anything else stays as it is.
Value with_codes(const Value& value);

// These decline what has no elements.
ElementType type_of(const Value& value);
Shape shape_of(const Value& value);

inline bool is_scalar(const Value& value) {
  const auto* array = std::get_if<Array>(&value);
  return array != nullptr ? array->count() == 1
                          : std::holds_alternative<Scalar>(value) || shape_of(value).is_scalar();
}

// These decline text too, or a misplaced option, as in max(x, 'all'), would be taken for numbers.
Array to_array(const Value& value);
Array to_array(const Value& value, ElementType type);

// It borrows `value` where it can.
inline ArrayOrScalar as_operand(const Value& value) {
  if (const auto* array = std::get_if<Array>(&value)) return *array;
  if (const auto* scalar = std::get_if<Scalar>(&value)) return *scalar;
  return to_array(value);
}

// The elements as doubles on the host, for sizes, dimensions and subscripts.
std::vector<double> numbers_of(const Value& value);

// "a cell array", "a 3x4 single array"
std::string describe(const Value& value);

}  // namespace gpulab
