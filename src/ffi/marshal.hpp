// Lays values out in memory as C does, and reads them back. A value that does not suit throws Mismatch.
#pragma once

#include "ffi/pointer.hpp"

namespace gpulab::ffi {

// `destination` starts as zeros. Memory that stored addresses lead to is added to `kept`.
void store(const Type& type, const CallValue& value, std::byte* destination, KeptMemory& kept);
void store_member(const Member& member, const CallValue& value, std::byte* record, KeptMemory& kept);

// What to pass for a pointer of `type`: a lib.pointer's own address, null for [], or else memory that
// holds the data. That is a copy, unless `type` points to const and the data is large or on the device.
Pointer point_at(const Type& type, const CallValue& value);

// Addresses that are read count as coming from `origin`.
using SharedOrigin = std::shared_ptr<const Origin>;
CallValue load(const Type& type, const std::byte* source, const SharedOrigin& origin);
CallValue load_member(const Member& member, const std::byte* record, const SharedOrigin& origin);

// Numbers keep their class and share `lent`, which holds `source`.
CallValue load_array(const Type& type, const Shape& shape, const std::byte* source,
                     const std::shared_ptr<LentMemory>& lent, const SharedOrigin& origin);

}  // namespace gpulab::ffi
