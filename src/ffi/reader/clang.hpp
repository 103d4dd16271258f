// libclang's functions, loaded on first use, and a parsed file.
#pragma once

#include <clang-c/Index.h>

#include <set>
#include <string>
#include <vector>

#include "device/shared_library.hpp"

namespace gpulab::ffi {

// GPULAB_LIBCLANG, or else the newest version that the machine has.
SharedLibrary open_libclang();

struct Clang {
  SharedLibrary library = open_libclang();
  GPULAB_IMPORT(clang_Cursor_Evaluate);
  GPULAB_IMPORT(clang_Cursor_getArgument);
  GPULAB_IMPORT(clang_Cursor_getMangling);
  GPULAB_IMPORT(clang_Cursor_getOffsetOfField);
  GPULAB_IMPORT(clang_Cursor_hasAttrs);
  GPULAB_IMPORT(clang_Cursor_isMacroFunctionLike);
  GPULAB_IMPORT(clang_EvalResult_dispose);
  GPULAB_IMPORT(clang_EvalResult_getAsDouble);
  GPULAB_IMPORT(clang_EvalResult_getAsLongLong);
  GPULAB_IMPORT(clang_EvalResult_getAsStr);
  GPULAB_IMPORT(clang_EvalResult_getAsUnsigned);
  GPULAB_IMPORT(clang_EvalResult_getKind);
  GPULAB_IMPORT(clang_EvalResult_isUnsignedInt);
  GPULAB_IMPORT(clang_Type_getAlignOf);
  GPULAB_IMPORT(clang_Type_getNamedType);
  GPULAB_IMPORT(clang_Type_getSizeOf);
  GPULAB_IMPORT(clang_Type_visitFields);
  GPULAB_IMPORT(clang_createIndex);
  GPULAB_IMPORT(clang_disposeDiagnostic);
  GPULAB_IMPORT(clang_disposeIndex);
  GPULAB_IMPORT(clang_disposeString);
  GPULAB_IMPORT(clang_disposeTokens);
  GPULAB_IMPORT(clang_disposeTranslationUnit);
  GPULAB_IMPORT(clang_formatDiagnostic);
  GPULAB_IMPORT(clang_getArgType);
  GPULAB_IMPORT(clang_getArrayElementType);
  GPULAB_IMPORT(clang_getArraySize);
  GPULAB_IMPORT(clang_getCString);
  GPULAB_IMPORT(clang_getCanonicalType);
  GPULAB_IMPORT(clang_getCursorExtent);
  GPULAB_IMPORT(clang_getCursorLinkage);
  GPULAB_IMPORT(clang_getCursorLocation);
  GPULAB_IMPORT(clang_getCursorSpelling);
  GPULAB_IMPORT(clang_getCursorType);
  GPULAB_IMPORT(clang_getDiagnostic);
  GPULAB_IMPORT(clang_getDiagnosticLocation);
  GPULAB_IMPORT(clang_getDiagnosticSeverity);
  GPULAB_IMPORT(clang_getElementType);
  GPULAB_IMPORT(clang_getEnumConstantDeclUnsignedValue);
  GPULAB_IMPORT(clang_getEnumConstantDeclValue);
  GPULAB_IMPORT(clang_getEnumDeclIntegerType);
  GPULAB_IMPORT(clang_getExpansionLocation);
  GPULAB_IMPORT(clang_getFieldDeclBitWidth);
  GPULAB_IMPORT(clang_getFileName);
  GPULAB_IMPORT(clang_getInclusions);
  GPULAB_IMPORT(clang_getNumArgTypes);
  GPULAB_IMPORT(clang_getNumDiagnostics);
  GPULAB_IMPORT(clang_getPointeeType);
  GPULAB_IMPORT(clang_getResultType);
  GPULAB_IMPORT(clang_getTokenKind);
  GPULAB_IMPORT(clang_getTokenSpelling);
  GPULAB_IMPORT(clang_getTranslationUnitCursor);
  GPULAB_IMPORT(clang_getTypeDeclaration);
  GPULAB_IMPORT(clang_getTypeSpelling);
  GPULAB_IMPORT(clang_getTypedefDeclUnderlyingType);
  GPULAB_IMPORT(clang_isConstQualifiedType);
  GPULAB_IMPORT(clang_isFunctionTypeVariadic);
  GPULAB_IMPORT(clang_isPODType);
  GPULAB_IMPORT(clang_parseTranslationUnit2);
  GPULAB_IMPORT(clang_toggleCrashRecovery);
  GPULAB_IMPORT(clang_tokenize);
  GPULAB_IMPORT(clang_visitChildren);
};

const Clang& clang();

// Also frees `string`.
std::string text_of(CXString string);

inline std::string name_of(CXCursor cursor) { return text_of(clang().clang_getCursorSpelling(cursor)); }
inline CXType type_of(CXCursor cursor) { return clang().clang_getCursorType(cursor); }
inline CXType canonical(CXType type) { return clang().clang_getCanonicalType(type); }

std::vector<CXCursor> children_of(CXCursor cursor);
std::vector<CXCursor> fields_of(CXType record);

struct SourceLine {
  std::string file;  // empty for what the compiler itself defines
  unsigned line = 0;
};

SourceLine source_line_of(CXCursor cursor);

struct Complaint {
  SourceLine place;
  std::string text;
};

class Unit {
 public:
  // Errors in `source` do not throw; see errors().
  Unit(const std::string& source, const std::vector<std::string>& arguments);
  Unit(const Unit&) = delete;
  ~Unit();

  // Macros and declarations, also those inside extern "C".
  std::vector<CXCursor> top_level() const;

  std::vector<Complaint> errors() const;
  std::set<std::string> included_files() const;
  std::vector<std::string> tokens_of(CXCursor cursor) const;

 private:
  CXIndex index_;
  CXTranslationUnit unit_ = nullptr;
};

}  // namespace gpulab::ffi
