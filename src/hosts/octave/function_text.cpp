#include "function_text.hpp"

#include <octave/ov-fcn-handle.h>
#include <octave/ov-usr-fcn.h>
#include <octave/parse.h>
#include <octave/pt-all.h>
#include <octave/pt-pr-code.h>
#include <octave/pt-walk.h>
#include <octave/utils.h>

#include <boost/algorithm/string/replace.hpp>
#include <cstring>
#include <sstream>

#include "core/error.hpp"
#include "values.hpp"

namespace gpulab::octave_host {
namespace {

std::string as_hexadecimal(const octave_value& integers) {
  const Value value = to_value(integers.get_rep());
  const ElementType type = type_of(value);
  const auto* scalar = std::get_if<Scalar>(&value);
  const auto* elements =
      static_cast<const std::byte*>(scalar ? scalar->data() : std::get<HostArray>(value).elements);
  std::string text;
  for (octave_idx_type index = 0; index < integers.numel(); ++index) {
    std::uint64_t bits = 0;
    std::memcpy(&bits, elements + index * size_of(type), size_of(type));
    const std::string_view separator = index == 0 ? "" : integers.rows() == 1 ? ", " : "; ";
    text += fmt::format("{}{:#x}{}{}", separator, bits, class_name(type).starts_with('u') ? 'u' : 's',
                        8 * size_of(type));
  }
  return scalar != nullptr ? text : '[' + text + ']';
}

std::string exact_cell_text(const Cell& cell);

// For the literals that Octave misprints: 7 gives 0x10 as 10, 'it''s' as 'it's' and {} with its size, and 11
// gives [] as {}.
std::optional<std::string> exact_text(const octave_value& literal) {
  if (literal.isinteger()) return as_hexadecimal(literal);
  if (literal.is_sq_string() && literal.rows() == 1)
    return '\'' + boost::replace_all_copy(literal.string_value(), "'", "''") + '\'';
  if (literal.iscell()) return literal.isempty() ? "{}" : exact_cell_text(literal.cell_value());
  if (literal.isnull() && !literal.is_string()) return "[]";
  return std::nullopt;
}

std::string as_quoted_rows(const octave_value& characters) {
  const charMatrix rows = characters.char_matrix_value();
  std::string text;
  for (octave_idx_type row = 0; row < rows.rows(); ++row)
    text +=
        fmt::format("{}\"{}\"", row > 0 ? "; " : "", octave::undo_string_escapes(rows.row_as_string(row)));
  return rows.rows() == 0 ? "''" : rows.rows() == 1 ? text : '[' + text + ']';
}

// The parser makes one literal of a cell of literals, and keeps their misprints as its text.
std::string exact_cell_text(const Cell& cell) {
  std::string text;
  for (octave_idx_type row = 0; row < cell.rows(); ++row) {
    for (octave_idx_type column = 0; column < cell.columns(); ++column) {
      const octave_value& item = cell(row, column);
      text += column > 0 ? ", " : row > 0 ? "; " : "";
      const std::optional<std::string> own = exact_text(item);
      text += own                ? *own
              : item.is_string() ? as_quoted_rows(item)
                                 : octave::feval("mat2str", ovl(item, 17), 1)(0).string_value();
    }
  }
  return '{' + text + '}';
}

// While one of these lives, literals print as what they are.
class PrintPreparation : public octave::tree_walker {
 public:
  explicit PrintPreparation(octave_user_function& function) {
    if (function.body() != nullptr) function.body()->accept(*this);
  }

  ~PrintPreparation() override {
    for (const auto& [constant, text] : originals_) constant->stash_original_text(text);
  }

  void visit_constant(octave::tree_constant& constant) override {
    const std::optional<std::string> text = exact_text(constant.value());
    if (!text) return;
    originals_.emplace_back(&constant, constant.original_text());
    constant.stash_original_text(*text);
  }

  void visit_identifier(octave::tree_identifier& identifier) override { identifiers.push_back(&identifier); }

  void visit_anon_fcn_handle(octave::tree_anon_fcn_handle& function) override {
    if (function.expression() != nullptr) function.expression()->accept(*this);
  }

  std::vector<octave::tree_identifier*> identifiers;  // in the order of the text

 private:
  std::vector<std::pair<octave::tree_constant*, std::string>> originals_;
};

// Printing changes the layout, but a line's first name still knows where it came from.
std::vector<int> original_lines(const std::string& text, const PrintPreparation& prepared) {
  const int first = prepared.identifiers.empty() ? 1 : prepared.identifiers.front()->line();
  std::vector<int> lines;
  auto next = prepared.identifiers.begin();
  bool in_body = false;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) {
    lines.push_back(lines.empty() ? first : lines.back());
    const std::size_t start = line.find_first_not_of(' ');
    if (start == std::string::npos || line[start] == '#' || line[start] == '%' ||
        !std::exchange(in_body, true))
      continue;
    const auto is_name_part = [](char letter) {
      return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_';
    };
    bool is_first = true;
    for (auto word = line.begin(); word != line.end() && next != prepared.identifiers.end();) {
      const auto end = std::find_if_not(word, line.end(), is_name_part);
      if (std::string_view(word, end) == (*next)->name()) {
        if (std::exchange(is_first, false) && (*next)->line() > 0) lines.back() = (*next)->line();
        ++next;
      }
      word = end == word ? end + 1 : end;
    }
  }
  return lines;
}

}  // namespace

Definition anonymous_definition(const octave_value& handle) {
  octave_user_function& function = *handle.fcn_handle_value()->user_function_value();
  const PrintPreparation prepared(function);
  std::ostringstream text;
  handle.print_raw(text, true);
  Definition definition{std::move(text).str(), function.scope().fcn_file_name(), {}};
  if (!prepared.identifiers.empty()) definition.lines = {prepared.identifiers.front()->line()};
  return definition;
}

Definition typed_definition(const octave_value& function) {
  // Holding a function keeps its address from passing to a later one. Never destroyed, as Octave goes first.
  static auto* printed = new std::map<std::string, std::pair<octave_value, Definition>>;
  octave_user_function& code = *function.user_function_value();
  auto& [kept, definition] = (*printed)[code.name()];
  if (kept.is_copy_of(function)) return definition;
  const PrintPreparation prepared(code);
  std::ostringstream stream;
  octave::tree_print_code printer(stream);
  code.accept(printer);
  const std::string text = std::move(stream).str();
  definition = {text, code.fcn_file_name(), original_lines(text, prepared)};
  kept = function;
  return definition;
}

}  // namespace gpulab::octave_host
