// What the translator knows about a value: everything but the numbers that only the device will have.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/scalar.hpp"

namespace gpulab::translate {

// `code` is a literal, or a C++ variable that keeps its value for as long as anything refers to it.
struct Number {
  ElementType type;
  std::string code;
  std::optional<Scalar> constant = {};
  std::string magnitude_of = {};  // the complex value that this is abs of, if it is
  bool stays_complex = false;     // even with no imaginary part; see realness.hpp
  bool is_column = false;         // on the host; see columns.hpp

  bool is_like(const Number& other) const {
    return type == other.type && stays_complex == other.stays_complex && is_column == other.is_column;
  }
  bool operator==(const Number& other) const { return code == other.code; }
};

// An array, which can be indexed and measured.
struct LookupTable {
  ElementType type;
  std::string code;
  std::vector<Number> extents;        // int64
  std::vector<Number> elements = {};  // of one that is written out as [a b c]
  bool is_size_of_column = false;

  bool operator==(const LookupTable& other) const { return code == other.code; }
};

// A captured struct.
struct Structure {
  std::size_t answer;

  bool operator==(const Structure&) const = default;
};

// The variable of a `for` loop that never ran.
struct Unset {
  bool operator==(const Unset&) const = default;
};

struct Closure;
using Callee = std::shared_ptr<const Closure>;

using Term = std::variant<Number, std::string, LookupTable, Structure, Callee, Unset>;
using Terms = std::vector<Term>;
using Environment = std::map<std::string, Term, std::less<>>;

Number literal(const Scalar& value);
inline Number literal(double value, ElementType type = ElementType::float64) {
  return literal(Scalar::of(type, value));
}
inline Number truth_literal(bool value) { return literal(value ? 1 : 0, ElementType::logical); }

// The value of a real constant.
std::optional<double> known_value(const Term& term);

// "an array", "text"
std::string_view describe(const Term& term);

}  // namespace gpulab::translate
