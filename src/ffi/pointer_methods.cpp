// The methods of a lib.pointer or libstruct, for commands.hpp.
#include <array>

#include "ffi/commands.hpp"
#include "ffi/library.hpp"
#include "ffi/numbers.hpp"
#include "ffi/pointer.hpp"
#include "ffi/pointer_contents.hpp"

namespace gpulab::ffi {
namespace {

Pointer& self(const Request& request) {
  if (const auto* pointer = request.arguments[0].as<SharedPointer>()) return **pointer;
  fail("ffi:argumentClass", "the first argument must be a lib.pointer, got {}",
       describe(request.arguments[0]));
}

// Sizes come one by one or as a vector; one alone is a number of rows.
std::optional<Shape> shape_in(std::span<const CallValue> sizes, std::string_view caller) {
  if (sizes.empty()) return std::nullopt;
  Extents extents;
  for (const CallValue& size : sizes) {
    about([&] { return fmt::format("{}: a size", caller); },
          [&] {
            const auto elements = elements_of(size);
            if (!elements || elements->count == 0) wrong_class("a number", size);
            const std::size_t before = extents.size();
            extents.resize(before + elements->count);
            convert(*elements, number_type(ElementType::int64),
                    reinterpret_cast<std::byte*>(&extents[before]));
            for (const std::int64_t extent : extents) {
              if (extent < 0)
                throw Mismatch{"ffi:argumentRange", fmt::format("must not be negative, got {}", extent)};
            }
          });
  }
  if (extents.size() == 1) extents.push_back(1);
  return Shape(std::move(extents));
}

CallValues is_null(const Request& request) {
  const Pointer& pointer = self(request);
  const bool answer =
      pointer.address == nullptr || (pointer.role == Role::slot && inside(pointer).address == nullptr);
  return {Scalar(ElementType::logical, &answer)};
}

CallValues setdatatype(const Request& request) {
  const Type& type = type_named("setdatatype", text_in(request.arguments[1], "setdatatype: the type"));
  set_view(self(request), type.is(Kind::pointer) ? type.target : &type,
           shape_in(request.arguments.subspan(2), "setdatatype"));
  return {};
}

CallValues reshape(const Request& request) {
  set_view(self(request), nullptr, shape_in(request.arguments.subspan(1), "reshape"));
  return {};
}

CallValues plus(const Request& request) {
  if (const auto* second = request.arguments[1].as<SharedPointer>())
    return {advanced(**second, request.arguments[0])};
  return {advanced(self(request), request.arguments[1])};
}

// A pointer with nothing to show still has its type.
CallValue value_or_empty(const Pointer& pointer) {
  try {
    return value_of(pointer);
  } catch (const Error&) {
    return HostArray{ElementType::float64, {}, nullptr, nullptr};
  }
}

[[noreturn]] void no_property(const std::string& name) {
  fail("ffi:noSuchField", "a lib.pointer has Value and DataType, but no '{}'", name);
}

CallValues get(const Request& request) {
  const Pointer& pointer = self(request);
  const bool is_struct = pointer.role == Role::structure;
  if (request.arguments.size() == 1) {
    if (is_struct) return {value_of(pointer)};
    return {Structs{{1, 1}, {"Value", "DataType"}, {value_or_empty(pointer), data_type(pointer)}}};
  }
  const std::string& name = text_in(request.arguments[1], "get: the property");
  if (is_struct) return {field_of(pointer, {&name, 1})};
  if (name == "Value" || name == "value") return {value_of(pointer)};
  if (name == "DataType") return {data_type(pointer)};
  no_property(name);
}

CallValues set(const Request& request) {
  Pointer& pointer = self(request);
  if (request.arguments.size() % 2 == 0) fail("ffi:argumentCount", "set: each property needs a value");
  for (auto pairs = request.arguments.subspan(1); !pairs.empty(); pairs = pairs.subspan(2)) {
    const std::string& name = text_in(pairs[0], "set: the property");
    if (pointer.role == Role::structure) {
      set_field(pointer, {&name, 1}, pairs[1]);
    } else if (name == "Value" || name == "value") {
      set_value(pointer, pairs[1]);
    } else if (name == "DataType") {
      fail("ffi:readOnly", "DataType cannot be assigned. Use setdatatype");
    } else {
      no_property(name);
    }
  }
  return {};
}

CallValues fieldnames(const Request& request) {
  if (self(request).role != Role::structure) return {column_of({"Value", "DataType"})};
  std::vector<std::string> names;
  for (const Member& member : self(request).target->members) names.push_back(member.name);
  return {column_of(names)};
}

CallValues structsize(const Request& request) {
  return {call_value_of(std::uint64_t{self(request).content->size})};
}

CallValues release(const Request& request) {
  Pointer& pointer = self(request);
  pointer = {.target = pointer.target, .is_freed = true};
  return {};
}

CallValues to_device(const Request& request) { return {copy_to_array(self(request))}; }

CallValues gather(const Request& request) {
  const Array array = copy_to_array(self(request));
  const auto lent = std::make_shared<LentMemory>(array.bytes(), 1);
  download(array, lent->data());
  return {HostArray{array.type(), array.shape(), lent->data(), lent}};
}

constexpr std::array<Verb, 11> verbs_of_pointers = {{
    {"delete", release, 1, 1, 0},
    {"fieldnames", fieldnames, 1, 1, 1},
    {"gather", gather, 1, 1, 1},
    {"get", get, 1, 2, 1},
    {"gpuArray", to_device, 1, 1, 1},
    {"isNull", is_null, 1, 1, 1},
    {"plus", plus, 2, 2, 1},
    {"reshape", reshape, 2, any_count, 0},
    {"set", set, 3, any_count, 0},
    {"setdatatype", setdatatype, 2, any_count, 0},
    {"structsize", structsize, 1, 1, 1},
}};

}  // namespace

std::span<const Verb> pointer_verbs() { return verbs_of_pointers; }

}  // namespace gpulab::ffi
