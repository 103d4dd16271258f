#include "library_values.hpp"

#include "gpu_array_value.hpp"
#include "sparse_value.hpp"
#include "values.hpp"

namespace gpulab::octave_host {
namespace {

template <class... Cases>
struct Overloaded : Cases... {
  using Cases::operator()...;
};
template <class... Cases>
Overloaded(Cases...) -> Overloaded<Cases...>;

ffi::CallValue structs_from(const octave_value& value) {
  const octave_map map = value.map_value();
  const string_vector names = map.fieldnames();
  ffi::Structs structs = {shape_from(value.dims()), {}, {}};
  for (octave_idx_type field = 0; field < names.numel(); ++field) structs.names.push_back(names[field]);
  for (octave_idx_type index = 0; index < map.numel(); ++index) {
    for (const std::string& name : structs.names)
      structs.values.push_back(to_call_value(map.contents(name)(index)));
  }
  return structs;
}

octave_value from_structs(const ffi::Structs& structs) {
  octave_map map(dimensions_of(structs.shape));
  for (std::size_t field = 0; field < structs.names.size(); ++field) {
    Cell values(map.dims());
    for (octave_idx_type index = 0; index < values.numel(); ++index)
      values(index) = from_call_value(structs.values[index * structs.names.size() + field]);
    map.setfield(structs.names[field], values);
  }
  return map;
}

}  // namespace

ffi::CallValue to_call_value(const octave_value& value) {
  const octave_base_value& held = value.get_rep();
  if (!is_on_device(value) && value.is_real_scalar() && value.is_double_type()) {
    const double number = value.double_value();
    return Scalar(ElementType::float64, &number);
  }
  if (const auto* pointer = pointer_in(held)) return *pointer;
  if (const auto* named = enum_in(held)) return *named;
  if (const auto* bound = session_in(held); bound != nullptr && bound->session) return *bound;
  if (value.is_string() && value.ndims() == 2 && (value.rows() <= 1 || value.columns() == 1)) {
    const charNDArray characters = value.char_array_value();
    return std::string(characters.data(), characters.numel());
  }
  if (value.isstruct()) return structs_from(value);
  if (value.iscell()) {
    const Cell cell = value.cell_value();
    ffi::List list = {shape_from(value.dims()), {}};
    for (octave_idx_type index = 0; index < cell.numel(); ++index)
      list.items.push_back(to_call_value(cell(index)));
    return list;
  }
  if (value.is_undefined()) return Opaque{"no value"};
  if (value.is_range()) return to_call_value(value.array_value());
  Value plain = to_value(held);
  if (auto* scalar = std::get_if<Scalar>(&plain)) return *scalar;
  if (auto* array = std::get_if<HostArray>(&plain)) return std::move(*array);
  if (auto* array = std::get_if<Array>(&plain)) return std::move(*array);
  return Opaque{describe(plain)};
}

LibraryArguments to_call_values(const octave_value_list& values) {
  LibraryArguments data;
  for (octave_idx_type index = 0; index < values.length(); ++index)
    data.push_back(to_call_value(values(index)));
  return data;
}

octave_value from_call_value(const ffi::CallValue& given) {
  const Overloaded convert = {[](const Scalar& scalar) {
                                return scalar.type() == ElementType::float64 ? octave_value(scalar.real())
                                                                             : to_octave(scalar);
                              },
                              [](const ffi::EnumValue& value) { return wrap(value); },
                              [](const ffi::SharedPointer& pointer) { return wrap(pointer); },
                              [](const ffi::SessionReference& bound) { return wrap(bound); },
                              [](const ffi::Structs& structs) { return from_structs(structs); },
                              [](const ffi::List& list) {
                                Cell cell(dimensions_of(list.shape));
                                for (octave_idx_type index = 0; index < cell.numel(); ++index)
                                  cell(index) = from_call_value(list.items[index]);
                                return octave_value(cell);
                              },
                              [](const auto& plain) { return to_octave(plain); }};
  return std::visit(convert, static_cast<const ffi::CallValue::variant&>(given));
}

octave_value_list from_call_values(const ffi::CallValues& data) {
  octave_value_list values(std::ssize(data));
  for (octave_idx_type index = 0; index < values.length(); ++index)
    values(index) = from_call_value(data[index]);
  return values;
}

}  // namespace gpulab::octave_host
