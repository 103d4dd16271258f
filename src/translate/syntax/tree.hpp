// The syntax tree of MATLAB-language functions.
#pragma once

#include <cstdint>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "core/scalar.hpp"

namespace gpulab::translate {

struct FunctionSyntax;

// What has no device code is still parsed, as `unsupported`, and matters only if it is reached.
struct Expression {
  enum class Kind : std::uint8_t {
    number,  // `value`, written as `text`
    text,
    string,  // MATLAB's "text"
    name,
    colon,      // on its own, as a subscript
    operation,  // the function `text` of the parts
    logical_and,
    logical_or,
    range,        // first, step, last
    index,        // parts[0](parts[1], ...), which may be a call
    field,        // parts[0].text
    named_field,  // parts[0].(parts[1])
    contents,     // parts[0]{parts[1], ...}
    row,          // [a, b, ...]
    rows,         // [row; row; ...]
    cells,        // {a, b, ...}, with `text` if they are in several rows
    handle,       // @text
    lambda,       // `function`, written as `text`
    unsupported,  // `text` says what it is
  };

  bool picks_part() const {
    return kind == Kind::index || kind == Kind::field || kind == Kind::named_field || kind == Kind::contents;
  }

  Kind kind = Kind::unsupported;
  int line = 0;
  std::string text = {};
  std::vector<Expression> parts = {};
  Scalar value = {};
  std::shared_ptr<const FunctionSyntax> function = {};
  int height = 1;
};

struct Statement;
using Block = std::vector<Statement>;

// An `else` or an `otherwise` has no test.
struct Clause {
  std::vector<Expression> test;
  Block body;
};

struct Statement {
  enum class Kind : std::uint8_t {
    assignment,    // of `value` to the targets; a bare expression has none, and "~" drops an output
    if_block,      // the clauses
    switch_block,  // on `value`: the clauses
    while_loop,    // while `value`: `body`
    until_loop,    // do `body` until `value`
    for_loop,      // for targets[0] = `value`: `body`
    break_loop,
    continue_loop,
    return_statement,
  };

  Kind kind = Kind::assignment;
  int line = 0;
  std::vector<std::string> assigned_names = {};  // the variable in each target
  Expression value = {};
  std::vector<Clause> clauses = {};
  Block body = {};
  std::vector<Expression> targets = {};  // as they were written, as in x(1).a
  bool is_shown = false;                 // no semicolon ends it
};

using Names = std::set<std::string, std::less<>>;

// An anonymous function has no name or outputs, and its body is one bare expression.
struct FunctionSyntax {
  std::string name;
  int line = 0;
  std::vector<std::string> parameters;
  std::vector<std::string> outputs;
  Block body;
  Names variables;  // parameters, outputs and whatever it assigns
  Names mentions;   // those, and every other name in its own body
  const FunctionSyntax* parent = nullptr;
  std::vector<std::unique_ptr<FunctionSyntax>> nested;
};

}  // namespace gpulab::translate
