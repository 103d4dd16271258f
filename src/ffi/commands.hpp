// loadlibrary, calllib and the rest of the family, over values that belong to no host.
#pragma once

#include <span>
#include <string_view>

#include "ffi/call_value.hpp"
#include "ffi/header.hpp"

namespace gpulab::ffi {

// In place of a handle to a prototype file, the host passes a List of what that function returns.
struct Request {
  std::span<const CallValue> arguments;
  int outputs;
  Folders (*search_path)();  // the host's, on which libraries and headers are looked for too
  std::string (*read_declarations)(const Header&) = declarations_in;
};

struct Verb {
  std::string_view name;
  CallValues (*body)(const Request&);
  std::size_t least_arguments;
  std::size_t most_arguments;
  int most_outputs;

  // Checks the counts first.
  CallValues operator()(const Request& request) const;
};

// loadlibrary, calllib, libpointer and so on, with gpulab.library and gpulab.constants by their last words.
std::span<const Verb> library_verbs();

// The methods of a lib.pointer or libstruct.
std::span<const Verb> pointer_verbs();

constexpr std::size_t any_count = 1 << 16;

// An argument that must be text; `what` is as in "calllib: the function's name".
const std::string& text_in(const CallValue& value, std::string_view what);

}  // namespace gpulab::ffi
