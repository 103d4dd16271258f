#include "ffi/pointer.hpp"

#include <algorithm>
#include <cstring>

#include "ffi/marshal.hpp"
#include "ffi/numbers.hpp"

namespace gpulab::ffi {
namespace {

std::optional<Shape> whole_of(const Pointer& pointer) {
  const std::size_t size = pointer.content->size;
  if (pointer.lent && size > 0)
    return Shape{1, static_cast<std::int64_t>(pointer.lent->bytes_from(pointer.address) / size)};
  if (pointer.content->is(Kind::record)) return Shape{1, 1};
  return std::nullopt;
}

}  // namespace

std::string data_type(const Pointer& pointer) {
  return pointer.role == Role::structure ? pointer.target->name : matlab_name(pointer_to(*pointer.target));
}

Pointer pointer_at(const Type& target, void* address, std::shared_ptr<const Origin> origin) {
  Pointer pointer = {&target, &target, static_cast<std::byte*>(address), {}, LentMemory::containing(address)};
  if (!pointer.lent && address != nullptr) pointer.origin = std::move(origin);
  pointer.shape = whole_of(pointer);
  return pointer;
}

Pointer inside(const Pointer& slot) {
  void* address = nullptr;
  std::memcpy(&address, slot.address, sizeof address);
  return pointer_at(*slot.target->target, address, slot.lent->last_writer);
}

void check_alive(const Pointer& pointer) {
  if (pointer.is_freed) throw Mismatch{"ffi:freed", "points to memory that has been freed"};
  if (pointer.origin && !pointer.origin->is_loaded)
    throw Mismatch{"ffi:unloaded",
                   fmt::format("came from {}, which has been unloaded", pointer.origin->name)};
  if (pointer.is_on_device() && !pointer.lent->on_device()->exists())
    throw Mismatch{"ffi:freed", "points to device memory that went with a reset"};
}

void check_not_null(const Pointer& pointer) {
  check_alive(pointer);
  if (pointer.address == nullptr) throw Mismatch{"ffi:nullPointer", "is null"};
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

Pointer holding(const Type& target, const CallValue& value) {
  const bool is_pointer = value.as<SharedPointer>() != nullptr;
  if (!target.is(Kind::pointer) || !is_pointer) return point_at(pointer_to(target), value);
  return point_at(pointer_to(target), List{{1, 1}, {value}});
}

SharedPointer make_pointer(const Type& type, const CallValue* value) {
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

SharedPointer make_struct(const Type& type, const CallValue* value) {
  auto lent = std::make_shared<LentMemory>(type.size, type.alignment);
  KeptMemory kept;
  if (value != nullptr && !is_empty_array(*value)) {
    about([] { return "libstruct: the value"; }, [&] { store(type, *value, lent->data(), kept); });
  }
  lent->keep(kept);
  return std::make_shared<Pointer>(
      Pointer{&type, &type, lent->data(), Shape{1, 1}, lent, {}, Role::structure});
}

SharedPointer advanced(const Pointer& pointer, const CallValue& elements) {
  std::int64_t count = 0;
  about(
      [] { return "plus: what is added to a pointer"; },
      [&] { store_number(number_type(ElementType::int64), elements, reinterpret_cast<std::byte*>(&count)); });
  return on_behalf_of("plus", pointer, [&] {
    check_not_null(pointer);
    const auto step = static_cast<std::int64_t>(std::max<std::size_t>(pointer.content->size, 1));
    std::int64_t least = -PTRDIFF_MAX / step;
    std::int64_t most = pointer.shape && !pointer.content->is(Kind::record) ? pointer.shape->count() : -least;
    if (pointer.lent) {
      least = (pointer.lent->data() - pointer.address) / step;
      most = static_cast<std::int64_t>(pointer.lent->bytes_from(pointer.address)) / step;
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
  on_behalf_of(target != nullptr ? "setdatatype" : "reshape", pointer, [&] {
    check_alive(pointer);
    // As in MATLAB, the type and size given to a PtrPtr are those of the data behind it.
    const bool looks_inside = pointer.role == Role::slot && (target == nullptr || !target->is(Kind::pointer));
    Pointer changed = looks_inside ? inside(pointer) : pointer;
    const std::size_t old_size = changed.content->size;
    if (target != nullptr && target != changed.target) changed.role = Role::plain;
    if (target != nullptr) changed.target = changed.content = target;
    if (shape) changed.shape = shape;
    if (!shape && (changed.content->size != old_size || !changed.shape)) changed.shape = whole_of(changed);
    if (shape && changed.lent && bytes_seen(changed) > changed.lent->bytes_from(changed.address)) {
      throw Mismatch{"ffi:outOfBounds", fmt::format("points to {} bytes, too few for {} of {}",
                                                    changed.lent->bytes_from(changed.address),
                                                    to_string(*shape), c_name(*changed.content))};
    }
    pointer = std::move(changed);
  });
}

}  // namespace gpulab::ffi
