// What generated kernels do to elements. Objects of these types must live as long as the process,
// since their addresses are part of the keys of the kernel cache.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace gpulab {

// Device code that expressions call. A kernel carries only the libraries that it uses.
struct DeviceLibrary {
  const std::string_view* text = nullptr;
  const DeviceLibrary* needs = nullptr;
};

// Roughly the bytes of memory traffic that take as long as one operation on a 4-byte element.
enum class Cost : unsigned char { cheap = 1, division = 4, transcendental = 8, loop = 255 };

// A condition on the operands that makes a whole result invalid.
struct Check {
  std::string_view condition;  // CUDA C++ in a, b and c; empty for no check
  std::string_view reason;     // "area:reason"
  std::string_view message;
};

struct Procedure;
class Scalar;

struct ScalarOp {
  std::string_view name;        // an identifier; errors start with it
  std::string_view expression;  // CUDA C++ in the operands a, b and c and the result's type R
  Cost cost = Cost::cheap;
  const DeviceLibrary* library = nullptr;
  Check check = {};
  const Procedure* procedure = nullptr;  // instead of an expression; see procedure.hpp
  std::size_t result = 0;                // which of the procedure's
  bool has_memo = false;  // the expression sees `memo`, its library's Memo, which lasts from lane to lane

  // Optional, where the operands are a sequence and two constants: a quicker way to store the same values
  // when nothing fuses with them.
  void (*fill)(void* memory, std::int64_t count, const Scalar& b, const Scalar& c) = nullptr;

  // An element that failed a check, here or in an operand, is NaN in the result.
  bool keeps_nan = false;

  // Optional, for single precision: the same value by codegen/kernels/quick.cuh, in a and b.
  std::string_view quick = {};

  bool only_converts = false;  // to the result's type

  constexpr bool is_checked() const { return !check.condition.empty(); }
};

constexpr ScalarOp keeping_nan(ScalarOp op) {
  op.keeps_nan = true;
  return op;
}

// A class template over the element type; codegen/kernels/reduce.cuh states what it must offer.
struct Reducer {
  std::string_view name;
  const DeviceLibrary* library = nullptr;
  const ScalarOp* fold = nullptr;  // its expression names the template that one thread runs over a short axis
};

}  // namespace gpulab
