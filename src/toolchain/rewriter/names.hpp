// What each name that is declared outside a function stands for, as far as tokens can tell.
#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "toolchain/cuda_source/line_markers.hpp"
#include "toolchain/cuda_source/source.hpp"

namespace gpulab::rewriter {

using source::At;
using source::Source;

// `unknown` is also what both sides may use, and what has declarations that disagree.
enum class Meaning : std::uint8_t {
  unknown,
  host_function,
  device_function,
  kernel,
  host_variable,
  host_object
};

// A function with a body, in one of the user's files.
struct Definition {
  At first = 0;
  At parameters = 0;  // their opening parenthesis
  At open = 0;
  At close = 0;
  std::string_view name;  // empty for an operator
  Meaning meaning = Meaning::unknown;
  bool is_member = false;
  bool is_template = false;  // or within one
  bool is_inline = false;    // or static: compiled only if it is used
};

// Scopes and overloads are not resolved. A name has a meaning only if all its declarations agree on it.
class Names {
 public:
  explicit Names(const Source& source);

  Meaning meaning(std::string_view name, bool may_be_member) const;
  bool has_host_names() const;
  const std::vector<Definition>& definitions() const { return definitions_; }
  const std::set<std::string>& users_files() const { return users_files_; }

  // Whether the name may be a parameter or a local of the function, or occurs in a lambda or class within it.
  bool may_be_local(const Definition& function, std::string_view name) const;

 private:
  struct Scope {
    bool is_class = false;
    bool is_template = false;
    bool is_unnamed = false;
  };

  bool is_in_library(At at) const;
  void read_scope(At from, At to, Scope scope);
  At read_declaration(At first, Scope scope);
  At read_function(At first, At head, At parameters, Scope scope);
  void read_variables(At head, At end);
  void declare(At name, Meaning meaning, Scope scope);
  void declare_unknown(At from, At to, Scope scope);

  const Source& source_;
  std::vector<source::LineMarker> markers_;
  std::set<std::string> users_files_;
  std::unordered_map<std::string_view, Meaning> meanings_;
  std::unordered_set<std::string_view> library_members_;
  std::vector<Definition> definitions_;
};

bool is_arithmetic_type(const Source& source, At at);

// The last token of the lambda or the class that begins at `at` within a function; `at` if none does.
At end_of_nested(const Source& source, At at);

}  // namespace gpulab::rewriter
