// A function's syntax with all that can be settled once: its variables are numbered, and its operators found.
#pragma once

#include <optional>

#include "compile/item.hpp"
#include "compile/records.hpp"
#include "translate/syntax/tree.hpp"

namespace gpulab::compile {

constexpr int none = -1;

struct BoundFunction;
struct Expression;

struct Recordable {
  std::vector<const Expression*> reads;  // variables, and fields of them
  mutable RecordCache cache;
};

struct Expression {
  using Kind = translate::Expression::Kind;

  Kind kind;
  const translate::Expression* syntax;
  std::vector<Expression> parts = {};
  Item literal = {};
  int variable = none;
  int name = none;  // of the function that it is, unless it starts with a variable that is set
  bool has_end = false;
  const PureFunction* operation = nullptr;
  std::unique_ptr<BoundFunction> function = nullptr;
  std::unique_ptr<Recordable> recordable = nullptr;
};

struct Statement;
using Block = std::vector<Statement>;

struct Clause {
  std::optional<Expression> test;
  Block body;
};

struct Statement {
  const translate::Statement* syntax;
  Expression value;
  std::vector<Expression> targets = {};
  std::vector<Clause> clauses = {};
  Block body = {};
  std::unique_ptr<Recordable> recordable = nullptr;  // for x(...) = value
};

struct BoundFunction {
  // `function` must outlive it.
  explicit BoundFunction(const translate::FunctionSyntax& function);

  int variable_named(std::string_view name) const;

  const translate::FunctionSyntax& syntax;
  std::vector<std::string> variables;  // an anonymous function's include all that it might capture
  std::vector<std::string> names;
  std::vector<int> parameters;
  std::vector<int> outputs;
  bool takes_list = false;
  bool gives_list = false;
  Block body;

  // Of calls by the host.
  mutable RecordCache calls;
  mutable std::uint64_t last_operations = 0;    // that the last one recorded
  mutable std::uint64_t operations_at_end = 0;  // of the process, when it returned
  mutable std::uint64_t read_at_once = 0;  // how many in a row, with no work recorded between return and read
};

}  // namespace gpulab::compile
