#include "ffi/declarations.hpp"

#include <sys/utsname.h>

#include <algorithm>
#include <bit>
#include <charconv>
#include <memory>
#include <set>
#include <span>

#include "core/error.hpp"
#include "toolchain/fingerprints.hpp"

namespace gpulab::ffi {
namespace {

constexpr std::string_view title = "gpulab prototypes ";
constexpr int format_version = 1;
constexpr std::size_t most_bytes = std::size_t{1} << 40;

using Fields = std::span<const std::string_view>;

std::string machine() {
  utsname system = {};
  uname(&system);
  return system.machine;
}

template <class... Arguments>
[[noreturn]] void refuse(fmt::format_string<Arguments...> message, Arguments&&... arguments) {
  fail("ffi:badPrototypes", message, std::forward<Arguments>(arguments)...);
}

std::string_view trimmed(std::string_view text) {
  while (text.starts_with(' ')) text.remove_prefix(1);
  while (text.ends_with(' ')) text.remove_suffix(1);
  return text;
}

// Removes and returns what comes before the first `separator`, or everything.
std::string_view take(std::string_view& text, char separator) {
  const std::size_t end = std::min(text.find(separator), text.size());
  const std::string_view first = text.substr(0, end);
  text = trimmed(text.substr(std::min(end + 1, text.size())));
  return trimmed(first);
}

template <class Number, class... Base>
Number number_in(std::string_view text, Base... base) {
  Number number = 0;
  const auto [end, problem] = std::from_chars(text.begin(), text.end(), number, base...);
  if (problem != std::errc() || end != text.end()) refuse("'{}' is not a number that fits here", text);
  return number;
}

Constant constant_in(std::string_view text) {
  if (text.size() >= 2 && text.starts_with('"') && text.ends_with('"')) {
    std::string characters;
    for (std::size_t at = 1; at + 1 < text.size(); at += text[at] == '%' ? 3 : 1) {
      characters +=
          text[at] == '%' ? static_cast<char>(number_in<int>(text.substr(at + 1, 2), 16)) : text[at];
    }
    return characters;
  }
  if (text.find_first_of(".en") != std::string_view::npos) return number_in<double>(text);
  if (text.starts_with('-')) return number_in<std::int64_t>(text);
  return number_in<std::uint64_t>(text);
}

void mark_overlaps(std::vector<Member>& members) {
  const auto first = [](const Member& member) { return member.offset * 8 + member.first_bit; };
  const auto end = [&](const Member& member) {
    return first(member) + (member.bits > 0 ? member.bits : member.type->size * 8);
  };
  std::vector<Member*> order;
  for (Member& member : members) order.push_back(&member);
  std::ranges::sort(order, {}, [&](const Member* member) { return std::pair(first(*member), end(*member)); });
  Member* longest = nullptr;  // of those so far, the one that ends last
  for (Member* member : order) {
    if (longest != nullptr && first(*member) < end(*longest)) member->overlaps = longest->overlaps = true;
    if (longest == nullptr || end(*member) > end(*longest)) longest = member;
  }
}

class Parser {
 public:
  explicit Parser(Declarations& result) : result_(result) {}

  void read(std::string_view line) {
    const std::string_view keyword = take(line, ' ');
    std::vector<std::string_view> fields;
    while (!line.empty()) fields.push_back(take(line, ';'));
    const auto has = [&](std::string_view word, std::size_t least) {
      if (keyword == word && fields.size() < least) refuse("'{}' needs {} fields", word, least);
      return keyword == word;
    };
    if (has("function", 3) || has("included", 3)) return read_function(fields, keyword == "included");
    if (has("struct", 3)) return read_record(fields);
    if (has("enum", 2)) return read_enumeration(fields);
    if (has("complex", 3)) return read_complex(fields);
    if (has("opaque", 1)) return define({Kind::opaque, std::string(fields[0])});
    if (has("unsupported", 3)) return define(sized(Kind::unsupported, fields));
    if (has("typedef", 2)) {
      result_.typedefs[std::string(fields[0])] = &type_in(fields[1]);
    } else if (has("constant", 1)) {
      const std::string name(take(fields[0], '='));
      result_.constants[name] = constant_in(fields[0]);
    } else if (has("machine", 1)) {
      if (fields[0] != machine()) refuse("it is for {}, and this machine is {}", fields[0], machine());
    } else if (!keyword.empty()) {
      refuse("'{}' starts no known kind of line", keyword);
    }
  }

  void finish() const {
    if (!awaited_.empty()) refuse("the type '{}' is never defined", *awaited_.begin());
  }

 private:
  // A pointer may name a type before its line; nothing else may, so no type contains itself.
  const Type& named(std::string_view name, bool may_wait) {
    if (const Type* type = built_in_type(name)) return *type;
    const auto found = result_.types.find(name);
    if (found != result_.types.end() && (may_wait || !awaited_.contains(name))) return found->second;
    if (!may_wait) refuse("the type '{}' is not defined above", name);
    awaited_.emplace(name);
    return result_.types[std::string(name)];
  }

  // A name, then any of "*", " const*" and "[N]", each of which applies to all that is before it.
  const Type& type_in(std::string_view text) {
    const std::size_t end = std::min(text.find_first_of(" *["), text.size());
    std::string_view rest = trimmed(text.substr(end));
    const Type* type = &named(text.substr(0, end), rest.starts_with('*') || rest.starts_with("const"));
    while (!rest.empty()) {
      if (rest.starts_with('[')) {
        const auto count = number_in<std::size_t>(take(rest, ']').substr(1));
        if (type->size > 0 && count > most_bytes / type->size) refuse("'{}' is too large", text);
        type = &array_of(*type, count);
      } else if (rest.starts_with('*') || rest.starts_with("const*")) {
        type = &pointer_to(*type, !take(rest, '*').empty());
      } else {
        refuse("'{}' is not a type", text);
      }
    }
    return *type;
  }

  void define(Type type) {
    if (built_in_type(type.name) != nullptr ||
        (result_.types.contains(type.name) && awaited_.erase(type.name) == 0)) {
      refuse("the type '{}' is defined twice", type.name);
    }
    Type& place = result_.types[type.name];
    place = std::move(type);
  }

  static std::size_t alignment_in(std::string_view text) {
    const auto alignment = number_in<std::uint16_t>(text);
    if (!std::has_single_bit(alignment)) refuse("the alignment {} is not a power of two", alignment);
    return alignment;
  }

  static Type sized(Kind kind, Fields fields) {
    const auto size = number_in<std::size_t>(fields[1]);
    if (size > most_bytes) refuse("'{}' is too large", fields[0]);
    return {kind, std::string(fields[0]), size, alignment_in(fields[2])};
  }

  // Each member reads "NAME: TYPE @ OFFSET", and a bit-field goes on with " FIRST_BIT BITS".
  void read_record(Fields fields) {
    Type record = sized(Kind::record, fields);
    for (std::string_view field : fields.subspan(3)) {
      Member member = {std::string(take(field, ':')), &type_in(take(field, '@'))};
      member.offset = number_in<std::size_t>(take(field, ' '));
      std::size_t size = member.type->size;
      if (!field.empty()) {
        member.first_bit = number_in<std::uint8_t>(take(field, ' '));
        member.bits = number_in<std::uint8_t>(field);
        if (member.first_bit > 7 || member.bits == 0 || member.bits > 8 * size ||
            !member.type->is_numeric() || is_float(member.type->element)) {
          refuse("'{}' is not a possible bit-field", member.name);
        }
        size = (member.first_bit + member.bits + 7) / 8;
      }
      if (member.offset > record.size || size > record.size - member.offset)
        refuse("the field '{}' lies outside {}", member.name, record.name);
      record.members.push_back(std::move(member));
    }
    mark_overlaps(record.members);
    define(std::move(record));
  }

  void read_enumeration(Fields fields) {
    const Type& base = type_in(fields[1]);
    if (!base.is_numeric() || is_float(base.element)) refuse("'{}' is not an integer type", fields[1]);
    Type type = {Kind::enumeration, std::string(fields[0]), base.size, base.alignment, base.element};
    for (std::string_view field : fields.subspan(2)) {
      const std::string name(take(field, '='));
      const bool is_negative = field.starts_with('-');
      type.enumerators.push_back({name, is_negative
                                            ? number_in<std::int64_t>(field)
                                            : static_cast<std::int64_t>(number_in<std::uint64_t>(field))});
      result_.constants[name] = constant_in(field);
    }
    define(std::move(type));
  }

  void read_complex(Fields fields) {
    const Type& part = type_in(fields[1]);
    if (!part.is(Kind::number) || !is_float(part.element)) refuse("'{}' is not single or double", fields[1]);
    const ElementType element = complex_of(part.element);
    define({Kind::number, std::string(fields[0]), size_of(element), alignment_in(fields[2]), element});
  }

  // Each parameter reads "NAME: TYPE", and may go on with " = CONSTANT".
  void read_function(Fields fields, bool is_included) {
    Prototype function = {std::string(fields[0]), std::string(fields[1]), &type_in(fields[2])};
    function.is_included = is_included;
    function.is_variadic = fields.back() == "...";
    for (std::string_view field : fields.subspan(3, fields.size() - (function.is_variadic ? 4 : 3))) {
      Parameter parameter = {std::string(take(field, ':')), &type_in(take(field, '='))};
      if (!field.empty()) parameter.preset = constant_in(field);
      function.parameters.push_back(std::move(parameter));
    }
    result_.functions[std::string(fields[0])] = std::move(function);
  }

  Declarations& result_;
  std::set<std::string, std::less<>> awaited_;
};

void check_version(std::string_view line) {
  if (!line.starts_with(title)) refuse("it does not start with '{}{}'", title, format_version);
  const int found = number_in<int>(line.substr(title.size()));
  if (found != format_version) {
    refuse("it has format {}, and this gpulab reads format {}. Write it again with 'mfilename'", found,
           format_version);
  }
}

}  // namespace

const Type* Declarations::find_type(std::string_view name) const {
  if (const auto found = typedefs.find(name); found != typedefs.end()) return found->second;
  const auto found = types.find(name);
  return found == types.end() ? nullptr : &found->second;
}

std::string opening_lines() { return fmt::format("{}{}\nmachine {}\n", title, format_version, machine()); }

std::string literal(const Constant& constant) {
  if (const auto* real = std::get_if<double>(&constant)) return fmt::format("{:#}", *real);
  const auto* characters = std::get_if<std::string>(&constant);
  if (characters == nullptr) return std::visit([](auto whole) { return fmt::format("{}", whole); }, constant);
  std::string text;
  for (const unsigned char character : *characters) {
    const bool is_plain =
        character >= ' ' && character <= '~' && std::string_view("\"'%;").find(character) > 3;
    text += is_plain ? std::string(1, static_cast<char>(character)) : fmt::format("%{:02X}", character);
  }
  return '"' + text + '"';
}

const Declarations& parse_declarations(const std::string& text, std::string_view source) {
  static auto& parsed = *new std::map<std::string, const Declarations*>;
  const Declarations*& known = parsed[short_hash(text)];
  if (known != nullptr) return *known;
  // Kept even after an error, since pointer_to and array_of remember types by their addresses.
  auto* declarations = new Declarations;
  int line = 1;
  try {
    std::string_view rest = text;
    check_version(take(rest, '\n'));
    Parser parser(*declarations);
    while (!rest.empty()) {
      ++line;
      parser.read(take(rest, '\n'));
    }
    parser.finish();
  } catch (const Error& problem) {
    refuse("loadlibrary: cannot use {}, at line {} of its prototypes: {}", source, line, problem.what());
  }
  known = declarations;
  return *known;
}

}  // namespace gpulab::ffi
