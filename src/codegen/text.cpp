#include "codegen/text.hpp"

#include <algorithm>

#include "ir/procedure.hpp"

namespace gpulab::codegen {

void Text::include(const DeviceLibrary* library) {
  if (library == nullptr || std::ranges::count(libraries_, library) > 0) return;
  include(library->needs);
  libraries_.push_back(library);
  source += *library->text;
}

std::string Text::name_of(const ScalarOp& op) const {
  return fmt::format("{}_{}", op.name, std::ranges::find(ops_, &op) - ops_.begin());
}

std::string Text::name_of(const Procedure& procedure) const {
  return fmt::format("procedure{}", std::ranges::find(procedures_, &procedure) - procedures_.begin());
}

void Text::define(const ScalarOp& op, std::size_t arity, bool has_table) {
  if (std::ranges::count(ops_, &op) > 0) return;
  ops_.push_back(&op);
  include(op.library);
  std::string types;
  std::string parameters;
  for (int operand = 0; operand < static_cast<int>(arity); ++operand) {
    types += fmt::format(", class {:c}", 'A' + operand);
    parameters += fmt::format("{}{:c} {:c}", operand > 0 ? ", " : "", 'A' + operand, 'a' + operand);
  }
  if (has_table) parameters += ", const void* table";
  if (op.has_memo) parameters += ", Memo& memo";
  line("template <class R{}>", types);
  line("__device__ inline R {}({}{}) {{", name_of(op), parameters, op.is_checked() ? ", bool& invalid" : "");
  if (op.is_checked()) line("  invalid |= {};", op.check.condition);
  line("  return R({});\n}}", op.expression);
}

void Text::define(const Procedure& procedure) {
  if (std::ranges::count(procedures_, &procedure) > 0) return;
  procedures_.push_back(&procedure);
  for (const DeviceLibrary* library : procedure.libraries) include(library);
  source += procedure_source(procedure, name_of(procedure));
}

std::string procedure_source(const Procedure& procedure, std::string_view name) {
  std::vector<std::string> parameters;
  const auto declare = [&](const std::vector<ElementType>& types, std::string_view form) {
    for (std::size_t index = 0; index < types.size(); ++index)
      parameters.push_back(fmt::format(fmt::runtime(form), device_type_name(types[index]), index));
  };
  declare(procedure.operands, "const {} operand{}");
  declare(procedure.tables, "const {}* table{}");
  declare(procedure.results, "{}& result{}");
  return fmt::format("namespace {} {{\n{}__device__ __forceinline__ unsigned run({}) {{\n{}}}\n}}\n", name,
                     procedure.declarations, fmt::join(parameters, ", "), procedure.body);
}

}  // namespace gpulab::codegen
