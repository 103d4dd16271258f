// Follows a kernel's arithmetic, also through the functions that it calls, to see what becomes of its
// threads' positions.
#pragma once

#include <array>
#include <set>
#include <string_view>
#include <vector>

#include "kernels/declarations/declarations.hpp"
#include "kernels/indexing/polynomial.hpp"

namespace gpulab::source {

// The symbols, in order. An axis is 0, 1 or 2, and so is the member of a vector; w is 3.
constexpr Symbol thread_symbol(int axis) { return axis; }
constexpr Symbol block_symbol(int axis) { return 3 + axis; }
constexpr Symbol block_size_symbol(int axis) { return 6 + axis; }
constexpr Symbol grid_size_symbol(int axis) { return 9 + axis; }
constexpr Symbol template_symbol = 12;  // any parameter of the kernel's template
constexpr Symbol first_parameter_symbol = 16;
constexpr Symbol parameter_symbol(int place, int member = 0) {
  return first_parameter_symbol + 4 * place + member;
}
constexpr Symbol first_unknown_symbol = 1 << 16;  // what could not be followed
constexpr Symbol first_varying_symbol = 1 << 28;  // the same, where it depends on the thread

constexpr bool is_position(Symbol symbol) { return symbol < block_size_symbol(0); }
constexpr bool is_built_in(Symbol symbol) { return symbol < template_symbol; }
constexpr bool is_varying(Symbol symbol) { return is_position(symbol) || symbol >= first_varying_symbol; }

// Along each axis, the most threads that the __shared__ arrays of a fixed size have an element for. It is 0
// if that size is not known, and empty if no such array has threadIdx for a subscript.
using SharedRoom = std::array<std::optional<double>, 3>;

// The value of a parameter that is a pointer is its symbol, and an address is that plus a count of elements.
struct Arithmetic {
  bool is_followed = true;                  // false if some use of a position is hidden
  std::array<bool, 12> reads = {};          // by symbol
  std::array<bool, 3> steps_by_block = {};  // something grows by blockDim
  bool cooperates = false;                  // the threads of a block wait for each other, or exchange values
  SharedRoom shared_room = {};
  std::set<Symbol> pointers;
  std::vector<Polynomial> sums;  // those that hold a position, as do the next two
  std::vector<Polynomial> addresses;
  std::vector<Polynomial> tests;  // the code tells whether each is below zero
};

// `kernel` is one of the declarations in `preprocessed`.
Arithmetic follow_arithmetic(std::string_view preprocessed, const KernelDeclaration& kernel);

}  // namespace gpulab::source
