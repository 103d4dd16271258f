#include "kernels/declarations/prototype.hpp"

#include <algorithm>

#include "toolchain/cuda_source/limits.hpp"
#include "toolchain/cuda_source/syntax.hpp"
#include "toolchain/words.hpp"

namespace gpulab::source {
namespace {

using enum ElementType;

struct NamedTypes {
  ElementType type;
  std::string_view names;
};

// The first name of each serves as a template's argument.
constexpr NamedTypes named_types[] = {
    {logical, "bool,mxLogical"},
    {int8, "signed char,char,int8_t,int8_T,char_T,byte_T"},
    {int16, "short,int16_t,int16_T"},
    {int32, "int,int32_t,int32_T,int_T"},
    {int64, "long long,long,longlong,int64_t,int64_T,ptrdiff_t,intptr_t,ssize_t,mwSignedIndex"},
    {uint8, "unsigned char,uchar,uint8_t,uint8_T,uchar_T,boolean_T"},
    {uint16, "unsigned short,ushort,uint16_t,uint16_T"},
    {uint32, "unsigned int,uint,uint32_t,uint32_T,uint_T"},
    {uint64,
     "unsigned long long,unsigned long,ulong,ulonglong,uint64_t,uint64_T,size_t,uintptr_t,mwSize,mwIndex"},
    {float32, "float,real32_T"},
    {float64, "double,real64_T,real_T"},
    {complex64, "float2,cuComplex,cuFloatComplex,cufftComplex,complex<float>,creal32_T"},
    {complex128, "double2,cuDoubleComplex,cufftDoubleComplex,complex<double>,creal64_T,creal_T"},
};

std::optional<ElementType> type_named(std::string_view name) {
  static const auto types = [] {
    std::map<std::string, ElementType, std::less<>> all;
    for (const auto& [type, names] : named_types) {
      for (const std::string& each : split_at(names, ",")) all.emplace(each, type);
    }
    return all;
  }();
  const auto found = types.find(name);
  return found == types.end() ? std::nullopt : std::optional(found->second);
}

// Also CUDA's vector types, such as uchar4.
void look_up(std::string_view name, Parameter& parameter) {
  parameter.type = type_named(name);
  if (name == "dim3") name = "uint3";
  if (parameter.type || name.empty() || name.back() < '1' || name.back() > '4') return;
  const std::string_view stem = name.substr(0, name.size() - 1);
  if (!contains(" char uchar short ushort int uint long ulong longlong ulonglong float double ",
                fmt::format(" {} ", stem))) {
    return;
  }
  parameter.type = type_named(stem);
  parameter.width = name.back() - '0';
}

// One spelling for "long unsigned int" and its kin.
std::string basic_type(const std::vector<std::string_view>& words) {
  const auto count = [&](std::string_view word) { return std::ranges::count(words, word); };
  const std::string sign = count("unsigned") > 0 ? "unsigned " : "";
  if (count("double") > 0) return count("long") > 0 ? "long double" : "double";
  for (const char* word : {"void", "bool", "float", "__int128"}) {
    if (count(word) > 0) return word;
  }
  if (count("char") > 0) return sign + "char";
  if (count("short") > 0) return sign + "short";
  return sign + (count("long") > 1 ? "long long" : count("long") == 1 ? "long" : "int");
}

Declared read_parameter(const Source& source, Span span) {
  Declared declared;
  std::vector<std::string_view> basic_words;
  At at = span.first;
  for (; at < span.end && source[at] != "="; ++at) {
    const bool has_base = !declared.base.empty() || !basic_words.empty();
    if (source.is_attribute(at)) {
      at = source.partner(at + 1);
    } else if (source[at] == "const") {
      declared.is_const |= declared.pointers == 0;
    } else if (source.is_any(at, {"volatile", "__restrict__", "__restrict", "restrict", "register", "struct",
                                  "class", "enum", "typename", "__grid_constant__"})) {
      continue;
    } else if (source.is_any(at, {"unsigned", "signed", "long", "short", "int", "char", "float", "double",
                                  "bool", "void", "__int128"})) {
      declared.is_plain &= declared.base.empty() && declared.pointers == 0 && declared.name.empty();
      basic_words.push_back(source[at]);
    } else if (source.is_any(at, {"*", "["})) {
      ++declared.pointers;
      at = source.partner(at);
    } else if (source[at] == "::" && declared.name.empty()) {
      declared.base.clear();
    } else if (source[at] == "<" && !declared.base.empty()) {
      const At close = std::min(closing_angle(source, at), span.end - 1);
      for (; at <= close; ++at) declared.base += source[at];
      --at;
    } else if (source.is_word(at) && declared.name.empty()) {
      (has_base ? declared.name : declared.base) = source[at];
    } else {
      declared.is_plain = false;
    }
  }
  if (!basic_words.empty()) declared.base = basic_type(basic_words);
  declared.text = source.text({span.first, std::min(at, span.end)});
  return declared;
}

}  // namespace

std::vector<Declared> read_parameters(std::string_view list) {
  const Source source(list);
  const bool is_bracketed = source[0] == "(" && source.size() > 1 && source.partner(0) == source.size() - 1;
  const Span whole = is_bracketed ? Span{1, source.size() - 1} : Span{0, source.size()};
  if (source.text(whole) == "void") return {};
  std::vector<Declared> parameters;
  for (const Span span : split_at_commas(source, whole)) parameters.push_back(read_parameter(source, span));
  return parameters;
}

std::string Parameter::summary() const {
  const std::string_view kind = type ? class_name(*type) : "any";
  return fmt::format("{} {}{} {}", is_written ? "inout" : "in", kind,
                     type && is_complex(*type) ? " complex" : "", is_pointer ? "vector" : "scalar");
}

Parameter resolve(const Declared& declared, const Aliases& aliases, bool is_from_compiler) {
  Declared meaning = declared;
  for (std::size_t depth = 0;; ++depth) {
    require_within(depth, max_nesting, "type names that stand for one another");
    const auto alias = aliases.find(meaning.base);
    if (alias == aliases.end() || alias->second.base == meaning.base) break;
    // In `const Pointer p` it is the pointer that is const.
    meaning.is_const = alias->second.is_const || (meaning.is_const && alias->second.pointers == 0);
    meaning.is_plain &= alias->second.is_plain;
    meaning.pointers += alias->second.pointers;
    meaning.base = alias->second.base;
  }
  Parameter parameter{.text = declared.text, .type = {}};
  parameter.is_pointer = meaning.pointers == 1;
  parameter.is_written = parameter.is_pointer && !meaning.is_const;
  look_up(meaning.base, parameter);
  const bool takes_any = parameter.is_pointer && (meaning.base == "void" || is_from_compiler);
  if (!meaning.is_plain || meaning.pointers > 1 || !(parameter.type || takes_any)) {
    fail("kernels:badPrototype",
         "cannot pass anything for the parameter '{}'. A kernel takes numbers, bool, CUDA's vector and "
         "complex "
         "types, and pointers to these or to void",
         declared.text);
  }
  return parameter;
}

std::string_view cuda_type_name(ElementType type) {
  const std::string_view names = named_types[static_cast<std::size_t>(type)].names;
  return names.substr(0, names.find(','));
}

}  // namespace gpulab::source
