// What a translation learned from the host. Asking the same again shows whether it still holds, and
// gives the captured values for this call.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "builtins/value.hpp"
#include "translate/sources.hpp"

namespace gpulab::translate {

struct HostQuestion {
  enum class Kind : std::uint8_t { captured, field, function };

  Kind kind;
  std::size_t subject;  // an earlier answer: a Handle, or for a field a Record
  std::string name;
  std::string fingerprint = {};  // of the answer
};

// The function that is being applied, then the answer to each question.
using Answers = std::vector<std::optional<Value>>;

std::optional<Value> ask(const HostQuestion& question, const Answers& answers);

// Such a number is complex whatever its imaginary part, or the host would hold it as real.
inline bool is_complex_on_host(const Value& value) {
  return std::holds_alternative<Scalar>(value) && is_complex(type_of(value));
}

// All that generated code depends on: a number's class but not its value, a function's source.
std::string fingerprint_of(const std::optional<Value>& answer);

struct Dependencies {
  std::vector<HostQuestion> questions;
  FileVersions files;

  // `answers` holds the function alone, and gains the others.
  bool still_hold(Answers& answers) const;
};

}  // namespace gpulab::translate
