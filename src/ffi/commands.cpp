#include "ffi/commands.hpp"

#include <algorithm>
#include <array>
#include <cctype>

#include "core/host.hpp"
#include "ffi/pointer.hpp"
#include "ffi/prototype_file.hpp"
#include "ffi/session.hpp"

namespace gpulab::ffi {
namespace {

using Libraries = std::map<std::string, std::unique_ptr<Library>, std::less<>>;

// Never destroyed, since unloading during exit could take code that is still needed.
Libraries& loaded() {
  static auto& libraries = *new Libraries;
  return libraries;
}

Libraries::iterator find_loaded(const std::string& name) {
  const auto found = loaded().find(name);
  return found != loaded().end() ? found : loaded().find(stem_of(name));
}

Library& library_in(const CallValue& value, std::string_view caller) {
  if (const auto* bound = value.as<SessionReference>()) return bound->session->library();
  const auto* name = value.as<std::string>();
  if (name == nullptr)
    fail("ffi:argumentClass", "{}: the library's name must be text, got {}", caller, describe(value));
  if (const auto found = find_loaded(*name); found != loaded().end()) return *found->second;
  std::string others;
  for (const auto& [other, library] : loaded()) others += (others.empty() ? "; these are: " : ", ") + other;
  fail("ffi:notLoaded", "{}: the library {} is not loaded{}", caller, *name, others);
}

struct Options {
  Header header;
  std::map<std::string, std::string> others;
};

// `names` are the options that are taken beside those of reading a header.
Options options_in(std::span<const CallValue> arguments, std::string_view caller,
                   std::initializer_list<std::string_view> names) {
  Options options;
  for (; !arguments.empty(); arguments = arguments.subspan(2)) {
    std::string name = text_in(arguments[0], fmt::format("{}: an option's name", caller));
    std::ranges::transform(name, name.begin(), [](unsigned char letter) { return std::tolower(letter); });
    const bool is_other = std::ranges::find(names, name) != names.end();
    if (!is_other && name != "includepath" && name != "addheader" && name != "define") {
      std::string known;
      for (const std::string_view each : names) known += fmt::format("{}, ", each);
      fail("ffi:badOption", "{}: there is no option '{}'; there are {}addheader, includepath and define",
           caller, name, known);
    }
    if (arguments.size() < 2) fail("ffi:badOption", "{}: the option '{}' needs a value", caller, name);
    const std::string& value = text_in(arguments[1], fmt::format("{}: the value of '{}'", caller, name));
    if (value.empty()) fail("ffi:badOption", "{}: the value of '{}' is empty", caller, name);
    if (is_other) options.others[name] = value;
    if (name == "includepath") options.header.include_folders.push_back(std::filesystem::absolute(value));
    if (name == "addheader") options.header.added_headers.push_back(value);
    if (name == "define") options.header.macros.push_back(value);
  }
  return options;
}

std::string read(const Request& request, Header& header, const std::string& name,
                 const Folders& search_path) {
  Folders folders = header.include_folders;
  folders.insert(folders.end(), search_path.begin(), search_path.end());
  header.file = find_header(name, folders);
  return request.read_declarations(header);
}

CallValues load_report(const Library& library, int outputs) {
  if (outputs == 0) return {};
  std::string warnings;
  for (const auto& [name, exported] : library.exports()) {
    const std::string obstacle = obstacle_to_calling(*exported.prototype);
    if (!obstacle.empty())
      warnings += fmt::format("{} cannot be called: it takes or returns {}\n", name, obstacle);
  }
  return {column_of(library.not_found()), warnings};
}

CallValues loadlibrary(const Request& request) {
  const std::string& file = text_in(request.arguments[0], "loadlibrary: the library's name");
  const CallValue source = request.arguments.size() > 1 ? request.arguments[1] : CallValue(stem_of(file));
  // A thunk file is how MATLAB makes calls, and libffi needs none.
  Options options = options_in(request.arguments.subspan(std::min<std::size_t>(request.arguments.size(), 2)),
                               "loadlibrary", {"alias", "mfilename", "thunkfilename"});
  const std::string name = options.others.contains("alias") ? options.others["alias"] : stem_of(file);
  if (const auto found = loaded().find(name); found != loaded().end()) {
    host().warn("ffi:alreadyLoaded",
                fmt::format("loadlibrary: {} is already loaded, and stays as it is. To load it "
                            "anew, unload it first or give an 'alias'",
                            name));
    return load_report(*found->second, request.outputs);
  }

  const Folders folders = request.search_path();
  auto binary = std::make_unique<Binary>(file, folders);
  const auto* prototypes = source.as<List>();
  const Header& header = options.header;
  if (prototypes != nullptr &&
      header.include_folders.size() + header.macros.size() + header.added_headers.size() > 0)
    fail("ffi:badOption",
         "loadlibrary: addheader, includepath and define need a header, not a prototype file");
  const std::string text =
      prototypes != nullptr
          ? text_from_prototypes(prototypes->items)
          : read(request, options.header, text_in(source, "loadlibrary: the header's name"), folders);
  const std::string origin = prototypes != nullptr ? "the prototype file" : header.file.string();
  auto library = std::make_unique<Library>(name, std::move(binary), parse_declarations(text, origin));
  if (options.others.contains("mfilename")) write_prototype_file(options.others["mfilename"], text, *library);
  if (library->exports().empty()) {
    host().warn("ffi:noFunctions",
                fmt::format("loadlibrary: {} exports none of the functions in {}. C++ code must "
                            "define them as extern \"C\"",
                            library->binary().path(), origin));
  }
  return load_report(*(loaded()[name] = std::move(library)), request.outputs);
}

CallValues unloadlibrary(const Request& request) {
  text_in(request.arguments[0], "unloadlibrary: the library's name");
  loaded().erase(std::string(library_in(request.arguments[0], "unloadlibrary").name()));
  return {};
}

CallValues libisloaded(const Request& request) {
  const bool is_loaded =
      find_loaded(text_in(request.arguments[0], "libisloaded: the library's name")) != loaded().end();
  return {Scalar(ElementType::logical, &is_loaded)};
}

CallValues libfunctions(const Request& request) {
  const Library& library = library_in(request.arguments[0], "libfunctions");
  const auto* bound = request.arguments[0].as<SessionReference>();
  const bool is_full = request.arguments.size() > 1;
  if (is_full && text_in(request.arguments[1], "libfunctions: the option") != "-full")
    fail("ffi:badOption", "libfunctions: the only option is '-full', got {}", describe(request.arguments[1]));
  std::vector<std::string> lines;
  for (const auto& [name, exported] : library.exports()) {
    const Prototype& function = *exported.prototype;
    lines.push_back(!is_full           ? function.name
                    : bound != nullptr ? bound->session->signature(function)
                                       : matlab_signature(function));
  }
  if (request.outputs > 0) return {column_of(lines)};
  std::string text = fmt::format("Functions in library {}:\n\n", library.name());
  for (const std::string& line : lines) text += line + '\n';
  host().print(text);
  return {};
}

CallValues calllib(const Request& request) {
  Library& library = library_in(request.arguments[0], "calllib");
  ExportedFunction& exported =
      library.exported(text_in(request.arguments[1], "calllib: the function's name"));
  return call(library, exported, request.arguments.subspan(2), request.outputs);
}

const CallValue* second_of(const Request& request) {
  return request.arguments.size() > 1 ? &request.arguments[1] : nullptr;
}

CallValues libpointer(const Request& request) {
  if (request.arguments.empty()) return {std::make_shared<Pointer>()};
  const Type& type = type_named("libpointer", text_in(request.arguments[0], "libpointer: the type"));
  return {make_pointer(type.is(Kind::pointer) ? type : pointer_to(type), second_of(request))};
}

CallValues libstruct(const Request& request) {
  const std::string& name = text_in(request.arguments[0], "libstruct: the type");
  const Type& named = type_named("libstruct", name);
  const Type& type = named.is(Kind::pointer) ? *named.target : named;
  if (!type.is(Kind::record))
    fail("ffi:unknownType", "libstruct: {} is not a struct whose fields the header shows", name);
  return {make_struct(type, second_of(request))};
}

CallValues constants(const Request& request) {
  const Library& library = library_in(request.arguments[0], "gpulab.constants");
  const auto& all = library.declarations().constants;
  if (const CallValue* wanted = second_of(request)) {
    const std::string& name = text_in(*wanted, "gpulab.constants: the constant's name");
    if (const auto found = all.find(name); found != all.end()) return {call_value_of(found->second)};
    fail("ffi:missingConstant", "gpulab.constants: the header of {} has no constant {}", library.name(),
         name);
  }
  Structs record = {{1, 1}, {}, {}};
  for (const auto& [name, value] : all) {
    if (name.starts_with('_')) continue;
    record.names.push_back(name);
    record.values.push_back(call_value_of(value));
  }
  return {std::move(record)};
}

CallValues open_session(const Request& request) {
  const std::string& file = text_in(request.arguments[0], "gpulab.library: the library's name");
  const bool has_header = request.arguments.size() % 2 == 0;
  LibraryUsage usage =
      has_header ? LibraryUsage{file, text_in(request.arguments[1], "gpulab.library: the header's name")}
                 : usage_of(file);
  Options options = options_in(request.arguments.subspan(has_header ? 2 : 1), "gpulab.library",
                               {"status", "create", "destroy"});
  for (const auto& [name, value] : options.others)
    (name == "status" ? usage.status : name == "create" ? usage.create : usage.destroy) = value;
  const Folders folders = request.search_path();
  auto binary = std::make_unique<Binary>(file, folders);
  const Declarations& declarations =
      parse_declarations(read(request, options.header, usage.header, folders), usage.header);
  return {SessionReference{std::make_shared<Session>(
      std::make_unique<Library>(stem_of(file), std::move(binary), declarations), usage)}};
}

constexpr std::array<Verb, 9> verbs_of_libraries = {{
    {"calllib", calllib, 2, any_count, any_count},
    {"libfunctions", libfunctions, 1, 2, 1},
    {"libisloaded", libisloaded, 1, 1, 1},
    {"libpointer", libpointer, 0, 2, 1},
    {"libstruct", libstruct, 1, 2, 1},
    {"loadlibrary", loadlibrary, 1, any_count, 2},
    {"unloadlibrary", unloadlibrary, 1, 1, 0},
    {"constants", constants, 1, 2, 1},
    {"library", open_session, 1, any_count, 1},
}};

}  // namespace

CallValues Verb::operator()(const Request& request) const {
  const std::size_t count = request.arguments.size();
  if (count < least_arguments)
    fail("ffi:argumentCount", "{} takes at least {} argument(s), got {}", name, least_arguments, count);
  if (count > most_arguments)
    fail("ffi:argumentCount", "{} takes at most {} argument(s), got {}", name, most_arguments, count);
  if (request.outputs > most_outputs)
    fail("ffi:outputCount", "{} has {} output(s), and {} were asked for", name, most_outputs,
         request.outputs);
  return body(request);
}

std::span<const Verb> library_verbs() { return verbs_of_libraries; }

const std::string& text_in(const CallValue& value, std::string_view what) {
  if (const auto* text = value.as<std::string>()) return *text;
  fail("ffi:argumentClass", "{} must be text, got {}", what, describe(value));
}

}  // namespace gpulab::ffi
