#include "values.hpp"

#include <octave/parse.h>

#include <cmath>

#include "builtins/sparse/arguments.hpp"
#include "core/error.hpp"
#include "function_handles.hpp"
#include "kernel_value.hpp"
#include "matrix_tag.hpp"
#include "sparse_value.hpp"

namespace gpulab::octave_host {
namespace {

// Only where the device's first + k * step is exactly what Octave's own elements are.
bool is_exact(const octave::range<double>& range) {
  const auto is_whole = [](double number) {
    return number == std::floor(number) && std::abs(number) < 0x1p52;
  };
  return range.numel() > 0 && is_whole(range.base()) && is_whole(range.increment()) &&
         is_whole(range.final_value()) && !(range.base() == 0 && std::signbit(range.base()));
}

// Nothing unless every cell holds a gpuArray.
std::optional<Cells> device_cells(const Cell& cell) {
  if (cell.isempty()) return std::nullopt;
  Cells cells{shape_from(cell.dims()), {}};
  for (octave_idx_type index = 0; index < cell.numel(); ++index) {
    const Array* array = array_in(cell(index).get_rep());
    if (array == nullptr) return std::nullopt;
    cells.arrays.push_back(*array);
  }
  return cells;
}

}  // namespace

Value to_value(const octave_base_value& value) {
  if (const Array* array = array_in(value)) return *array;
  if (value.is_real_scalar() && value.is_double_type()) return number(value.double_value());
  if (value.is_magic_colon()) return std::string(":");
  if (value.is_range() && value.is_double_type()) {
    const octave::range<double> range = value.range_value();
    if (is_exact(range)) return Range{range.base(), range.increment(), range.numel()};
  }
  if (value.is_string()) {
    const bool is_row = value.ndims() == 2 && (value.rows() == 1 || value.is_zero_by_zero());
    if (!is_row) return Opaque{"a character matrix"};
    const charNDArray characters = value.char_array_value();
    return std::string(characters.data(), characters.numel());
  }
  if (sparse_in(value) == nullptr) refuse_false_tag(value);
  if (value.issparse()) return to_sparse_value(value);
  const octave_value shared(const_cast<octave_base_value*>(&value), true);
  if (value.is_function_handle()) return to_handle(shared);
  if (value.isstruct() && value.numel() == 1) {
    const octave_scalar_map fields = value.scalar_map_value();
    Record record;
    for (auto field = fields.begin(); field != fields.end(); ++field) {
      record.push_back({fields.key(field), to_value(fields.contents(field).get_rep())});
    }
    return record;
  }
  if (auto kernel = kernel_to_value(value)) return *std::move(kernel);
  if (auto cells = value.iscell() ? device_cells(value.cell_value()) : std::nullopt) return std::move(*cells);
  const auto type = type_of_class(value.class_name());
  if (!type) return Opaque{"a value of class " + value.class_name()};
  return host_elements(shared, value.iscomplex() ? complex_of(*type) : *type);
}

octave_value to_octave(Value&& value) {
  if (auto* array = std::get_if<Array>(&value)) return octave_value(new GpuArrayValue(std::move(*array)));
  if (const auto* scalar = std::get_if<Scalar>(&value))
    return copy_to_octave(scalar->type(), {1, 1}, scalar->data());
  if (const auto* array = std::get_if<HostArray>(&value)) return from_host_array(*array);
  if (auto* matrix = std::get_if<Sparse>(&value)) return octave_value(new SparseValue(std::move(*matrix)));
  if (auto* record = std::get_if<Record>(&value)) {
    octave_scalar_map fields;
    for (Field& field : *record) fields.assign(field.name, to_octave(std::move(field.value)));
    return fields;
  }
  if (auto* cells = std::get_if<Cells>(&value)) {
    Cell cell(dimensions_of(cells->shape));
    for (octave_idx_type index = 0; index < cell.numel(); ++index) {
      cell(index) = to_octave(std::move(cells->arrays[index]));
    }
    return cell;
  }
  if (auto* text = std::get_if<std::string>(&value)) return *text;
  if (auto kernel = kernel_to_octave(value)) return *kernel;
  fail("value:unsupported", "{} cannot be passed back to Octave", describe(value));
}

SmallVector<Value, 8> to_values(const octave_value_list& values, octave_idx_type first) {
  SmallVector<Value, 8> converted;
  for (octave_idx_type index = first; index < values.length(); ++index)
    converted.push_back(to_value(values(index).get_rep()));
  return converted;
}

octave_value_list to_octave_list(SmallVector<Value, 2>&& values) {
  octave_value_list list(std::ssize(values));
  for (octave_idx_type index = 0; index < list.length(); ++index)
    list(index) = to_octave(std::move(values[index]));
  return list;
}

octave_value gather(const octave_value& value) {
  if (const SparseValue* on_device = sparse_in(value.get_rep())) return gather(*on_device->matrix());
  const Array* array = array_in(value.get_rep());
  return array != nullptr ? gather(*array) : value;
}

octave_value_list gather(const octave_value_list& values) {
  octave_value_list gathered = values;
  for (octave_idx_type index = 0; index < values.length(); ++index) gathered(index) = gather(values(index));
  return gathered;
}

octave_value_list gather_within(const octave_value_list& values) {
  const auto in_cells = [](const Cell& cells) {
    return Cell(gather_within(cells).cell_value().reshape(cells.dims()));
  };
  octave_value_list gathered = gather(values);
  for (octave_idx_type index = 0; index < values.length(); ++index) {
    if (values(index).iscell() && !values(index).isempty())
      gathered(index) = in_cells(values(index).cell_value());
    if (!values(index).isstruct() || values(index).isempty()) continue;
    octave_map fields = values(index).map_value();
    for (const std::string& name : fields.fieldnames().std_list())
      fields.setfield(name, in_cells(fields.contents(name)));
    gathered(index) = fields;
  }
  return gathered;
}

octave_value upload_if_possible(const octave_value& value) {
  if (value.issparse()) return to_octave(sparse::to_sparse(to_value(value.get_rep())));
  const bool fits = value.isnumeric() || value.islogical();
  return fits ? to_octave(to_array(to_value(value.get_rep()))) : value;
}

octave_value colon_on_device(const octave_value_list& bounds) {
  return upload_if_possible(octave::feval("colon", gather(bounds), 1)(0));
}

}  // namespace gpulab::octave_host
