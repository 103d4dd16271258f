#include "ffi/pointer_contents.hpp"

#include <algorithm>
#include <cstring>

#include "device/device.hpp"
#include "ffi/bad_addresses.hpp"
#include "ffi/marshal.hpp"
#include "runtime/evaluation.hpp"
#include "runtime/foreign.hpp"

namespace gpulab::ffi {
namespace {

[[noreturn]] void not_on_host() {
  throw Mismatch{"ffi:devicePointer",
                 "points to device memory, or to other memory that the host cannot reach. "
                 "Give it a type and size with setdatatype, and copy it with gpuArray(p) or gather(p)"};
}

void check_on_host(const Pointer& pointer) {
  check_not_null(pointer);
  if (pointer.is_on_device() || (!pointer.lent && !is_readable(pointer.address))) not_on_host();
}

[[noreturn]] void past_the_end(std::size_t bytes) {
  throw Mismatch{"ffi:outOfBounds", fmt::format("does not lead to {} bytes that can be used so", bytes)};
}

// A library's memory is read through a copy, so that a fault cannot strike half-way through a value.
std::shared_ptr<LentMemory> copy_of(const Pointer& pointer, std::size_t bytes) {
  if (pointer.lent && bytes > pointer.lent->bytes_from(pointer.address)) past_the_end(bytes);
  auto copy = std::make_shared<LentMemory>(bytes, 1);
  if (!try_copy(copy->data(), pointer.address, bytes)) past_the_end(bytes);
  return copy;
}

void check_writable(const Pointer& pointer) {
  if (pointer.lent && pointer.lent->is_read_only())
    throw Mismatch{"ffi:readOnly", "points into an array that was passed as const"};
}

void write_through(Pointer& pointer, std::size_t offset, const std::byte* source, std::size_t bytes,
                   const KeptMemory& kept) {
  check_writable(pointer);
  if (!try_copy(pointer.address + offset, source, bytes)) past_the_end(bytes);
  if (pointer.lent) return pointer.lent->keep(kept);
  pointer.kept.insert(pointer.kept.end(), kept.begin(), kept.end());
}

void overwrite(Pointer& pointer, const Pointer& source, std::size_t bytes) {
  if (pointer.is_on_device()) {
    check_alive(pointer);
    check_writable(pointer);
    send_started_work();  // No write to a library's memory may be left there by Ctrl-C.
    if (source.is_on_device()) device().copy(pointer.address, source.address, bytes);
    if (!source.is_on_device()) device().upload(pointer.address, source.address, bytes);
    device().synchronize();
  } else {
    check_on_host(pointer);
    const bool holds_addresses = !source.content->is_numeric();
    write_through(pointer, 0, source.address, bytes,
                  holds_addresses ? KeptMemory{source.lent} : KeptMemory{});
  }
  pointer.content = source.content;
  pointer.shape = source.shape;
}

const SharedOrigin& origin_of_contents(const Pointer& pointer) {
  return pointer.lent ? pointer.lent->last_writer : pointer.origin;
}

// The last of `names` that exists, with its offset from the outermost struct, and how many do.
std::pair<Member, std::size_t> follow(const Type* type, std::span<const std::string> names) {
  Member found;
  std::size_t depth = 0;
  for (; depth < names.size(); ++depth, type = found.type) {
    const auto member = std::ranges::find(type->members, names[depth], &Member::name);
    if (member == type->members.end()) break;
    const Member outer = std::exchange(found, *member);
    found.offset += outer.offset;
  }
  return {found, depth};
}

Member member_at(const Pointer& pointer, std::span<const std::string> path) {
  check_on_host(pointer);
  const auto [member, depth] = follow(pointer.content, path);
  if (depth < path.size()) throw Mismatch{"ffi:noSuchField", fmt::format("has no field '{}'", path[depth])};
  return member;
}

}  // namespace

CallValue value_of(const Pointer& pointer) {
  return on_behalf_of("Value", pointer, [&]() -> CallValue {
    check_on_host(pointer);
    if (pointer.role == Role::slot && pointer.target->target->is(Kind::number)) {
      const Pointer held = inside(pointer);
      if (held.lent && !held.is_on_device()) return value_of(held);
    }
    if (pointer.content->is(Kind::character)) {
      std::size_t most = pointer.shape ? pointer.shape->count() : PTRDIFF_MAX;
      if (auto text = try_read_text(pointer.address, most)) return *text;
      not_on_host();
    }
    const std::size_t bytes = bytes_seen(pointer);
    const std::shared_ptr<LentMemory> lent = pointer.lent ? pointer.lent : copy_of(pointer, bytes);
    const std::byte* source = pointer.lent ? pointer.address : lent->data();
    return load_array(*pointer.content, *pointer.shape, source, lent, origin_of_contents(pointer));
  });
}

void set_value(Pointer& pointer, const CallValue& value) {
  const bool keeps_content = pointer.address != nullptr && !pointer.lent && pointer.content->size > 0;
  const auto subject = [&] { return fmt::format("Value: the value of a {}", data_type(pointer)); };
  Pointer fresh = about(subject, [&] {
    if (pointer.address != nullptr && !pointer.is_on_device() && value.as<Array>() != nullptr)
      wrong_class("on the host", value, "Use gather, or make a new libpointer");
    return holding(keeps_content ? *pointer.content : *pointer.target, value);
  });
  on_behalf_of("Value", pointer, [&] {
    const std::size_t bytes = fresh.shape ? fresh.shape->count() * fresh.content->size : 0;
    // The library may have kept the address, so it changes only when the size does.
    if (pointer.address != nullptr && pointer.shape && fresh.shape &&
        bytes == pointer.shape->count() * pointer.content->size)
      return overwrite(pointer, fresh, bytes);
    const bool is_own =
        pointer.address == nullptr || (pointer.lent && pointer.address == pointer.lent->data());
    if (!is_own || (pointer.is_on_device() && !fresh.is_on_device() && fresh.address != nullptr)) {
      if (!pointer.is_on_device()) check_on_host(pointer);
      throw Mismatch{"ffi:outOfBounds",
                     fmt::format("points to {} bytes that it cannot resize, and the value is {}",
                                 bytes_seen(pointer), describe(value))};
    }
    fresh.role = Role::plain;
    fresh.target = pointer.target;
    pointer = std::move(fresh);
  });
}

std::size_t field_depth(const Pointer& pointer, std::span<const std::string> names) {
  return pointer.shape && pointer.shape->is_scalar() ? follow(pointer.content, names).second : 0;
}

CallValue field_of(const Pointer& pointer, std::span<const std::string> path) {
  return on_behalf_of(path.back(), pointer, [&] {
    const Member member = member_at(pointer, path);
    return load_member(member, copy_of(pointer, pointer.content->size)->data(), origin_of_contents(pointer));
  });
}

void set_field(Pointer& pointer, std::span<const std::string> path, const CallValue& value) {
  on_behalf_of(path.back(), pointer, [&] {
    const Member member = member_at(pointer, path);
    const std::shared_ptr<LentMemory> copy = copy_of(pointer, pointer.content->size);
    std::byte* place = copy->data() + member.offset;
    const std::size_t bytes = member.bits == 0 ? member.type->size : (member.first_bit + member.bits + 7) / 8;
    if (member.bits == 0) std::memset(place, 0, bytes);
    KeptMemory kept;
    store_member(member, value, copy->data(), kept);
    write_through(pointer, member.offset, place, bytes, kept);
  });
}

Array copy_to_array(const Pointer& pointer) {
  return on_behalf_of("gpuArray", pointer, [&] {
    check_not_null(pointer);
    const std::size_t bytes = bytes_seen(pointer);
    const Type& content = *pointer.content;
    if (!content.is_numeric() || content.is(Kind::long_double))
      throw Mismatch{"ffi:argumentClass", "does not point to numbers that a gpuArray can hold"};
    if (!pointer.is_on_device() && (pointer.lent || is_readable(pointer.address)))
      return upload(content.element, *pointer.shape, copy_of(pointer, bytes)->data());
    if (!pointer.lent && device().properties().kind == DeviceKind::cpu) past_the_end(bytes);
    Array array = allocate_array(content.element, *pointer.shape);
    device().copy(expose(array), pointer.address, bytes);
    device().synchronize();  // the library may free its memory next
    return array;
  });
}

}  // namespace gpulab::ffi
