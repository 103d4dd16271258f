#include "ffi/argument.hpp"

#include <cstring>

#include "device/device.hpp"
#include "ffi/numbers.hpp"
#include "ffi/pointer_contents.hpp"

namespace gpulab::ffi {
namespace {

// The null stream is the default one; a null handle of any other kind is a mistake.
bool is_handle(const Type& type) {
  return type.points_to(Kind::opaque) && type.target->name != "CUstream_st";
}

bool is_zero(const CallValue& value) {
  return value.as<Scalar>() != nullptr && value.as<Scalar>()->real() == 0;
}

int depth_of(const Type& type) { return type.is(Kind::pointer) ? 1 + depth_of(*type.target) : 0; }

Pointer slot_for(const Type& type, const CallValue& value) {
  return point_at(pointer_to(*type.target), List{{1, 1}, {value}});
}

}  // namespace

const Type& variadic_type(const CallValue& value) {
  if (value.as<EnumValue>() != nullptr) return number_type(ElementType::int32);
  const auto* scalar = value.as<Scalar>();
  // An array here would have no output, and nothing says whether the function writes to it.
  if (value.as<SharedPointer>() != nullptr || value.as<std::string>() != nullptr || is_empty_array(value))
    return pointer_to(void_type());
  if (scalar == nullptr) wrong_class("one number, text or a lib.pointer", value);
  if (is_float(scalar->type())) return number_type(ElementType::float64);
  return number_type(size_of(scalar->type()) < 4 ? ElementType::int32 : scalar->type());
}

Argument::Argument(const Type& type, const CallValue& given, bool is_wanted, const Library& library)
    : type_(&type), given_(&given) {
  if (type.is(Kind::pointer)) {
    point(is_wanted);
    if (pointer_->is_on_device() && library.binary().is_from_toolkit() &&
        device().properties().kind == DeviceKind::cpu)
      throw Mismatch{"ffi:wrongDevice", "is on the CPU device, whose memory NVIDIA's libraries cannot use"};
    return;
  }
  if (const auto* name = given.as<std::string>(); name != nullptr && type.is(Kind::number)) {
    const auto& constants = library.declarations().constants;
    const auto found = constants.find(*name);
    if (found != constants.end() && !(type.is_byte() && name->size() == 1)) {
      store_number(type, call_value_of(found->second), small_value_);
      return;
    }
  }
  if (type.size > sizeof small_value_) large_value_ = std::make_shared<LentMemory>(type.size, type.alignment);
  store(type, given, static_cast<std::byte*>(value()), kept_);
}

// A voidPtr suits any parameter as it is. For a T** it is promoted, unless the pointers there are const:
// then it is a table, such as a batched routine reads.
bool Argument::wants_promotion(const Pointer& pointer) const {
  if (!type_->points_to(Kind::pointer)) return false;
  if (pointer.target->is(Kind::nothing))
    return !type_->has_const_target && !pointer.content->is(Kind::pointer);
  return depth_of(*pointer.target) + 1 == depth_of(*type_->target);
}

void Argument::point(bool is_wanted) {
  const Type& type = *type_;
  const auto* shared = given_->as<SharedPointer>();
  is_promoted_ = shared != nullptr && wants_promotion(**shared);
  const bool receives = type.points_to(Kind::pointer) && !type.has_const_target;
  const bool is_placeholder =
      receives && (is_empty_array(*given_) ? is_wanted : is_zero(*given_) && type.target->target->size == 0);
  if ((is_promoted_ && (*shared)->is_freed) || is_placeholder) {
    pointer_ = slot_for(type, std::make_shared<Pointer>());
  } else {
    pointer_ = is_promoted_ ? slot_for(type, *given_) : point_at(type, *given_);
  }
  if (pointer_->address == nullptr && is_handle(type) && !is_zero(*given_)) {
    throw Mismatch{"ffi:nullHandle",
                   "is a null handle. Create it first, or pass 0 where the function allows NULL"};
  }
  std::memcpy(small_value_, &pointer_->address, sizeof pointer_->address);
}

bool Argument::is_writable_copy() const {
  return lent() != nullptr && lent()->bytes() > 0 && !type_->has_const_target &&
         given_->as<SharedPointer>() == nullptr;
}

void Argument::update(const SharedOrigin& origin) {
  if (lent() != nullptr && !type_->has_const_target) lent()->last_writer = origin;
  if (!is_promoted_) return;
  Pointer& original = **given_->as<SharedPointer>();
  void* address = nullptr;
  std::memcpy(&address, pointer_->address, sizeof address);
  if (address != original.address || original.is_freed)
    original = pointer_at(*original.target, address, origin);
}

void Argument::mark_freed() {
  const auto* shared = given_->as<SharedPointer>();
  if (shared == nullptr || pointer_->address == nullptr) return;
  if ((*shared)->role != Role::slot) {
    (*shared)->is_freed = true;
  } else {
    std::memset((*shared)->address, 0, sizeof(void*));
  }
}

// As in MATLAB, a lib.pointer to data gives that data, and any other gives itself.
// The data may be large, so it is not copied only to become `ans`.
CallValue Argument::output(bool is_wanted) const {
  const Pointer& pointer = *pointer_;
  if (const auto* shared = given_->as<SharedPointer>()) {
    const bool has_data = is_wanted && !is_promoted_ && (*shared)->role != Role::slot && pointer.lent &&
                          pointer.shape && !pointer.is_on_device() && pointer.target->size > 0;
    return has_data ? value_of(pointer) : *given_;
  }
  if (pointer.is_on_device()) return *pointer.lent->on_device();
  return pointer.address == nullptr ? *given_ : value_of(pointer);
}

}  // namespace gpulab::ffi
