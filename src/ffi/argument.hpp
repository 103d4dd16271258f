// One argument during a call: its C value, the memory behind it, and what it gives back.
#pragma once

#include "ffi/library.hpp"
#include "ffi/marshal.hpp"

namespace gpulab::ffi {

// The type that C gives `value` among the further arguments of a variadic function.
const Type& variadic_type(const CallValue& value);

class Argument {
 public:
  // `given` outlives this. `is_wanted` says that the caller takes its output. Throws Mismatch.
  Argument(const Type& type, const CallValue& given, bool is_wanted, const Library& library);

  // The address of the C value.
  void* value() { return large_value_ ? large_value_->data() : small_value_; }

  // Null unless it points to memory that is gpulab's.
  LentMemory* lent() const { return pointer_ ? pointer_->lent.get() : nullptr; }

  // Whether the library writes into a copy that only the output shows.
  bool is_writable_copy() const;

  // Call these once the function has returned.
  void update(const SharedOrigin& origin);
  void mark_freed();
  CallValue output(bool is_wanted) const;

 private:
  void point(bool is_wanted);
  bool wants_promotion(const Pointer& pointer) const;

  alignas(16) std::byte small_value_[16] = {};
  const Type* type_;
  const CallValue* given_;
  std::shared_ptr<LentMemory> large_value_;
  std::optional<Pointer> pointer_;
  bool is_promoted_ = false;
  KeptMemory kept_;
};

}  // namespace gpulab::ffi
