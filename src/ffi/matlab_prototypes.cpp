#include "ffi/matlab_prototypes.hpp"

#include <algorithm>
#include <cstdlib>
#include <set>

namespace gpulab::ffi {
namespace {

[[noreturn]] void refuse(std::string_view problem) {
  fail("ffi:badPrototypes", "loadlibrary: cannot use this prototype file of MATLAB's: {}", problem);
}

const CallValue* field(const CallValue* record, std::string_view name) {
  const Structs* structs = record == nullptr ? nullptr : record->as<Structs>();
  if (structs == nullptr || !structs->shape.is_scalar()) return nullptr;
  const auto found = std::ranges::find(structs->names, name);
  return found == structs->names.end() ? nullptr : &structs->values[found - structs->names.begin()];
}

std::vector<std::string> names_in(const CallValue* record) {
  const Structs* structs = record == nullptr ? nullptr : record->as<Structs>();
  return structs == nullptr || !structs->shape.is_scalar() ? std::vector<std::string>() : structs->names;
}

std::span<const CallValue> items_of(const CallValue* list) {
  if (list == nullptr || is_empty_array(*list)) return {};
  return list->as<List>() != nullptr ? std::span(list->as<List>()->items) : std::span(list, 1);
}

// The lists are filled only as far as they are used.
const CallValue* item(const CallValue* list, std::size_t index) {
  return index < items_of(list).size() ? &items_of(list)[index] : nullptr;
}

std::string text_or(const CallValue* value, const std::string& otherwise) {
  const std::string* text = value == nullptr ? nullptr : value->as<std::string>();
  return text == nullptr || text->empty() ? otherwise : *text;
}

struct Spelled {
  std::string text;
  std::size_t size;
  std::size_t alignment;
};

class Translator {
 public:
  Translator(const CallValue* structs, const CallValue* enums) : structs_(structs), enums_(enums) {}

  Spelled spell(const std::string& name) {
    if (const std::size_t mark = name.find('#'); mark != std::string::npos) {
      const Spelled element = spell(name.substr(0, mark));
      const std::size_t count = std::strtoul(&name[mark + 1], nullptr, 10);
      return {fmt::format("{}[{}]", element.text, count), element.size * count, element.alignment};
    }
    if (name == "long" || name == "ulong") return spell(name == "long" ? "int64" : "uint64");
    if (name == "cstring" || name == "string") return spell("stringPtr");
    if (const Type* type = built_in_type(name)) return {name, type->size, type->alignment};
    if (const auto known = defined_.find(name); known != defined_.end()) return known->second;
    if (field(enums_, name) != nullptr) return define_enumeration(name);
    if (field(structs_, name) != nullptr) return define_record(name);
    if (!name.ends_with("Ptr")) return define(name, fmt::format("unsupported {}; 0; 1", name), 0, 1);
    std::string target = name.substr(0, name.size() - 3);
    if (target == "string") {
      target = "char";
    } else if (field(structs_, target) == nullptr) {
      const Spelled spelled = spell(target);
      target = spelled.size == 0 && target != "Fcn" ? "void" : spelled.text;
    }
    return {target + '*', sizeof(void*), alignof(void*)};
  }

  const std::string& lines() const { return lines_; }

 private:
  Spelled define(const std::string& name, const std::string& line, std::size_t size, std::size_t alignment) {
    lines_ += line + '\n';
    return defined_[name] = {name, size, alignment};
  }

  Spelled define_enumeration(const std::string& name) {
    std::string line = fmt::format("enum {}; int32", name);
    for (const std::string& each : names_in(field(enums_, name)))
      line += fmt::format("; {} = {}", each, describe(*field(field(enums_, name), each)));
    return define(name, line, 4, 4);
  }

  Spelled define_record(const std::string& name) {
    if (!started_.insert(name).second) refuse(name + " contains itself");
    const CallValue* members = field(field(structs_, name), "members");
    if (names_in(members).empty()) return define(name, "opaque " + name, 0, 1);
    const CallValue* packing = field(field(structs_, name), "packing");
    const double limit =
        packing != nullptr && packing->as<Scalar>() != nullptr ? packing->as<Scalar>()->real() : 16;
    const auto aligned = [](std::size_t offset, std::size_t step) {
      return (offset + step - 1) / step * step;
    };
    std::string text;
    std::size_t size = 0;
    std::size_t alignment = 1;
    for (const std::string& member : names_in(members)) {
      const Spelled type = spell(text_or(field(members, member), "error"));
      // MATLAB writes 'error' for a field that it cannot describe, and the layout is then unknown.
      if (type.size == 0) return define(name, "opaque " + name, 0, 1);
      const std::size_t step = limit >= 1 && limit < 16
                                   ? std::min(type.alignment, static_cast<std::size_t>(limit))
                                   : type.alignment;
      text += fmt::format("; {}: {} @ {}", member, type.text, aligned(size, step));
      size = aligned(size, step) + type.size;
      alignment = std::max(alignment, step);
    }
    size = aligned(size, alignment);
    return define(name, fmt::format("struct {}; {}; {}{}", name, size, alignment, text), size, alignment);
  }

  const CallValue* structs_;
  const CallValue* enums_;
  std::string lines_;
  std::map<std::string, Spelled> defined_;
  std::set<std::string> started_;
};

}  // namespace

std::string text_from_matlab(std::span<const CallValue> outputs) {
  const CallValue* functions = outputs.data();
  const CallValue* structs = outputs.size() > 1 ? &outputs[1] : nullptr;
  const CallValue* enums = outputs.size() > 2 ? &outputs[2] : nullptr;
  if (field(functions, "name") == nullptr || field(functions, "RHS") == nullptr)
    refuse("it lists no functions");
  Translator types(structs, enums);
  for (const CallValue* group : {enums, structs}) {
    for (const std::string& name : names_in(group)) types.spell(name);
  }
  std::string text;
  for (std::size_t index = 0; index < items_of(field(functions, "name")).size(); ++index) {
    const auto part = [&](std::string_view name) { return item(field(functions, name), index); };
    const std::string symbol = text_or(part("name"), "");
    if (symbol.empty() || text_or(part("calltype"), "") == "data") continue;
    text += fmt::format("function {}; {}; {}", text_or(part("alias"), symbol), symbol,
                        types.spell(text_or(part("LHS"), "void")).text);
    for (const CallValue& parameter : items_of(part("RHS")))
      text += "; : " + types.spell(text_or(&parameter, "error")).text;
    text += '\n';
  }
  return opening_lines() + types.lines() + text;
}

}  // namespace gpulab::ffi
