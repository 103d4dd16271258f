// Functions that the function table does not give for single numbers: constants, random numbers, and
// questions about classes and sizes.
#pragma once

#include <span>
#include <string_view>

#include "translate/generate/code.hpp"

namespace gpulab::translate {

struct IntrinsicCall {
  Code& code;
  std::string_view name;
  std::span<const Term> arguments;
  int outputs;

  [[noreturn]] void refuse() const { code.refuse(fmt::format("this form of {}", name)); }
};

struct Intrinsic {
  std::string_view names;  // separated by spaces
  Terms (*body)(const IntrinsicCall&);
};

// constructors.cpp and queries.cpp each list theirs.
std::span<const Intrinsic> constructors();
std::span<const Intrinsic> queries();

// Null if there is none.
const Intrinsic* intrinsic_named(std::string_view name);

// The class of a number or an array.
std::optional<ElementType> type_of(const Term& term);

}  // namespace gpulab::translate
