// A value on its way to another process: a list of full arrays, each on the host or the device.
// gpulab_parcel.m takes cells, structs and the rest apart into these.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "builtins/value.hpp"

namespace gpulab::ranks {

// Each is an Array or a HostArray.
using Parcel = std::vector<Value>;

// In the language a parcel is a struct, whose fields' names are in the order of the list. Device arrays are
// evaluated, and raise their errors, so that nothing fails for that once sending has begun.
Parcel parcel_in(const Value& fields);
Value as_struct(Parcel parcel);

bool has_device_elements(const Parcel& parcel);

// Its host arrays are copies, which no later call can change or free.
Parcel owned_copy(Parcel parcel);

struct Packed {
  std::string label;  // classes and sizes, and the elements of small arrays
  Parcel bulk;        // the other arrays, whose elements travel after it
};

enum class SmallDeviceArrays : bool { in_bulk, in_label };
Packed pack(const Parcel& parcel, SmallDeviceArrays small);

// A blank one for arriving elements. Spare threads fault its pages in, ahead of whatever writes them.
HostArray host_array_to_fill(ElementType type, const Shape& shape);

struct Unpacked {
  Parcel parcel;
  Parcel bulk;  // those of its arrays whose elements are yet to be written
};
Unpacked unpack(std::string_view label);

// The elements of an array, or a chunk of them.
struct ByteRange {
  std::byte* memory;
  std::size_t bytes;
  bool is_on_device;
};
ByteRange bytes_of(const Value& array);

// In order, and none longer than `most_bytes`.
std::vector<ByteRange> chunks_of(const Parcel& bulk, std::size_t most_bytes);

// Pinned memory for one chunk: large enough for MPI's full speed, and small enough to stay in the cache.
constexpr std::size_t stage_bytes = std::size_t{4} << 20;
constexpr std::size_t stage_count = 8;
std::byte* stage(std::size_t index);

// Calls read(memory, bytes) or write(memory, bytes) for each chunk, with memory on the host.
void read_chunks(const Parcel& bulk, const std::function<void(std::byte*, std::size_t)>& read);
void write_chunks(const Parcel& bulk, const std::function<void(std::byte*, std::size_t)>& write);

}  // namespace gpulab::ranks
