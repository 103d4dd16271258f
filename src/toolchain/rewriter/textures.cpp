// Rewrites the declarations of texture references.
#include <set>

#include "core/error.hpp"
#include "toolchain/cuda_source/line_markers.hpp"
#include "toolchain/rewriter/passes.hpp"

namespace gpulab::rewriter {
namespace {

// The last token of texture<...> or surface<...> at `at`, or -1 if the word is something else there.
At end_of_reference_type(const Source& source, At at) {
  if (source[at + 1] != "<" || !(source.is_word(at + 2) || source[at + 2] == "::") ||
      source.is_any(at - 1, {".", "->", "::"}))
    return -1;
  const At close = closing_angle(source, at + 1);
  return source[close] == ">" && !source.has({at, close}, {"&", "|", "?", "="}) ? close : -1;
}

// Names that the source defines as classes of its own.
bool defines_class(const Source& source, std::string_view name) {
  for (At at = 0; at < source.size(); ++at) {
    if (source[at] == name && source.is_any(at - 1, {"struct", "class", "using"}) &&
        source.is_any(at + 1, {"{", ":", ";", "=", "final"}))
      return true;
  }
  return false;
}

bool opens_namespace(const Source& source, At brace) {
  At at = brace - 1;
  if (source[at].starts_with('"')) return true;  // extern "C"
  while (source[at] != "namespace" && (source.is_word(at) || source[at] == "::")) --at;
  return source[at] == "namespace";
}

class References {
 public:
  References(Source& source, Storage storage) : source_(source), storage_(storage) {}

  void rewrite() {
    for (At at = 0; at < source_.size(); ++at) {
      if (source_.is_any(at, {"texture", "surface"})) {
        const At end = end_of_reference_type(source_, at);
        if (end < 0 || defines_class(source_, source_[at])) continue;
        if (source_[at] == "surface") refuse_form(at, "a surface reference");
        source_.replace(at, "::gpulab::Texture");
        rewrite_declaration(at, end);
      } else if (aliases_.contains(source_[at]) && source_.is_word(at + 1)) {
        rewrite_declaration(at, at);
      }
    }
  }

 private:
  // The type runs from `first` to `last`.
  void rewrite_declaration(At first, At last) {
    if (source_[first - 1] == "=" && source_[first - 3] == "using") aliases_.insert(source_[first - 2]);
    const At name = source_[last + 1] == "const" ? last + 2 : last + 1;
    if (!source_.is_word(name)) return;  // a pointer, a reference or a template's argument
    if (is_declared(source_, first, "typedef")) {
      aliases_.insert(source_[name]);
      return;
    }
    const At open = enclosing_bracket(source_, first);
    if (source_[open] == "(") return;  // a parameter
    if (open >= 0 && !opens_namespace(source_, open))
      refuse_form(first, "a texture reference inside a class or a function");
    for (At at = name; source_[at + 1] != ";"; at += 2) {
      if (source_[at + 1] == "[") refuse_form(first, "an array of texture references");
      if (source_[at + 1] != ",") refuse_form(first, "a texture reference with an initializer");
    }
    if (is_declared(source_, first, "extern")) external_.insert(source_[name]);
    const bool is_private = !external_.contains(source_[name]) && !is_declared(source_, first, "static");
    const char* on_cpu = is_private ? "static " : "";
    source_.wrap(source_[first - 1] == "struct" ? first - 1 : first,
                 storage_ == Storage::constant_memory ? "__attribute__((constant)) " : on_cpu, "");
  }

  [[noreturn]] void refuse_form(At at, std::string_view form) const {
    fail("build:unsupported",
         "{}: CUDA 12 removed {}, and gpulab cannot rewrite one. It rewrites plain declarations, as in "
         "'texture<float, 2> image;'. Use an object: see cudaCreateTextureObject and cudaCreateSurfaceObject",
         location(source_, at), form);
  }

  Source& source_;
  Storage storage_;
  std::set<std::string_view> aliases_;
  std::set<std::string_view> external_;
};

}  // namespace

void rewrite_texture_references(Source& source, Storage storage) { References(source, storage).rewrite(); }

}  // namespace gpulab::rewriter
