// Reads the arguments that this folder's functions have in common.
#pragma once

#include <initializer_list>
#include <optional>

#include "builtins/arguments.hpp"
#include "builtins/table.hpp"

namespace gpulab {

// Declines text, whose results would be text.
Array data_argument(const Value& value);

// Fails for complex values. `what` names the argument.
Array real_argument(const Call& call, const Value& value, std::string_view what);

// Walks over the optional arguments of a call. Each `take` consumes the next only if it is of that kind.
class Options {
 public:
  Options(const Call& call, std::size_t first) : call_(call), next_(first) {}

  bool remain() const { return next_ < call_.size(); }
  const Value* take_unless_text();
  std::optional<std::size_t> take_dimension();
  bool take(std::string_view word);

  // Gives the word as `words` spells it, or nothing.
  std::string_view take_any(std::initializer_list<std::string_view> words);

  // The value that follows `name`.
  const Value* take_named(std::string_view name);
  std::string_view take_named(std::string_view name, std::initializer_list<std::string_view> words);

  // Fails if any argument remains.
  void finish(std::string_view accepted) const;

 private:
  const Call& call_;
  std::size_t next_;
};

struct Along {
  Array array;
  std::size_t dimension;
};

// Takes a dimension, several, or 'all'. Several are merged into the first of them.
Along take_dimensions(const Call& call, Options& options, const Array& array);

}  // namespace gpulab
