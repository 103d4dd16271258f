// The C preprocessor's macros.
#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "toolchain/cuda_source/lexer.hpp"

namespace gpulab::source {

class Macros {
 public:
  // `line` is what follows #define.
  void define(std::span<const Token> line);
  void undefine(const std::string& name) { macros_.erase(name); }
  bool has(const std::string& name) const { return macros_.contains(name); }

  Tokens expand(Tokens pending, std::size_t depth = 0);

 private:
  struct Macro {
    bool is_function = false;
    bool is_variadic = false;
    bool is_expanding = false;
    std::vector<std::string> parameters;
    Tokens body;
  };

  Tokens substitute(const Macro& macro, const std::vector<Tokens>& arguments, std::size_t depth);
  void count(const Token& token);

  std::map<std::string, Macro> macros_;
  std::size_t bytes_made_ = 0;
};

}  // namespace gpulab::source
