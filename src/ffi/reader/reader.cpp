#include "ffi/reader/reader.hpp"

#include <algorithm>
#include <memory>

#include "core/error.hpp"
#include "ffi/reader/macros.hpp"
#include "ffi/reader/type_writer.hpp"
#include "toolchain/locations.hpp"
#include "toolchain/process.hpp"
#include "toolchain/words.hpp"

namespace gpulab::ffi {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_errors_shown = 5;

// libclang may be installed without stddef.h and its kin, and then the host compiler's serve.
std::string compiler_header_folder() {
  try {
    const ProcessResult answer = run_process({{find_host_compiler(), "-print-file-name=include"}});
    return answer.status == 0 ? answer.output.substr(0, answer.output.find('\n')) : "";
  } catch (const Error&) {
    return "";
  }
}

Words arguments_for(const Header& header) {
  Words arguments = {"-w", "-ferror-limit=0", "-fno-spell-checking", "-fno-builtin"};
  for (const fs::path& folder : header.include_folders) arguments.push_back("-I" + folder.string());
  for (const std::string& macro : header.macros) arguments.push_back("-D" + macro);
  Words last = {compiler_header_folder(), header.file.parent_path()};
  if (const auto toolkit = find_cuda_toolkit()) last.push_back(toolkit->include_folder);
  for (const std::string& folder : last) {
    if (!folder.empty()) append(arguments, {"-idirafter", folder});
  }
  return arguments;
}

// As C, or failing that as C++, since some headers say extern "C" or bool with no condition.
std::unique_ptr<Unit> parse(const Header& header, const std::string& source, Words& arguments) {
  std::vector<Complaint> fewest;
  for (const char* language : {"-xc", "-xc++"}) {
    arguments.emplace_back(language);
    auto unit = std::make_unique<Unit>(source, arguments);
    const std::vector<Complaint> errors = unit->errors();
    if (errors.empty()) return unit;
    if (fewest.empty() || errors.size() < fewest.size()) fewest = errors;
    arguments.pop_back();
  }
  std::string text;
  for (std::size_t index = 0; index < std::min(fewest.size(), most_errors_shown); ++index)
    text += "\n  " + fewest[index].text;
  if (contains(text, "file not found")) text += "\nName the folder of a missing file with 'includepath'";
  fail("ffi:badHeader", "loadlibrary: the header {} does not parse:{}", header.file.string(), text);
}

std::set<std::string> own_files(const Header& header, const std::set<std::string>& files) {
  std::set<std::string> own = {header.file};
  for (const std::string& added : header.added_headers) {
    const auto is_meant = [&](const fs::path& file) { return file.stem() == fs::path(added).stem(); };
    if (std::ranges::none_of(files, is_meant)) {
      fail("ffi:missingHeader", "loadlibrary: 'addheader' names {}, which {} does not include", added,
           header.file.string());
    }
    std::ranges::copy_if(files, std::inserter(own, own.end()), is_meant);
  }
  return own;
}

struct Function {
  std::string symbol;
  std::string result;
  Words parameters;
  bool is_variadic = false;
  bool is_own = false;
};

using Functions = std::map<std::string, Function>;

Function function_at(CXCursor cursor, TypeWriter& types) {
  const CXType type = type_of(cursor);
  Function function = {
      text_of(clang().clang_Cursor_getMangling(cursor)), types.spell(clang().clang_getResultType(type)), {}};
  for (int index = 0; index < clang().clang_getNumArgTypes(type); ++index) {
    std::string name = name_of(clang().clang_Cursor_getArgument(cursor, index));
    name.erase(0, name.find_first_not_of('_'));
    function.parameters.push_back(name + ": " + types.spell_parameter(clang().clang_getArgType(type, index)));
  }
  function.is_variadic = !function.parameters.empty() && clang().clang_isFunctionTypeVariadic(type) != 0;
  return function;
}

// What a macro makes of the function that it names. Empty if their parameters do not agree.
std::optional<Function> through(const Alias& alias, std::optional<Function> function) {
  if (!function || !alias.presets) return function;
  std::vector<std::string*> open;
  for (std::string& parameter : function->parameters) {
    if (!contains(parameter, "=")) open.push_back(&parameter);
  }
  if (function->is_variadic || open.size() != alias.presets->size()) return std::nullopt;
  for (std::size_t index = 0; index < open.size(); ++index) {
    if (const auto& preset = (*alias.presets)[index]) *open[index] += " = " + literal(*preset);
  }
  return function;
}

using Meanings = std::map<std::string, std::optional<Function>>;

// As in C, a macro hides a function of its name, and is not expanded again inside itself.
std::optional<Function> meaning_of(std::string name, const Functions& functions, const Macros& macros,
                                   Meanings& known) {
  const auto declared = [&](const std::string& each) {
    const auto found = functions.find(each);
    return found == functions.end() ? std::nullopt : std::optional(found->second);
  };
  Words chain;
  std::set<std::string> expanding;
  for (; !known.contains(name) && macros.aliases.contains(name) && expanding.insert(name).second;
       name = macros.aliases.at(name).function)
    chain.push_back(name);
  std::optional<Function> function = known.contains(name) ? known.at(name) : declared(name);
  // Inside a circle of macros, a meaning depends on where the circle was entered.
  bool is_in_circle = expanding.contains(name);
  for (auto macro = chain.rbegin(); macro != chain.rend(); ++macro) {
    function = through(macros.aliases.at(*macro), std::move(function));
    if (!function) function = declared(*macro);
    is_in_circle &= *macro != name;
    if (!is_in_circle) known[*macro] = function;
  }
  return function;
}

std::string function_lines(const Functions& functions, const Macros& macros) {
  std::set<std::string> names;
  for (const auto& [name, function] : functions) names.insert(name);
  for (const auto& [name, alias] : macros.aliases) names.insert(name);
  std::string text;
  Meanings known;
  for (const std::string& name : names) {
    const auto function = meaning_of(name, functions, macros, known);
    if (!function) continue;
    text += fmt::format("{} {}; {}; {}", function->is_own ? "function" : "included", name, function->symbol,
                        function->result);
    for (const std::string& parameter : function->parameters) text += "; " + parameter;
    text += function->is_variadic ? "; ...\n" : "\n";
  }
  return text;
}

}  // namespace

Reading read_header(const Header& header) {
  const std::string path = header.file;
  const std::string source =
      contains(path, "\"") ? "#include <" + path + ">\n" : "#include \"" + path + "\"\n";
  Words arguments = arguments_for(header);
  const std::unique_ptr<Unit> unit = parse(header, source, arguments);
  const std::set<std::string> files = unit->included_files();
  const std::set<std::string> own = own_files(header, files);

  TypeWriter types;
  Functions functions;
  std::string text;
  for (const CXCursor cursor : unit->top_level()) {
    if (cursor.kind == CXCursor_FunctionDecl &&
        clang().clang_getCursorLinkage(cursor) == CXLinkage_External) {
      Function& function = functions[name_of(cursor)];
      const bool is_own = function.is_own || own.contains(source_line_of(cursor).file);
      function = function_at(cursor, types);
      function.is_own = is_own;
    } else if (cursor.kind == CXCursor_TypedefDecl) {
      const std::string name = name_of(cursor);
      if (name.starts_with("__")) continue;
      const std::string type = types.spell(type_of(cursor));
      if (type != name) text += fmt::format("typedef {}; {}\n", name, type);
    } else if (cursor.kind == CXCursor_EnumDecl || cursor.kind == CXCursor_StructDecl ||
               cursor.kind == CXCursor_UnionDecl) {
      types.spell(type_of(cursor));
    }
  }
  const Macros macros = read_macros(*unit, source, arguments);
  for (const auto& [name, value] : macros.constants)
    text += fmt::format("constant {} = {}\n", name, literal(value));
  return {opening_lines() + types.definitions() + text + function_lines(functions, macros),
          {files.begin(), files.end()}};
}

}  // namespace gpulab::ffi
