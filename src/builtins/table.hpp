// The function table: every function is a name and a body over host-neutral values.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <map>
#include <span>
#include <string>
#include <string_view>

#include "array/declined.hpp"
#include "array/reduce.hpp"
#include "builtins/value.hpp"
#include "core/error.hpp"

namespace gpulab {

struct Call {
  std::string_view name;
  std::span<const Value> arguments;
  int outputs;  // as many as the caller takes, and at least one
  SmallVector<Value, 2>& results;

  const Value& operator[](std::size_t index) const { return arguments[index]; }
  std::size_t size() const { return arguments.size(); }
  Call with(std::span<const Value> others) const { return {name, others, outputs, results}; }
  void give(Value result) { results.push_back(std::move(result)); }
  void give(Array&& result) { results.emplace_back(std::move(result)); }
};

// How users reach a function.
enum class Reach : std::uint8_t {
  method,       // by its name, when an argument is a gpuArray
  constructor,  // the same, and also with the text 'gpuArray' as an argument
  internal,     // only through gpulab_call and the hosts' own code
};

// What text means as a method's first argument.
enum class LeadingText : std::uint8_t {
  data,      // as in circshift('text', g): the result would be text, which the device cannot hold
  accepted,  // an option, or the name of a function
};

constexpr std::size_t any_number = std::numeric_limits<std::size_t>::max();

struct Function {
  std::string_view name;
  std::size_t min_arguments;
  std::size_t max_arguments;
  std::function<void(Call&)> body;
  Reach reach = Reach::method;
  int max_outputs = 1;
  LeadingText leading_text = LeadingText::data;
  std::size_t text_operands = 0;  // among this many first arguments, text stands for its characters' codes
  bool makes_complex = false;     // its results may be arrays that stay complex

  // If not, a host takes the fallback for a call that starts with text.
  bool may_start_with_text() const {
    return reach != Reach::method || leading_text == LeadingText::accepted || text_operands > 0;
  }

  SmallVector<Value, 2> operator()(std::span<const Value> arguments, int outputs = 1) const;
};

// For operators and comparisons, as in x - '0'.
inline Function taking_codes(Function function, std::size_t operands = any_number) {
  function.text_operands = operands;
  return function;
}

inline Function making_complex(Function function) {
  function.makes_complex = true;
  return function;
}

using FunctionTable = std::map<std::string_view, Function, std::less<>>;
const FunctionTable& function_table();

// Throws if there is none of that name.
const Function& function_named(std::string_view name);

// Each family's file defines one of these, at namespace scope, to add its functions to the table.
struct Family {
  explicit Family(std::span<const Function> functions);
  Family(std::initializer_list<Function> functions) : Family(std::span(functions)) {}
};

// A call with a sparse argument goes to the function of its name in one of these, or else declines.
// So no other body meets a sparse matrix.
struct SparseFamily {
  explicit SparseFamily(std::span<const Function> functions);
  SparseFamily(std::initializer_list<Function> functions) : SparseFamily(std::span(functions)) {}
};
const FunctionTable& sparse_function_table();

// Adds to both tables the functions whose one body takes full and sparse arguments alike.
struct FullAndSparseFamily : Family, SparseFamily {
  FullAndSparseFamily(std::initializer_list<Function> functions)
      : Family(functions), SparseFamily(functions) {}
};

// Counts a fallback, and warns the first time for each function that the user calls. Throws under
// GPULAB_STRICT=1.
void note_fallback(std::string_view name, std::string_view form = {});

}  // namespace gpulab
