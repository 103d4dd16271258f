#include "ffi/reader/clang.hpp"

#include <span>

#include "core/error.hpp"
#include "toolchain/locations.hpp"

namespace gpulab::ffi {
namespace {

constexpr int oldest_version = 11;
constexpr int newest_version = 30;
constexpr const char* source_name = "/gpulab-reader.c";

std::vector<std::string> libclang_names() {
  if (std::string named = environment_variable("GPULAB_LIBCLANG"); !named.empty()) return {named};
  std::vector<std::string> names;
  for (int version = newest_version; version >= oldest_version; --version) {
    for (const char* pattern : {"libclang-{0}.so.1", "libclang-{0}.so.{0}", "libclang.so.{0}",
                                "libclang.so.{0}.1", "/usr/lib/llvm-{0}/lib/libclang.so.1"}) {
      names.push_back(fmt::format(fmt::runtime(pattern), version));
    }
  }
  names.emplace_back("libclang.so");
  return names;
}

SourceLine place_at(CXSourceLocation location) {
  CXFile file = nullptr;
  unsigned line = 0;
  clang().clang_getExpansionLocation(location, &file, &line, nullptr, nullptr);
  return {file == nullptr ? "" : text_of(clang().clang_getFileName(file)), line};
}

void add_declarations(CXCursor parent, std::vector<CXCursor>& cursors) {
  for (const CXCursor child : children_of(parent)) {
    const bool is_block = child.kind == CXCursor_LinkageSpec || child.kind == CXCursor_UnexposedDecl;
    is_block ? add_declarations(child, cursors) : cursors.push_back(child);
  }
}

}  // namespace

SharedLibrary open_libclang() {
  std::string problem;
  for (const std::string& name : libclang_names()) {
    try {
      return {name, "reading a header"};
    } catch (const Error& error) {
      problem = error.what();
    }
  }
  fail("ffi:missingClang",
       "loadlibrary: {}. Install libclang (sudo apt install libclang-dev), name it in GPULAB_LIBCLANG, or "
       "load a prototype file",
       problem);
}

const Clang& clang() {
  static const Clang& functions = *new Clang;
  return functions;
}

std::string text_of(CXString string) {
  const char* characters = clang().clang_getCString(string);
  std::string text = characters == nullptr ? "" : characters;
  clang().clang_disposeString(string);
  return text;
}

std::vector<CXCursor> children_of(CXCursor cursor) {
  std::vector<CXCursor> children;
  const auto add = [](CXCursor child, CXCursor /*parent*/, CXClientData list) {
    static_cast<std::vector<CXCursor>*>(list)->push_back(child);
    return CXChildVisit_Continue;
  };
  clang().clang_visitChildren(cursor, add, &children);
  return children;
}

std::vector<CXCursor> fields_of(CXType record) {
  std::vector<CXCursor> fields;
  const auto add = [](CXCursor field, CXClientData list) {
    static_cast<std::vector<CXCursor>*>(list)->push_back(field);
    return CXVisit_Continue;
  };
  clang().clang_Type_visitFields(record, add, &fields);
  return fields;
}

SourceLine source_line_of(CXCursor cursor) { return place_at(clang().clang_getCursorLocation(cursor)); }

Unit::Unit(const std::string& source, const std::vector<std::string>& arguments)
    : index_(clang().clang_createIndex(0, 0)) {
  std::vector<const char*> words;
  for (const std::string& argument : arguments) words.push_back(argument.c_str());
  CXUnsavedFile file = {source_name, source.data(), source.size()};
  const CXErrorCode result = clang().clang_parseTranslationUnit2(
      index_, source_name, words.data(), static_cast<int>(words.size()), &file, 1,
      CXTranslationUnit_DetailedPreprocessingRecord | CXTranslationUnit_SkipFunctionBodies, &unit_);
  // Making an index took over the process's signal handlers; this gives them back.
  clang().clang_toggleCrashRecovery(0);
  if (result == CXError_Success) return;
  clang().clang_disposeIndex(index_);
  fail("ffi:badHeader", "loadlibrary: libclang stopped with error {} on {}", static_cast<int>(result),
       source.substr(0, source.find('\n')));
}

Unit::~Unit() {
  clang().clang_disposeTranslationUnit(unit_);
  clang().clang_disposeIndex(index_);
}

std::vector<CXCursor> Unit::top_level() const {
  std::vector<CXCursor> cursors;
  add_declarations(clang().clang_getTranslationUnitCursor(unit_), cursors);
  return cursors;
}

std::vector<Complaint> Unit::errors() const {
  std::vector<Complaint> errors;
  for (unsigned index = 0; index < clang().clang_getNumDiagnostics(unit_); ++index) {
    CXDiagnostic diagnostic = clang().clang_getDiagnostic(unit_, index);
    if (clang().clang_getDiagnosticSeverity(diagnostic) >= CXDiagnostic_Error) {
      const unsigned parts = CXDiagnostic_DisplaySourceLocation | CXDiagnostic_DisplayColumn;
      errors.push_back({place_at(clang().clang_getDiagnosticLocation(diagnostic)),
                        text_of(clang().clang_formatDiagnostic(diagnostic, parts))});
    }
    clang().clang_disposeDiagnostic(diagnostic);
  }
  return errors;
}

std::set<std::string> Unit::included_files() const {
  std::set<std::string> files;
  const auto add = [](CXFile file, CXSourceLocation* /*stack*/, unsigned /*depth*/, CXClientData set) {
    static_cast<std::set<std::string>*>(set)->insert(text_of(clang().clang_getFileName(file)));
  };
  clang().clang_getInclusions(unit_, add, &files);
  files.erase(source_name);
  return files;
}

std::vector<std::string> Unit::tokens_of(CXCursor cursor) const {
  CXToken* tokens = nullptr;
  unsigned count = 0;
  clang().clang_tokenize(unit_, clang().clang_getCursorExtent(cursor), &tokens, &count);
  std::vector<std::string> words;
  for (const CXToken& token : std::span(tokens, count)) {
    if (clang().clang_getTokenKind(token) != CXToken_Comment)
      words.push_back(text_of(clang().clang_getTokenSpelling(unit_, token)));
  }
  clang().clang_disposeTokens(unit_, tokens, count);
  return words;
}

}  // namespace gpulab::ffi
