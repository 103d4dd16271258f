#include "kernels/declarations/declarations.hpp"

#include <set>

#include "toolchain/cuda_source/condition.hpp"
#include "toolchain/cuda_source/limits.hpp"
#include "toolchain/cuda_source/syntax.hpp"

namespace gpulab::source {
namespace {

constexpr std::size_t max_struct_nesting = 4;

class Finder {
 public:
  explicit Finder(std::string_view preprocessed) : source_(preprocessed) {}

  Declarations run() {
    read_scope({0, source_.size()}, "", 0);
    // A file of prototypes alone describes kernels that are compiled elsewhere.
    for (KernelDeclaration& prototype : prototypes_) {
      if (definitions_[prototype.name] > 0) continue;
      definitions_[prototype.name] = 1;
      found_.kernels.push_back(std::move(prototype));
    }
    for (KernelDeclaration& kernel : found_.kernels) {
      kernel.is_overloaded = definitions_[kernel.name] > 1;
      // Each overload would need its own, and a mangled name tells them apart anyway.
      if (!kernel.is_overloaded) kernel.instances = std::move(instances_[kernel.name]);
    }
    return std::move(found_);
  }

 private:
  void read_scope(Span scope, const std::string& prefix, std::size_t depth) {
    require_within(depth, max_nesting, "namespaces inside one another");
    require_within(prefix.size(), max_name_bytes, "bytes in one name");
    for (At first = scope.first; first < scope.end;) {
      At end = source_.find({first, scope.end}, {";", "{"});
      if (source_[end] == "{" && (source_[first] == "typedef" || source_[end - 1] == "="))
        end = source_.find({end, scope.end}, {";"});
      const Span head = {first, end};
      const Span body = source_[end] == "{" ? Span{end + 1, source_.partner(end)} : Span{end, end};
      first = source_.after(end);
      if (source_[end] == "{" && source_.has(head, {"namespace"})) {
        std::string name = source_.text({source_.find(head, {"namespace"}) + 1, end});
        std::erase(name, ' ');
        read_scope(body, name.empty() ? prefix : prefix + name + "::", depth + 1);
      } else if (source_[end] == "{" && source_[end - 1].starts_with('"')) {
        read_scope(body, prefix, depth + 1);
      } else if (source_.has(head, {"__global__"})) {
        read_kernel(head, prefix);
      } else if (source_.has(head, {"__constant__", "__device__"})) {
        read_variables(head, prefix);
      } else {
        read_alias(head);
        read_struct(head, body);
      }
    }
  }

  void read_kernel(Span head, const std::string& prefix) {
    KernelDeclaration kernel;
    At at = source_.find(head, {"template"});
    const bool is_template = at < head.end;
    if (is_template && source_[at + 1] == "<") {
      const At close = std::min(closing_angle(source_, at + 1), head.end);
      for (const Span span : split_at_commas(source_, {at + 2, close})) {
        const At equals = source_.find(span, {"="});
        kernel.template_parameters.push_back(
            {std::string(source_[equals - 1]), source_.text({equals + 1, span.end})});
      }
      head.first = close + 1;
    }
    const At open = source_.find(head, {"("});
    const At name_end = source_.find({head.first, open}, {"<"});
    if (open >= head.end || !source_.is_word(name_end - 1)) return;
    for (at = name_end - 1; at - 2 >= head.first && source_[at - 1] == "::" && source_[at - 2] != "void";)
      at -= 2;
    kernel.name = prefix + source_.text({at, name_end});
    std::erase(kernel.name, ' ');
    if (is_template && kernel.template_parameters.empty()) {
      if (name_end < open) instances_[kernel.name].push_back(source_.text({name_end, open}));
      return;
    }
    kernel.parameters = read_parameters(source_.text({open + 1, source_.partner(open)}));
    kernel.max_threads = launch_bound(head);
    if (source_[head.end] != "{") return prototypes_.push_back(std::move(kernel));
    kernel.body = head.end;
    ++definitions_[kernel.name];
    found_.kernels.push_back(std::move(kernel));
  }

  std::optional<int> launch_bound(Span head) const {
    const At at = source_.find(head, {"__launch_bounds__"});
    if (at == head.end) return std::nullopt;
    const Span bounds = {at + 2, source_.partner(at + 1)};
    const Span first = {bounds.first, source_.find(bounds, {","})};
    for (At token = first.first; token < first.end; ++token) {
      if (source_.is_word(token)) return std::nullopt;  // only the compiler knows its value
    }
    const std::int64_t threads = evaluate_condition(source_.text(first)).value_or(0);
    return threads > 0 && threads <= 1024 ? std::optional(static_cast<int>(threads)) : std::nullopt;
  }

  void read_variables(Span head, const std::string& prefix) {
    if (source_[source_.find(head, {"(", "="})] == "(" ||
        source_.has(head, {"template", "operator", "__shared__"}))
      return;
    const At storage = source_.find(head, {"extern"});
    if (storage < head.end && !source_[storage + 1].starts_with('"')) return;
    std::optional<Declared> first;
    for (const Span span : split_at_commas(source_, head)) {
      At end = source_.find(span, {"[", "="});
      while (end > span.first && source_[end - 1] == ")")
        end = std::min(end - 1, source_.partner(end - 1) - 1);
      // The compiler may have folded a constant's value into the code.
      const bool is_fixed =
          source_.has(head, {"constexpr"}) || (source_.has(head, {"const"}) && source_.has(span, {"="}));
      const bool is_named = end > span.first && source_.is_word(end - 1) && source_[end - 2] != "::" &&
                            !source_.is_any(end - 2, {"struct", "class", "union"});
      const std::string name = prefix + std::string(source_[end - 1]);
      if (!first) first = element_type_in({span.first, end});
      if (!is_named || is_fixed || !found_.variable_types.emplace(name, *first).second) continue;
      found_.variables.push_back(name);
      found_.variable_types[name].pointers = source_[end - 2] == "*" ? 1 : 0;
    }
  }

  // `span` ends with the name that it declares.
  Declared element_type_in(Span span) const {
    std::string text;
    for (At at = span.first; at < span.end; ++at) {
      if (!source_.is_any(at, {"__constant__", "__device__", "__managed__", "static", "inline", "extern"}) &&
          !source_[at].starts_with('"'))
        text.append(source_[at]).append(" ");
    }
    const std::vector<Declared> declared = read_parameters(text);
    return declared.empty() ? Declared() : declared[0];
  }

  // One with a base class, a function or a bit-field gets a member that is not plain.
  void read_struct(Span head, Span body) {
    const At keyword = source_.find(head, {"struct"});
    const At open = source_.find({keyword, head.end}, {"{"});
    if (open < head.end) body = {open + 1, source_.partner(open)};
    if (keyword == head.end || body.first >= body.end) return;
    std::vector<Declared> members;
    if (source_.has({keyword, open}, {":"}) || source_.has(body, {"(", ":", "{"}))
      members.emplace_back().is_plain = false;
    for (At first = body.first; first < body.end; first = source_.find({first, body.end}, {";"}) + 1) {
      const Span line = {first, source_.find({first, body.end}, {";"})};
      Declared& member =
          members.emplace_back(element_type_in({first, source_.find(line, {",", "[", "=", "("})}));
      member.is_plain &= !source_.has(line, {"*"});
    }
    for (const std::string_view name : std::set{source_[open - 1], source_[head.end - 1]}) {
      const auto [known, is_new] = found_.members.try_emplace(std::string(name), members);
      if (!is_new) known->second.emplace_back().is_plain = false;  // namespaces are not kept apart
    }
  }

  void read_alias(Span head) {
    const At first = head.first;
    if (source_[first] == "using" && source_[first + 2] == "=") {
      define(source_[first + 1], source_.text({first + 3, head.end}));
    } else if (source_[first] == "enum" || (source_[first] == "typedef" && source_[first + 1] == "enum")) {
      const At open = source_.find(head, {"{"});
      const At colon = source_.find({first, open}, {":"});
      const std::string type = colon < open ? source_.text({colon + 1, open}) : "int";
      define(source_[colon - 1], type);
      if (open < head.end) define(source_[head.end - 1], type);
    } else if (source_[first] == "typedef" && !source_.has(head, {"{"})) {
      const std::vector<Declared> names = read_parameters(source_.text({first + 1, head.end}));
      if (!names.empty()) define(names[0].name, names[0].text);
    }
  }

  // Namespaces are not kept apart, so a name with two meanings has none.
  void define(std::string_view name, const std::string& type) {
    const std::vector<Declared> meanings = read_parameters(type);
    if (meanings.size() != 1) return;
    const Declared& meaning = meanings[0];
    Declared& known = found_.aliases.try_emplace(std::string(name), meaning).first->second;
    known.is_plain &= known.base == meaning.base && known.pointers == meaning.pointers &&
                      known.is_const == meaning.is_const;
  }

  const Source source_;
  Declarations found_;
  std::vector<KernelDeclaration> prototypes_;
  std::map<std::string, int> definitions_;
  std::map<std::string, std::vector<std::string>> instances_;
};

}  // namespace

std::string KernelDeclaration::parameter_list() const {
  std::string list;
  for (const Declared& parameter : parameters) list += (list.empty() ? "" : ", ") + parameter.text;
  return list;
}

std::optional<ElementType> sole_element_type(const Declared& declared, const Declarations& declarations,
                                             std::size_t depth) {
  if (declared.pointers > 0 || !declared.is_plain || depth > max_struct_nesting) return std::nullopt;
  if (const auto record = declarations.members.find(declared.base); record != declarations.members.end()) {
    std::optional<ElementType> sole;
    for (const Declared& member : record->second) {
      const auto type = sole_element_type(member, declarations, depth + 1);
      if (!type || real_of(sole.value_or(*type)) != real_of(*type)) return std::nullopt;
      sole = real_of(*type);
    }
    return sole;
  }
  try {
    const Parameter value = resolve(declared, declarations.aliases, false);
    return value.is_pointer ? std::nullopt : value.type;
  } catch (const Error&) {
    const auto alias = declarations.aliases.find(declared.base);
    if (alias == declarations.aliases.end()) return std::nullopt;
    return sole_element_type(alias->second, declarations, depth + 1);
  }
}

Declarations find_declarations(std::string_view preprocessed) { return Finder(preprocessed).run(); }

}  // namespace gpulab::source
