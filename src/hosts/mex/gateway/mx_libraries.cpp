#include "mx_libraries.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "common/display.hpp"
#include "ffi/commands.hpp"
#include "ffi/pointer.hpp"
#include "ffi/session.hpp"
#include "mx_values.hpp"
#include "objects.hpp"
#include "toolchain/locations.hpp"
#include "toolchain/process.hpp"
#include "toolchain/words.hpp"

namespace gpulab::gateway {
namespace {

using ffi::CallValue;
using ffi::CallValues;
using ffi::Request;

std::vector<CallValue> to_call_values(std::span<const Mx> arrays);

CallValue to_call_value(Mx array) {
  const MxInfo info(array);
  if (info.kind == GPULAB_MX_CELLS) return ffi::List{info.shape(), to_call_values(items_of(array))};
  if (info.kind == GPULAB_MX_STRUCTS)
    return ffi::Structs{info.shape(), fields_of(array), to_call_values(items_of(array))};
  const ObjectContents* contents = contents_of(array, info);
  if (const auto* pointer = std::get_if<ffi::SharedPointer>(contents)) return *pointer;
  if (const auto* bound = std::get_if<ffi::SessionReference>(contents)) return *bound;
  const Value plain = to_value(array);
  if (const auto* scalar = std::get_if<Scalar>(&plain)) return *scalar;
  if (const auto* on_device = std::get_if<Array>(&plain)) return *on_device;
  if (const auto* text = std::get_if<std::string>(&plain)) return *text;
  // A pointer may keep the elements after the call.
  if (const auto* elements = std::get_if<HostArray>(&plain)) return copy_of(*elements);
  return Opaque{describe(plain)};
}

std::vector<CallValue> to_call_values(std::span<const Mx> arrays) {
  std::vector<CallValue> data;
  std::ranges::transform(arrays, std::back_inserter(data), to_call_value);
  return data;
}

std::vector<Mx> from_call_values(std::span<const CallValue> data);

struct FromCallValue {
  Mx operator()(const ffi::EnumValue& value) const { return make_text(value.enumerator->name); }
  Mx operator()(const ffi::SharedPointer& pointer) const { return make_object(pointer); }
  Mx operator()(const ffi::SessionReference& bound) const { return make_object(bound); }
  Mx operator()(const ffi::List& list) const { return make_cells(from_call_values(list.items), list.shape); }
  Mx operator()(const ffi::Structs& structs) const {
    return make_structs(structs.names, from_call_values(structs.values), structs.shape);
  }
  Mx operator()(const auto& plain) const { return to_mx(plain); }
};

std::vector<Mx> from_call_values(std::span<const CallValue> data) {
  std::vector<Mx> arrays;
  for (const CallValue::variant& given : data) arrays.push_back(std::visit(FromCallValue{}, given));
  return arrays;
}

ffi::Folders search_path() {
  ffi::Folders folders;
  for (Mx folder : items_of(ask("path", 0))) folders.emplace_back(text_of(folder));
  return folders;
}

// See header_reader.cpp. MATLAB puts its own libraries' folders on the path of all that it starts.
std::string read_in_child(const ffi::Header& header) {
  Words words = {installation_root() / "matlab/gpulab_header_reader", header.file};
  for (const std::filesystem::path& folder : header.include_folders) words.push_back("-I" + folder.string());
  for (const std::string& macro : header.macros) words.push_back("-D" + macro);
  for (const std::string& file : header.added_headers) words.push_back("-H" + file);
  std::string library_path;
  for (const std::string& folder : split_at(environment_variable("LD_LIBRARY_PATH"), ":")) {
    if (!contains(folder, "/glnxa64")) library_path += (library_path.empty() ? "" : ":") + folder;
  }
  const ProcessResult result = run_process({words, {{"LD_LIBRARY_PATH", library_path}}});
  const std::size_t start = result.output.find('\0');
  if (start == std::string::npos || result.status > 1)
    fail("ffi:badHeader", "loadlibrary: {} ended with status {}: {}", words[0], result.status, result.output);
  std::string answer = result.output.substr(start + 1);
  if (result.status == 0) return answer;
  throw Error(answer.substr(0, answer.find('\n')), answer.substr(answer.find('\n') + 1));
}

template <class T>
const T& first_as(const Request& request, std::string_view wanted) {
  if (const auto* value = request.arguments[0].as<T>()) return *value;
  fail("ffi:argumentClass", "needs {}, got {}", wanted, describe(request.arguments[0]));
}

CallValues address(const Request& request) {
  const ffi::Pointer& pointer = *first_as<ffi::SharedPointer>(request, "a pointer");
  return {Scalar(ElementType::uint64, static_cast<const void*>(&pointer.address))};
}

CallValues summary(const Request& request) {
  if (const auto* bound = request.arguments[0].as<ffi::SessionReference>()) return {summary_of(*bound)};
  const ffi::Pointer& pointer = *first_as<ffi::SharedPointer>(request, "a pointer");
  return {fmt::to_string(fmt::join(hosts::display_of(pointer), "\n  "))};
}

CallValues member(const Request& request) {
  const auto& bound = first_as<ffi::SessionReference>(request, "a gpulab.library");
  return {member_of(bound.session, text_in(request.arguments[1], "a member's name"))};
}

CallValues invoke(const Request& request) {
  const auto& bound = first_as<ffi::SessionReference>(request, "a gpulab.library");
  if (bound.function.empty())
    fail("ffi:argumentClass", "a gpulab.library is used as in blas.cublasSscal(...) or blas.CUBLAS_OP_N");
  return bound.session->call(bound.function, request.arguments.subspan(1), request.outputs);
}

constexpr std::array<ffi::Verb, 4> class_verbs = {{
    {"address", address, 1, 1, 1},
    {"summary", summary, 1, 1, 1},
    {"member", member, 2, 2, 1},
    {"invoke", invoke, 1, ffi::any_count, ffi::any_count},
}};

}  // namespace

std::vector<Mx> call_library_verb(std::string_view name, std::span<const Mx> arguments, int outputs) {
  for (const auto verbs :
       {ffi::library_verbs(), ffi::pointer_verbs(), std::span<const ffi::Verb>(class_verbs)}) {
    const auto verb = std::ranges::find(verbs, name, &ffi::Verb::name);
    if (verb == verbs.end()) continue;
    const CallValues results = (*verb)({to_call_values(arguments), outputs, search_path, read_in_child});
    return from_call_values({results.data(), results.size()});
  }
  fail("call:unknownFunction", "gpulab has no function for libraries named '{}'", name);
}

}  // namespace gpulab::gateway
