#include "ffi/pointer.hpp"

#include <algorithm>
#include <cstring>

#include "device/device.hpp"
#include "ffi/faults.hpp"
#include "ffi/marshal.hpp"
#include "ffi/numbers.hpp"
#include "runtime/evaluation.hpp"
#include "runtime/foreign.hpp"

namespace gpulab::ffi {
namespace {

template <class Action>
auto doing(std::string_view operation, const Pointer& pointer, Action action) {
  const auto subject = [&] { return fmt::format("{}: this {}", operation, data_type(pointer)); };
  return about(subject, action);
}

std::optional<Shape> whole_of(const Pointer& pointer) {
  const std::size_t size = pointer.content->size;
  if (pointer.block && size > 0)
    return Shape{1, static_cast<std::int64_t>(pointer.block->bytes_from(pointer.address) / size)};
  if (pointer.content->is(Kind::record)) return Shape{1, 1};
  return std::nullopt;
}

void check_not_null(const Pointer& pointer) {
  check_alive(pointer);
  if (pointer.address == nullptr) throw Mismatch{"ffi:nullPointer", "is null"};
}

[[noreturn]] void not_on_host() {
  throw Mismatch{"ffi:devicePointer",
                 "points to device memory, or to other memory that the host cannot reach. "
                 "Give it a type and size with setdatatype, and copy it with gpuArray(p) or gather(p)"};
}

void check_on_host(const Pointer& pointer) {
  check_not_null(pointer);
  if (pointer.is_on_device() || (!pointer.block && !is_readable(pointer.address))) not_on_host();
}

std::size_t bytes_seen(const Pointer& pointer) {
  if (pointer.content->is(Kind::opaque))
    throw Mismatch{"ffi:unknownSize", "is a handle, whose contents the header hides"};
  if (!pointer.shape || pointer.content->size == 0) {
    throw Mismatch{"ffi:unknownSize",
                   "has no known type and size. Give them, as in setdatatype(p, 'doublePtr', rows, columns)"};
  }
  return pointer.shape->count() * pointer.content->size;
}

[[noreturn]] void past_the_end(std::size_t bytes) {
  throw Mismatch{"ffi:outOfBounds", fmt::format("does not lead to {} bytes that can be used so", bytes)};
}

// A library's memory is read through a copy, so that a fault cannot strike half-way through a value.
std::shared_ptr<Block> copy_of(const Pointer& pointer, std::size_t bytes) {
  if (pointer.block && bytes > pointer.block->bytes_from(pointer.address)) past_the_end(bytes);
  auto copy = std::make_shared<Block>(bytes, 1);
  if (!try_copy(copy->data(), pointer.address, bytes)) past_the_end(bytes);
  return copy;
}

void check_writable(const Pointer& pointer) {
  if (pointer.block && pointer.block->is_read_only())
    throw Mismatch{"ffi:readOnly", "points into an array that was passed as const"};
}

void write_through(Pointer& pointer, std::size_t offset, const std::byte* source, std::size_t bytes,
                   const Blocks& kept) {
  check_writable(pointer);
  if (!try_copy(pointer.address + offset, source, bytes)) past_the_end(bytes);
  if (pointer.block) return pointer.block->keep(kept);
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
    write_through(pointer, 0, source.address, bytes, holds_addresses ? Blocks{source.block} : Blocks{});
  }
  pointer.content = source.content;
  pointer.shape = source.shape;
}

const SharedOrigin& origin_of_contents(const Pointer& pointer) {
  return pointer.block ? pointer.block->last_writer : pointer.origin;
}

// A lib.pointer is data only for a PtrPtr. For any other type it is the same memory, seen anew.
Pointer holding(const Type& target, const Datum& value) {
  const bool is_pointer = value.as<SharedPointer>() != nullptr;
  if (!target.is(Kind::pointer) || !is_pointer) return point_at(pointer_to(target), value);
  return point_at(pointer_to(target), List{{1, 1}, {value}});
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

std::string data_type(const Pointer& pointer) {
  return pointer.role == Role::structure ? pointer.target->name : matlab_name(pointer_to(*pointer.target));
}

Pointer pointer_at(const Type& target, void* address, std::shared_ptr<const Origin> origin) {
  Pointer pointer = {&target, &target, static_cast<std::byte*>(address), {}, Block::containing(address)};
  if (!pointer.block && address != nullptr) pointer.origin = std::move(origin);
  pointer.shape = whole_of(pointer);
  return pointer;
}

Pointer inside(const Pointer& slot) {
  void* address = nullptr;
  std::memcpy(&address, slot.address, sizeof address);
  return pointer_at(*slot.target->target, address, slot.block->last_writer);
}

void check_alive(const Pointer& pointer) {
  if (pointer.is_freed) throw Mismatch{"ffi:freed", "points to memory that has been freed"};
  if (pointer.origin && !pointer.origin->is_loaded)
    throw Mismatch{"ffi:unloaded",
                   fmt::format("came from {}, which has been unloaded", pointer.origin->name)};
  if (pointer.is_on_device() && !pointer.block->on_device()->exists())
    throw Mismatch{"ffi:freed", "points to device memory that went with a reset"};
}

SharedPointer make_pointer(const Type& type, const Datum* value) {
  const Type& target = *type.target;
  const bool has_data = value != nullptr && !is_empty_array(*value);
  const auto subject = [&] { return fmt::format("libpointer: the value of a {}", matlab_name(type)); };
  auto pointer = std::make_shared<Pointer>(about(subject, [&] {
    if (has_data) return holding(target, *value);
    if (!target.is(Kind::pointer)) return Pointer{&target};
    return holding(target, std::make_shared<Pointer>());
  }));
  if (!is_compatible(target, *pointer->content) && !target.is(Kind::nothing) && !target.is(Kind::pointer))
    set_view(*pointer, &target, std::nullopt);
  pointer->target = &target;
  const bool is_table = has_data && (value->as<List>() != nullptr || value->as<Array>() != nullptr);
  pointer->role = target.is(Kind::pointer) && !is_table ? Role::slot : Role::plain;
  return pointer;
}

SharedPointer make_struct(const Type& type, const Datum* value) {
  auto block = std::make_shared<Block>(type.size, type.alignment);
  Blocks kept;
  if (value != nullptr && !is_empty_array(*value)) {
    about([] { return "libstruct: the value"; }, [&] { store(type, *value, block->data(), kept); });
  }
  block->keep(kept);
  return std::make_shared<Pointer>(
      Pointer{&type, &type, block->data(), Shape{1, 1}, block, {}, Role::structure});
}

Datum value_of(const Pointer& pointer) {
  return doing("Value", pointer, [&]() -> Datum {
    check_on_host(pointer);
    if (pointer.role == Role::slot && pointer.target->target->is(Kind::number)) {
      const Pointer held = inside(pointer);
      if (held.block && !held.is_on_device()) return value_of(held);
    }
    if (pointer.content->is(Kind::character)) {
      std::size_t most = pointer.shape ? pointer.shape->count() : PTRDIFF_MAX;
      if (auto text = try_read_text(pointer.address, most)) return *text;
      not_on_host();
    }
    const std::size_t bytes = bytes_seen(pointer);
    const std::shared_ptr<Block> block = pointer.block ? pointer.block : copy_of(pointer, bytes);
    const std::byte* source = pointer.block ? pointer.address : block->data();
    return load_array(*pointer.content, *pointer.shape, source, block, origin_of_contents(pointer));
  });
}

void set_value(Pointer& pointer, const Datum& value) {
  const bool keeps_content = pointer.address != nullptr && !pointer.block && pointer.content->size > 0;
  const auto subject = [&] { return fmt::format("Value: the value of a {}", data_type(pointer)); };
  Pointer fresh = about(subject, [&] {
    if (pointer.address != nullptr && !pointer.is_on_device() && value.as<Array>() != nullptr)
      wrong_class("on the host", value, "Use gather, or make a new libpointer");
    return holding(keeps_content ? *pointer.content : *pointer.target, value);
  });
  doing("Value", pointer, [&] {
    const std::size_t bytes = fresh.shape ? fresh.shape->count() * fresh.content->size : 0;
    // The library may have kept the address, so it changes only when the size does.
    if (pointer.address != nullptr && pointer.shape && fresh.shape &&
        bytes == pointer.shape->count() * pointer.content->size)
      return overwrite(pointer, fresh, bytes);
    const bool is_own =
        pointer.address == nullptr || (pointer.block && pointer.address == pointer.block->data());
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

Datum field_of(const Pointer& pointer, std::span<const std::string> path) {
  return doing(path.back(), pointer, [&] {
    const Member member = member_at(pointer, path);
    return load_member(member, copy_of(pointer, pointer.content->size)->data(), origin_of_contents(pointer));
  });
}

void set_field(Pointer& pointer, std::span<const std::string> path, const Datum& value) {
  doing(path.back(), pointer, [&] {
    const Member member = member_at(pointer, path);
    const std::shared_ptr<Block> copy = copy_of(pointer, pointer.content->size);
    std::byte* place = copy->data() + member.offset;
    const std::size_t bytes = member.bits == 0 ? member.type->size : (member.first_bit + member.bits + 7) / 8;
    if (member.bits == 0) std::memset(place, 0, bytes);
    Blocks kept;
    store_member(member, value, copy->data(), kept);
    write_through(pointer, member.offset, place, bytes, kept);
  });
}

SharedPointer advanced(const Pointer& pointer, const Datum& elements) {
  std::int64_t count = 0;
  about(
      [] { return "plus: what is added to a pointer"; },
      [&] { store_number(number_type(ElementType::int64), elements, reinterpret_cast<std::byte*>(&count)); });
  return doing("plus", pointer, [&] {
    check_not_null(pointer);
    const auto step = static_cast<std::int64_t>(std::max<std::size_t>(pointer.content->size, 1));
    std::int64_t least = -PTRDIFF_MAX / step;
    std::int64_t most = pointer.shape && !pointer.content->is(Kind::record) ? pointer.shape->count() : -least;
    if (pointer.block) {
      least = (pointer.block->data() - pointer.address) / step;
      most = static_cast<std::int64_t>(pointer.block->bytes_from(pointer.address)) / step;
    }
    if (count < least || count > most)
      throw Mismatch{"ffi:outOfBounds",
                     fmt::format("cannot move by {} elements, which is outside its memory", count)};
    auto moved = std::make_shared<Pointer>(pointer);
    moved->role = Role::plain;
    moved->address += count * step;
    const bool is_inside = pointer.shape && count < pointer.shape->count();
    moved->shape = is_inside ? Shape{1, pointer.shape->count() - count} : whole_of(*moved);
    return moved;
  });
}

void set_view(Pointer& pointer, const Type* target, std::optional<Shape> shape) {
  doing(target != nullptr ? "setdatatype" : "reshape", pointer, [&] {
    check_alive(pointer);
    // As in MATLAB, the type and size given to a PtrPtr are those of the data behind it.
    const bool looks_inside = pointer.role == Role::slot && (target == nullptr || !target->is(Kind::pointer));
    Pointer changed = looks_inside ? inside(pointer) : pointer;
    const std::size_t old_size = changed.content->size;
    if (target != nullptr && target != changed.target) changed.role = Role::plain;
    if (target != nullptr) changed.target = changed.content = target;
    if (shape) changed.shape = shape;
    if (!shape && (changed.content->size != old_size || !changed.shape)) changed.shape = whole_of(changed);
    if (shape && changed.block && bytes_seen(changed) > changed.block->bytes_from(changed.address)) {
      throw Mismatch{"ffi:outOfBounds", fmt::format("points to {} bytes, too few for {} of {}",
                                                    changed.block->bytes_from(changed.address),
                                                    to_string(*shape), c_name(*changed.content))};
    }
    pointer = std::move(changed);
  });
}

Array copy_to_array(const Pointer& pointer) {
  return doing("gpuArray", pointer, [&] {
    check_not_null(pointer);
    const std::size_t bytes = bytes_seen(pointer);
    const Type& content = *pointer.content;
    if (!content.is_numeric() || content.is(Kind::long_double))
      throw Mismatch{"ffi:argumentClass", "does not point to numbers that a gpuArray can hold"};
    if (!pointer.is_on_device() && (pointer.block || is_readable(pointer.address)))
      return upload(content.element, *pointer.shape, copy_of(pointer, bytes)->data());
    if (!pointer.block && device().properties().kind == DeviceKind::cpu) past_the_end(bytes);
    Array array = allocate_array(content.element, *pointer.shape);
    device().copy(expose(array), pointer.address, bytes);
    device().synchronize();  // the library may free its memory next
    return array;
  });
}

}  // namespace gpulab::ffi
