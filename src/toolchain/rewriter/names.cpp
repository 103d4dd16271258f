#include "toolchain/rewriter/names.hpp"

#include <algorithm>

#include "toolchain/cuda_source/syntax.hpp"

namespace gpulab::rewriter {
namespace {

// Libraries' headers do not say what CUDA also has on the device, so only these are known to be the host's.
Meaning meaning_in_library(const Source& source, At name) {
  if (source.is_any(name, {"cout", "cerr"})) return Meaning::host_variable;
  const bool is_hosts = source.is_any(
      name, {"rand",  "srand",  "drand48", "time",      "exit",       "calloc",     "realloc",
             "qsort", "fopen",  "fclose",  "fprintf",   "fflush",     "sprintf",    "snprintf",
             "puts",  "strcpy", "strcmp",  "push_back", "cudaMemcpy", "cudaMemset", "cudaMemcpyToSymbol"});
  return is_hosts ? Meaning::host_function : Meaning::unknown;
}

bool ends_attribute(const Source& source, At at) {
  const At open = source.partner(at);
  return source[at] == "]" ? source[open + 1] == "["
                           : source[at] == ")" && source.is_bracketed_specifier(open - 1);
}

bool opens_statement(const Source& source, At at) {
  return source.is_any(at, {";", "{", "}", ":"}) ||
         (source[at] == "(" && source.is_any(at - 1, {"for", "if", "while", "switch", "catch"}));
}

bool may_be_type(const Source& source, At at) {
  return source.is_word(at) && !source.is_any(at, {"return", "else", "do", "case"});
}

// Whether the name at `at`, within a function, may be declared there. In doubt it is.
bool may_be_declarator(const Source& source, At at) {
  At before = at - 1;
  if (may_be_type(source, before) || ends_attribute(source, before)) return true;
  while (source.is_any(before, {"*", "&"})) --before;
  if (source[before] == "(") return before < at - 1 && source.is_any(at + 1, {")", "["});
  if (source[before] == "[") return source.is_any(before - 1, {"auto", "&"});
  if (source[before] == ",") {
    const At open = source.partner(source.find(at, {}));
    return source[open] == "[" || opens_statement(source, open);
  }
  if (!source.is_any(at + 1, {"=", ";", ",", "[", "(", "{", ":"})) return false;
  if (source.is_any(before, {">", "}"})) return true;
  if (!may_be_type(source, before) && !ends_attribute(source, before)) return false;
  while (may_be_type(source, before) || source.is_any(before, {"::", "*", "&"})) --before;
  return source[before] == ">" || opens_statement(source, before) || ends_attribute(source, before);
}

}  // namespace

bool is_arithmetic_type(const Source& source, At at) {
  return source.is_any(at, {"bool", "char", "short", "int", "long", "unsigned", "float", "double", "size_t"});
}

At end_of_nested(const Source& source, At at) {
  const bool is_lambda =
      source[at] == "[" && !may_be_type(source, at - 1) && !source.is_any(at - 1, {"]", ">"}) &&
      source.is_any(source.partner(at) + 1, {"(", "{", "<", "->", "mutable", "__device__", "__host__"});
  if (!is_lambda && !source.is_any(at, {"struct", "class", "union", "enum"})) return at;
  const At open = source.find(at, {"{", ";"});
  return source[open] == "{" ? source.partner(open) : at;
}

Names::Names(const Source& source) : source_(source), markers_(source::line_markers(source.text())) {
  for (source::LineMarker& marker : markers_) {
    marker.is_system_header |= marker.file.find("gpulab/cpu/") != std::string::npos;
    if (!marker.is_system_header) users_files_.insert(marker.file);
  }
  read_scope(0, source.size(), {});
}

Meaning Names::meaning(std::string_view name, bool may_be_member) const {
  const auto found = meanings_.find(name);
  return found == meanings_.end() || (may_be_member && library_members_.contains(name)) ? Meaning::unknown
                                                                                        : found->second;
}

bool Names::has_host_names() const {
  return std::ranges::any_of(meanings_, [](const auto& entry) {
    return entry.second == Meaning::host_function || entry.second == Meaning::host_variable ||
           entry.second == Meaning::host_object;
  });
}

bool Names::may_be_local(const Definition& function, std::string_view name) const {
  At nested_until = function.open;
  for (At at = function.first; at < function.close; ++at) {
    if (at > nested_until)
      nested_until = end_of_nested(source_, at) > at ? end_of_nested(source_, at) : at - 1;
    if (source_[at] != name || at == function.parameters - 1) continue;
    if (at <= nested_until || may_be_declarator(source_, at)) return true;
  }
  return false;
}

bool Names::is_in_library(At at) const {
  const auto next = std::ranges::upper_bound(markers_, source_[at].data(), {}, &source::LineMarker::start);
  return next != markers_.begin() && std::prev(next)->is_system_header;
}

void Names::read_scope(At from, At to, Scope scope) {
  for (At at = from; at < to;) {
    const bool is_label = source_.is_any(at, {"public", "protected", "private"});
    at = is_label ? at + 2 : std::max(at, read_declaration(at, scope)) + 1;
  }
}

// Returns its last token.
At Names::read_declaration(At first, Scope scope) {
  At head = first;
  while (source_[head] == "template") head = past_angles(source_, head + 1);
  scope.is_template |= head > first;
  const At stop = source_.find(head, {";", "{"});
  const At next = after_name(source_, head);
  const bool has_braces = source_[stop] == "{";
  if (has_braces && (source_.has({head, stop}, {"namespace"}) || source_[stop - 1].starts_with('"'))) {
    scope.is_unnamed |= source_[stop - 1] == "namespace";
    read_scope(stop + 1, source_.partner(stop), scope);
    return source_.partner(stop);
  }
  const bool is_alias = source_.has({head, next}, {"typedef", "using"});
  if (source_[next] == "(" && !is_alias && !source_.is_any(next + 1, {"*", "&"}))
    return read_function(first, head, next, scope);

  const At end = source_.find(stop, {";"});
  const bool is_class = source_.has({head, next}, {"struct", "class", "union"}) && source_[next] != "=";
  if (has_braces && is_class && !source_.has({head, next}, {"enum"})) {
    const Scope members{.is_class = true, .is_template = scope.is_template};
    declare_unknown(first, head, members);
    declare_unknown(head, source_.find(head, {"<", ":", "{"}), scope);
    read_scope(stop + 1, source_.partner(stop), members);
    declare_unknown(source_.partner(stop), end, scope);
  } else if (source_.has({head, next}, {"enum"})) {
    declare_unknown(head, end, scope);
  } else if (source_[next] == "(") {
    declare_unknown(head, source_.partner(next), scope);
  } else if (is_alias || scope.is_class || scope.is_template) {
    const At last = source_[head] == "using" ? source_.find(head, {"=", ";"}) : end;
    for (At at = head; at < last; at = source_.after(at)) declare(at, Meaning::unknown, scope);
  } else {
    read_variables(head, end);
  }
  return end;
}

At Names::read_function(At first, At head, At parameters, Scope scope) {
  const At open = body_after(source_, parameters);
  const bool has_body = source_[open] == "{";
  const auto has = [&](Source::Choices words) { return source_.has({head, open}, words); };
  const At name = parameters - 1;
  Meaning meaning = has({"__device__"}) ? Meaning::device_function : Meaning::host_function;
  // MATLAB's mex.h turns printf into mexPrintf.
  if ((has({"__device__"}) && has({"__host__"})) || has({"constexpr", "consteval"}) ||
      source_[name] == "mexPrintf")
    meaning = Meaning::unknown;
  if (has({"__global__"})) meaning = Meaning::kernel;

  const bool is_named = source_.is_word(name) && !has({"operator"}) && !is_arithmetic_type(source_, name);
  if (is_named) declare(name, meaning, {.is_class = scope.is_class && !has({"friend"})});
  // A specialization, which may be the only form of its template that is used.
  const At angle = source_[name] == ">" ? source_.find(head, {"<", "("}) : head;
  for (At at = angle; source_[name] == ">" && at < name; ++at) {
    if (source_[at] == "<") declare(at - 1, Meaning::unknown, scope);
  }
  if (!has_body) return source_.find(open, {";"});
  if (!is_in_library(name)) {
    definitions_.push_back(
        {first, parameters, open, source_.partner(open), is_named ? source_[name] : "", meaning,
         scope.is_class || source_.has({head, parameters}, {"::"}), scope.is_template,
         scope.is_class || scope.is_unnamed || has({"static", "inline", "__inline__", "__inline"})});
  }
  return source_.partner(open);
}

void Names::read_variables(At head, At end) {
  const At specifiers = after_name(source_, head);
  const auto has = [&](Source::Choices words) { return source_.has({head, specifiers}, words); };
  const bool is_usable =
      source_.has({head, end}, {"__device__", "__constant__", "__shared__", "__managed__"}) ||
      has({"constexpr", "texture", "surface", "gpulab", "&"});
  for (At at = head; at < end; at = source_.find(at, {",", ";"}) + 1) {
    at = after_name(source_, at);
    const bool is_array = source_[at] == "[";
    // The value of a constant scalar is known on the device, and an object may be empty.
    const bool is_plain = is_array || source_[at - 2] == "*" || is_arithmetic_type(source_, specifiers - 2);
    const Meaning meaning = is_plain ? Meaning::host_variable : Meaning::host_object;
    const bool is_known = is_usable || (has({"const"}) && !is_array) || source_[at] == "(" ||
                          at - 1 == head || source_.is_any(at - 2, {"struct", "class", "union"});
    declare(at - 1, is_known ? Meaning::unknown : meaning, {});
  }
}

void Names::declare(At name, Meaning meaning, Scope scope) {
  if (!source_.is_word(name)) return;
  if (is_in_library(name)) {
    meaning = meaning_in_library(source_, name);
    if (scope.is_class && source_[name] != "push_back") {
      library_members_.insert(source_[name]);
      return;
    }
  }
  Meaning& known = meanings_.try_emplace(source_[name], meaning).first->second;
  if (known != meaning) known = Meaning::unknown;
}

void Names::declare_unknown(At from, At to, Scope scope) {
  for (At at = from; at < to; ++at) declare(at, Meaning::unknown, scope);
}

}  // namespace gpulab::rewriter
