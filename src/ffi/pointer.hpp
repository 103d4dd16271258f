// lib.pointer and libstruct: an address, what is known of the memory there, and who owns it.
#pragma once

#include <optional>

#include "ffi/call_value.hpp"
#include "ffi/lent_memory.hpp"

namespace gpulab::ffi {

enum class Role : std::uint8_t {
  plain,
  structure,  // made by libstruct
  slot,       // made as a PtrPtr to receive one pointer, which it stands for where a T* is wanted
};

struct Pointer {
  const Type* target = &void_type();  // as declared
  const Type* content = target;       // as read; that of its data, for a voidPtr
  std::byte* address = nullptr;
  std::optional<Shape> shape = {};
  std::shared_ptr<LentMemory> lent = {};      // null for memory that is not gpulab's
  std::shared_ptr<const Origin> origin = {};  // null for memory that is
  Role role = Role::plain;
  bool is_freed = false;
  KeptMemory kept = {};  // what was stored through it into a library's memory

  bool is_on_device() const { return lent && lent->on_device(); }
};

std::string data_type(const Pointer& pointer);

// A pointer that a library gave. If it leads into gpulab's memory, it shares in owning that.
Pointer pointer_at(const Type& target, void* address, std::shared_ptr<const Origin> origin);

// The pointer that a slot holds.
Pointer inside(const Pointer& slot);

// These throw Mismatch if the memory is gone, if the pointer is null too, or if its extent is not known.
void check_alive(const Pointer& pointer);
void check_not_null(const Pointer& pointer);
std::size_t bytes_seen(const Pointer& pointer);

// A pointer to `value`. A lib.pointer is data only for a PtrPtr: for any other type it is the same memory.
Pointer holding(const Type& target, const CallValue& value);

// Runs `action`, and makes a Mismatch an error of that operation on this pointer.
template <class Action>
auto on_behalf_of(std::string_view operation, const Pointer& pointer, Action action) {
  const auto subject = [&] { return fmt::format("{}: this {}", operation, data_type(pointer)); };
  return about(subject, action);
}

// What follows is what users can do, and raises errors that name the operation.

// libpointer(type, value), where `type` is the pointer's own. `value` may be null.
SharedPointer make_pointer(const Type& type, const CallValue* value);
SharedPointer make_struct(const Type& type, const CallValue* value);

// pointer + elements
SharedPointer advanced(const Pointer& pointer, const CallValue& elements);

// setdatatype and reshape. With no `shape`, memory that is gpulab's is seen whole.
void set_view(Pointer& pointer, const Type* target, std::optional<Shape> shape);

}  // namespace gpulab::ffi
