#include "ranks/parcel.hpp"

#include <algorithm>

#include "array/declined.hpp"
#include "builtins/blank_array.hpp"
#include "device/device.hpp"
#include "device/pinned_block.hpp"
#include "ranks/bytes.hpp"
#include "runtime/foreign.hpp"

namespace gpulab::ranks {
namespace {

constexpr std::size_t most_enclosed_bytes = std::size_t{64} << 10;

struct PieceFacts {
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

Value new_piece(const PieceFacts& facts, const Shape& shape, const void* elements) {
  if (!facts.is_on_device)
    return facts.is_enclosed ? host_copy(facts.type, shape, elements) : blank_host_array(facts.type, shape);
  const Array array =
      facts.is_enclosed ? upload(facts.type, shape, elements) : allocate_array(facts.type, shape);
  return facts.stays_complex ? array.as_staying_complex() : array;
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

Parcel kept(Parcel parcel) {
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
    put(packed.label, PieceFacts{type_of(piece), array != nullptr, array != nullptr && array->stays_complex(),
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

Unpacked unpack(std::string_view label) {
  Unpacked unpacked;
  while (!label.empty()) {
    const auto facts = take_value<PieceFacts>(label);
    Extents extents;
    while (extents.size() < facts.dimensions) extents.push_back(take_value<std::int64_t>(label));
    const Shape shape(std::move(extents));
    const std::size_t bytes = facts.is_enclosed ? shape.count() * size_of(facts.type) : 0;
    unpacked.parcel.push_back(new_piece(facts, shape, take_bytes(label, bytes).data()));
    if (!facts.is_enclosed) unpacked.bulk.push_back(unpacked.parcel.back());
  }
  return unpacked;
}

Stretch stretch_of(const Value& array) {
  if (const auto* on_device = std::get_if<Array>(&array))
    return {static_cast<std::byte*>(const_cast<void*>(lend_for_reading(*on_device))), on_device->bytes(),
            true};
  const auto& on_host = std::get<HostArray>(array);
  return {static_cast<std::byte*>(const_cast<void*>(on_host.elements)),
          on_host.shape.count() * size_of(on_host.type), false};
}

std::vector<Stretch> chunks_of(const Parcel& bulk, std::size_t most_bytes) {
  std::vector<Stretch> chunks;
  for (const Value& array : bulk) {
    const auto [memory, bytes, is_on_device] = stretch_of(array);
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
