// Finds the source that functions and names stand for. It asks the host afresh in each call, so that an
// edit, or a change of the path, takes effect at once.
#pragma once

#include <deque>
#include <map>

#include "compile/bound_function.hpp"
#include "translate/sources.hpp"

namespace gpulab::compile {

// The functions of a file, or of one text.
struct Source {
  const BoundFunction& bound_function_of(const translate::FunctionSyntax& function);

  std::shared_ptr<const translate::ParsedFile> functions;
  std::shared_ptr<const translate::FunctionSyntax> anonymous;
  std::map<const translate::FunctionSyntax*, BoundFunction> bound_functions;
};

struct Module {
  Handle handle;
  Definition definition;
  std::shared_ptr<Source> source;
  std::size_t number;  // in the order in which they were met
};

// What only the running function can answer, or what calls another.
enum class Intrinsic : std::uint8_t {
  no,
  nargin,
  nargout,
  narginchk,
  exist,
  error,
  feval,
  compiled,
  expression,
  evaluate,
  applier
};

// One of the first three is set.
struct Callee {
  Instance* instance = nullptr;
  const PureFunction* pure = nullptr;
  Intrinsic intrinsic = Intrinsic::no;
  bool is_replaced = false;
};

// A function, and what the names in it have turned out to mean.
struct Instance {
  const BoundFunction& bound;
  Module& module;
  std::vector<std::optional<Callee>> callees;
};

// All that the names of one call turned out to mean, in a form that outlives it.
struct Resolutions {
  struct FunctionId {
    const BoundFunction* bound = nullptr;
    std::size_t module = 0;

    bool operator==(const FunctionId&) const = default;
  };

  struct Lookup {
    FunctionId caller;
    int name;
    FunctionId callee;
    const PureFunction* pure;
    Intrinsic intrinsic;
    bool is_replaced;

    bool operator==(const Lookup&) const = default;
  };

  std::vector<std::weak_ptr<Source>> sources;  // by module
  std::vector<Lookup> lookups;
};

class Modules {
 public:
  // These refuse what is neither pure nor the user's own code.
  const Callee& callee(Instance& caller, int name);
  Callee callee(const Handle& function);
  static Callee pure_callee(const std::string& name);

  Instance& instance_of(const BoundFunction& bound, Module& module);

  Resolutions resolutions() const;

  // Looks each name up again.
  bool still_has(const Resolutions& earlier);

  // Those that have been read.
  translate::FileVersions files;

 private:
  Callee find(Instance& caller, const std::string& name);
  std::shared_ptr<Source> source_of(const Definition& definition);

  std::deque<Module> modules_;
  std::vector<std::pair<const Instance*, int>> looked_up_;
  std::map<std::pair<const BoundFunction*, const Module*>, Instance> instances_;
};

}  // namespace gpulab::compile
