// Turns a function of the host's into a procedure that generated kernels can call.
#pragma once

#include <span>
#include <vector>

#include "translate/dependencies.hpp"

namespace gpulab::translate {

// Where one of the procedure's operands comes from in each call.
struct Binding {
  enum class Kind : std::uint8_t { argument, answer, extent, random_key };

  Kind kind;
  std::size_t number = 0;  // of the argument or the answer
  std::size_t dimension = 0;
};

struct Request {
  std::string_view caller;  // the name that errors start with
  SmallVector<ElementType> arguments;
  int outputs = 1;
  unsigned columns = 0;                   // a bit for each argument that the host would pass as an array
  std::vector<ElementType> classes = {};  // of the first element's outputs, once those are known
};

struct Translation {
  // The outputs' classes depend on the element, so the results are those classes, as codes of ElementType.
  bool gives_classes = false;
  std::span<const ScalarOp> results;
  std::vector<Binding> operands;
  std::vector<std::size_t> tables;  // answers
  Dependencies dependencies;
};

// `answers` holds the function alone, and gains what the host answered. Declines what has no device
// code, saying where it is.
Translation translate_function(const Request& request, Answers& answers);

}  // namespace gpulab::translate
