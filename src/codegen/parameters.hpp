// The one struct that a generated kernel takes. The source declares its fields, and a launch fills them, from
// here.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "ir/window.hpp"

namespace gpulab::codegen {

struct Field {
  const char* name = nullptr;  // if the kernel's skeleton reads it; otherwise it is named by its number
  std::uint32_t length = 0;    // of an array
  std::uint16_t bytes = 0;     // of one element, to which it is aligned
  ElementType type = ElementType::float64;
  enum class Kind : std::uint8_t { value, pointer, untyped_pointer } kind = Kind::value;

  bool operator==(const Field&) const = default;
};

// A part of the struct that is known only at each run.
struct LateField {
  enum class Kind : std::uint8_t {
    address,    // of the op's element `offset`
    index,      // `offset` itself
    constant,   // the op's value
    flags,      // where the checks report
    scratch,    // for partial results
    direction,  // 1 for every other launch
  };

  Kind kind;
  std::uint16_t at = 0;
  std::uint16_t bytes = 0;
  std::uint16_t scale = 0;  // the bytes of an element
  int op = 0;
  Offset offset = {};
};

// Each call adds a field and returns its number.
class ParameterLayout {
 public:
  static constexpr std::size_t capacity = 4096;  // the limit of the oldest supported cards

  ParameterLayout() = default;
  explicit ParameterLayout(bool is_wide) : index_type_(is_wide ? ElementType::int64 : ElementType::int32) {}

  std::uint16_t add_index(std::int64_t value, const char* name = nullptr);
  std::uint16_t add_indices(std::span<const std::int64_t> values, const char* name);
  std::uint16_t add_offset(Offset offset);
  std::uint16_t add_address(int op, ElementType type, Offset offset = {});
  std::uint16_t add_constant(int op, ElementType type);
  std::uint16_t add_flags();
  std::uint16_t add_scratch();
  std::uint16_t add_direction(bool alternates);

  std::vector<Field> fields;
  std::vector<std::byte> bytes;  // always a multiple of 16
  std::vector<LateField> late_fields;

 private:
  std::uint16_t add(Field field);
  std::uint16_t add_late_field(const Field& field, LateField late);

  ElementType index_type_ = ElementType::int32;
  std::size_t end_ = 0;
};

}  // namespace gpulab::codegen
