// Pieces of device source.
#pragma once

#include <fmt/format.h>

#include <iterator>
#include <string>
#include <vector>

#include "codegen/type_names.hpp"
#include "ir/scalar_op.hpp"

namespace gpulab::codegen {

// The procedure as the function `run` of the namespace `name`.
std::string procedure_source(const Procedure& procedure, std::string_view name);

class Text {
 public:
  template <class... Values>
  void line(fmt::format_string<Values...> format, Values&&... values) {
    fmt::format_to(std::back_inserter(source), format, std::forward<Values>(values)...);
    source += '\n';
  }

  // Adds each of these only once.
  void include(const DeviceLibrary* library);
  void define(const ScalarOp& op, std::size_t arity, bool has_table);
  void define(const Procedure& procedure);

  std::string name_of(const ScalarOp& op) const;
  std::string name_of(const Procedure& procedure) const;

  std::string source;

 private:
  std::vector<const DeviceLibrary*> libraries_;
  std::vector<const ScalarOp*> ops_;
  std::vector<const Procedure*> procedures_;
};

}  // namespace gpulab::codegen
