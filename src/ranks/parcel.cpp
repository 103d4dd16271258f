#include "ranks/parcel.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <cstring>
#include <memory>

#include "array/declined.hpp"
#include "builtins/blank_array.hpp"
#include "device/device.hpp"
#include "device/pinned_block.hpp"
#include "ranks/bytes.hpp"
#include "ranks/spare_threads.hpp"
#include "runtime/foreign.hpp"

namespace gpulab::ranks {
namespace {

constexpr std::size_t most_enclosed_bytes = std::size_t{64} << 10;

struct PieceHeading {
  ElementType type;
  bool is_on_device;
  bool stays_complex;
  bool is_enclosed;
  std::uint32_t dimensions;
};

HostArray host_copy(ElementType type, const Shape& shape, const void* elements) {
  HostArray copy = blank_host_array(type, shape);
  if (shape.count() > 0)
    std::memcpy(const_cast<void*>(copy.elements), elements, shape.count() * size_of(type));
  return copy;
}

// A first write to new memory is mostly page faults. Taking them changes no contents, and is harmless if the
// array has gone or the kernel is too old.
void fault_pages_ahead(void* memory, std::size_t bytes) {
  constexpr std::size_t page = std::size_t{2} << 20;
  constexpr int populate_for_writing = 23;  // MADV_POPULATE_WRITE, which older headers lack
  if (bytes < 16 * page || std::align(page, page, memory, bytes) == nullptr) return;
  const std::size_t threads = spare_thread_count();
  for (std::size_t thread = 0; thread < threads; ++thread) {
    run_on_spare_thread([=] {
      for (std::size_t start = thread * page; start + page <= bytes; start += threads * page) {
        if (madvise(static_cast<std::byte*>(memory) + start, page, populate_for_writing) != 0) return;
      }
    });
  }
}

Value as_piece(const Value& value) {
  if (const auto* array = std::get_if<Array>(&value)) {
    if (array->count() > 0) lend_for_reading(*array);
    return value;
  }
  if (const auto* scalar = std::get_if<Scalar>(&value))
    return host_copy(scalar->type(), {1, 1}, scalar->data());
  if (std::holds_alternative<Range>(value)) return row_of(numbers_of(value));
  if (!std::holds_alternative<HostArray>(value)) decline(describe(value));
  return value;
}

Value new_piece(const PieceHeading& heading, const Shape& shape, const void* elements) {
  if (!heading.is_on_device)
    return heading.is_enclosed ? host_copy(heading.type, shape, elements)
                               : host_array_to_fill(heading.type, shape);
  const Array array =
      heading.is_enclosed ? upload(heading.type, shape, elements) : allocate_array(heading.type, shape);
  return heading.stays_complex ? array.as_staying_complex() : array;
}

}  // namespace

Parcel parcel_in(const Value& fields) {
  const auto* record = std::get_if<Record>(&fields);
  if (record == nullptr || record->empty()) decline(describe(fields));
  Parcel parcel;
  for (const Field& field : *record) parcel.push_back(as_piece(field.value));
  return parcel;
}

Value as_struct(Parcel parcel) {
  Record record;
  for (Value& piece : parcel) record.push_back({fmt::format("p{:09}", record.size()), std::move(piece)});
  return record;
}

bool has_device_elements(const Parcel& parcel) {
  return std::ranges::any_of(parcel, [](const Value& piece) {
    return std::holds_alternative<Array>(piece) && std::get<Array>(piece).count() > 0;
  });
}

Parcel owned_copy(Parcel parcel) {
  for (Value& piece : parcel) {
    if (const auto* array = std::get_if<HostArray>(&piece))
      piece = host_copy(array->type, array->shape, array->elements);
  }
  return parcel;
}

Packed pack(const Parcel& parcel, SmallDeviceArrays small) {
  Packed packed;
  std::size_t room = most_enclosed_bytes;
  for (const Value& piece : parcel) {
    const auto* array = std::get_if<Array>(&piece);
    const Shape shape = shape_of(piece);
    const std::size_t bytes = shape.count() * size_of(type_of(piece));
    const bool is_enclosed =
        bytes == 0 || (bytes <= room && (array == nullptr || small == SmallDeviceArrays::in_label));
    put(packed.label,
        PieceHeading{type_of(piece), array != nullptr, array != nullptr && array->stays_complex(),
                     is_enclosed, static_cast<std::uint32_t>(shape.rank())});
    for (const std::int64_t extent : shape.extents()) put(packed.label, extent);
    if (!is_enclosed) packed.bulk.push_back(piece);
    if (!is_enclosed || bytes == 0) continue;
    room -= bytes;
    packed.label.append(bytes, 0);
    char* const place = packed.label.data() + packed.label.size() - bytes;
    if (array != nullptr) {
      download(*array, place);
    } else {
      std::memcpy(place, std::get<HostArray>(piece).elements, bytes);
    }
  }
  return packed;
}

HostArray host_array_to_fill(ElementType type, const Shape& shape) {
  HostArray array = blank_host_array(type, shape);
  fault_pages_ahead(const_cast<void*>(array.elements), shape.count() * size_of(type));
  return array;
}

Unpacked unpack(std::string_view label) {
  Unpacked unpacked;
  while (!label.empty()) {
    const auto heading = take_value<PieceHeading>(label);
    Extents extents;
    while (extents.size() < heading.dimensions) extents.push_back(take_value<std::int64_t>(label));
    const Shape shape(std::move(extents));
    const std::size_t bytes = heading.is_enclosed ? shape.count() * size_of(heading.type) : 0;
    unpacked.parcel.push_back(new_piece(heading, shape, take_bytes(label, bytes).data()));
    if (!heading.is_enclosed) unpacked.bulk.push_back(unpacked.parcel.back());
  }
  return unpacked;
}

ByteRange bytes_of(const Value& array) {
  if (const auto* on_device = std::get_if<Array>(&array))
    return {static_cast<std::byte*>(const_cast<void*>(lend_for_reading(*on_device))), on_device->bytes(),
            true};
  const auto& on_host = std::get<HostArray>(array);
  return {static_cast<std::byte*>(const_cast<void*>(on_host.elements)),
          on_host.shape.count() * size_of(on_host.type), false};
}

std::vector<ByteRange> chunks_of(const Parcel& bulk, std::size_t most_bytes) {
  std::vector<ByteRange> chunks;
  for (const Value& array : bulk) {
    const auto [memory, bytes, is_on_device] = bytes_of(array);
    for (std::size_t offset = 0; offset < bytes; offset += most_bytes)
      chunks.push_back({memory + offset, std::min(most_bytes, bytes - offset), is_on_device});
  }
  return chunks;
}

std::byte* stage(std::size_t index) {
  static PinnedBlock block(stage_count * stage_bytes);
  return block.data() + index * stage_bytes;
}

void read_chunks(const Parcel& bulk, const std::function<void(std::byte*, std::size_t)>& read) {
  for (const auto& [memory, bytes, is_on_device] : chunks_of(bulk, stage_bytes)) {
    if (is_on_device) device().download(stage(0), memory, bytes);
    read(is_on_device ? stage(0) : memory, bytes);
  }
}

void write_chunks(const Parcel& bulk, const std::function<void(std::byte*, std::size_t)>& write) {
  for (const auto& [memory, bytes, is_on_device] : chunks_of(bulk, stage_bytes)) {
    write(is_on_device ? stage(0) : memory, bytes);
    if (is_on_device) device().upload(memory, stage(0), bytes);
  }
}

}  // namespace gpulab::ranks
