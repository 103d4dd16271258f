// Runs a function on terms instead of values, writing code as it goes. Every call is expanded in place.
#pragma once

#include <map>
#include <tuple>

#include "translate/generate/paths.hpp"

namespace gpulab::translate {

// One file or text, parsed.
struct ParsedSource {
  Definition definition;
  std::shared_ptr<const ParsedFile> functions;
  std::shared_ptr<const FunctionSyntax> anonymous;
};

// What gives the names in a function their meaning.
struct Scope {
  std::size_t answer = 0;  // the handle that the host is asked through
  std::shared_ptr<const ParsedSource> source;
  const FunctionSyntax* named =
      nullptr;                 // the function that the code is in; none for the host's anonymous one
  bool has_workspace = false;  // that handle's captured values are this function's
};

// With no syntax it is the table's function, or the intrinsic, of this name.
struct Closure {
  std::string name;
  const FunctionSyntax* syntax = nullptr;
  Scope scope = {};
  Environment bound = {};
};

class Translator {
 public:
  Translator(const Request& request, Answers& answers);

  Translation run();

 private:
  struct Exits {
    Paths broken, continued;
  };

  // One call that is being expanded.
  struct Frame {
    const Closure& closure;
    std::size_t arguments = 0;
    int outputs = 0;
    int line = 0;
    Environment* variables = nullptr;  // those of the path being followed
    const Liveness* liveness = nullptr;
    Exits* loop = nullptr;
    Paths returned = {};
    std::function<Number()> end = {};  // within a subscript
  };

  // The ways taken at the forks of one statement.
  struct Forks {
    struct Turn {
      std::size_t way, ways;
      Code::Mark mark;  // where the code of this way starts
    };
    std::vector<Turn> route;
    std::size_t passed = 0;
  };

  // Gives a variable a value until the end of the block, however that is left.
  template <class T>
  struct ScopedValue {
    ScopedValue(T& target, std::type_identity_t<T> value)
        : variable(target), before(std::exchange(target, std::move(value))) {}
    ScopedValue(const ScopedValue&) = delete;
    ~ScopedValue() { variable = std::move(before); }

    T& variable;
    T before;
  };

  // calls.cpp
  std::string location() const;
  int next_depth();
  Terms call(const Closure& callee, Terms arguments, int outputs);
  Terms call_by_name(const std::string& name, Terms arguments, int outputs);
  Terms expand(const Closure& callee, Terms arguments, int outputs);
  Terms run_body(Path start);
  void raise_for_user(const std::string& name, std::span<const Expression> arguments);
  static bool is_built_in(std::string_view name);

  // forks.cpp
  void each_way(const std::function<void()>& action);
  std::size_t way_among(std::size_t ways);

  // names.cpp
  std::optional<Term> ask_host(HostQuestion::Kind kind, std::size_t subject, const std::string& name);
  Term term_of(std::size_t answer, std::string_view name);
  Callee closure_of(std::size_t answer);
  std::shared_ptr<const ParsedSource> parse(Definition definition);
  std::optional<Term> variable_named(const std::string& name);
  Callee function_named(const std::string& name);
  bool is_shared(const std::string& name, Names FunctionSyntax::*list) const;

  // expressions.cpp
  Terms values(const Expression& expression, int outputs);
  Term value(const Expression& expression);
  Terms each_value(std::span<const Expression> expressions, bool takes_strings = false);
  Terms reference(const Expression& expression, int outputs);
  std::optional<std::string> function_name_in(const Expression& expression);
  Term field(const Expression& expression);
  Number element(const Term& array, std::span<const Expression> subscripts);
  Number truth(const Expression& expression, bool is_condition);
  Number tested(const Expression& expression);
  Number short_circuit(bool decisive, const std::function<Number()>& first,
                       const std::function<Number()>& second);

  // statements.cpp
  Paths run(const Block& block, Paths paths);
  void run(const Statement& statement, Path path, Paths& after);
  bool follow(Path& path, const std::function<void()>& action);
  std::pair<std::optional<Path>, std::optional<Path>> split(Path path, const std::function<Number()>& test);
  void assign(const Statement& statement);
  void set(const std::string& name, Term term);
  void choose(const Statement& statement, Path path, Paths& after);
  Number matches(const Term& subject, std::span<const Expression> cases);

  // loops.cpp
  struct Counter {
    std::string has_more;
    std::function<Number()> take;
  };
  void repeat(const Statement& loop, Path entry, Paths& after);
  Counter count_range(const Expression& range);
  Counter count_columns(const Term& array);

  const Request& request_;
  Answers& answers_;
  Code code_;
  Dependencies dependencies_;
  std::map<std::tuple<HostQuestion::Kind, std::size_t, std::string>, std::optional<Term>> asked_;
  Frame* frame_ = nullptr;
  Forks* forks_ = nullptr;
  int calls_ = 0;
  int depth_ = 0;
  int work_ = 0;
};

}  // namespace gpulab::translate
