#include "mx_values.hpp"

#include <algorithm>
#include <cstring>

#include "array/convert.hpp"
#include "builtins/sparse/arguments.hpp"
#include "common/boundary.hpp"
#include "kernels/launching/user_kernel.hpp"
#include "mx_function_handles.hpp"
#include "objects.hpp"

namespace gpulab::gateway {
namespace {

Opaque of_class(const MxInfo& info) { return {fmt::format("a value of class {}", info.class_name)}; }

Value from_elements(const MxInfo& info) {
  if (info.is_complex != 0 && !is_float(static_cast<ElementType>(info.type)))
    return Opaque{"a complex integer array"};
  const ElementType type = info.element_type();
  Shape shape = info.shape();
  if (info.kind == GPULAB_MX_SPARSE) {
    if (is_single(type)) return Opaque{"a sparse single matrix"};
    return HostSparse{type, std::move(shape), info.column_starts, info.rows, info.elements, nullptr};
  }
  if (shape.is_scalar()) return Scalar(type, info.elements);
  return HostArray{type, std::move(shape), info.elements, nullptr};
}

Value from_text(Mx array, const Shape& shape) {
  if (shape.rank() > 2 || (shape[0] != 1 && !shape.is_zero_by_zero())) return Opaque{"a character matrix"};
  std::string text = text_of(array);
  if (std::ssize(text) < shape.count()) return Opaque{"text with a null character"};
  return text;
}

Value from_struct(Mx array) {
  const std::vector<Mx> items = items_of(array);
  Record record;
  for (std::string& name : fields_of(array))
    record.push_back({std::move(name), to_value(items[record.size()])});
  return record;
}

// Only a cell array of gpuArrays has a form in the table.
Value from_cells(Mx array, const MxInfo& info) {
  Cells cells{info.shape(), {}};
  for (Mx item : items_of(array)) {
    const auto* on_device = std::get_if<Array>(contents_of(item, MxInfo(item)));
    if (on_device == nullptr) return of_class(info);
    cells.arrays.push_back(*on_device);
  }
  return cells.arrays.empty() ? Value(of_class(info)) : std::move(cells);
}

Value from_object(Mx array, const MxInfo& info) {
  const ObjectContents* contents = contents_of(array, info);
  if (const auto* full = std::get_if<Array>(contents)) return *full;
  if (const auto* matrix = std::get_if<Sparse>(contents)) return *matrix;
  if (const auto* kernel = std::get_if<Handle>(contents)) return *kernel;
  const std::string_view name = info.class_name;
  if (name == "function_handle") return to_handle(array);
  if (name == "string") return to_value(items_of(ask("characters", 1, {}, array)).front());
  return of_class(info);
}

Mx copy_to_mx(ElementType type, const Shape& shape, const void* elements) {
  Mx array = make_array(GPULAB_MX_FULL, type, shape);
  if (shape.count() > 0) std::memcpy(MxInfo(array).elements, elements, shape.count() * size_of(type));
  return array;
}

Mx gather(const SparseMatrix& matrix) {
  Mx result = make_array(GPULAB_MX_SPARSE, matrix.type(), matrix.shape(),
                         std::max<std::int64_t>(matrix.entry_count(), 1));
  const MxInfo info(result);
  hosts::download_sparse(matrix, info.column_starts, info.rows, info.elements);
  return result;
}

}  // namespace

Value to_value(Mx array) {
  const MxInfo info(array);
  switch (info.kind) {
    case GPULAB_MX_FULL:
    case GPULAB_MX_SPARSE: return from_elements(info);
    case GPULAB_MX_TEXT: return from_text(array, info.shape());
    case GPULAB_MX_CELLS: return from_cells(array, info);
    case GPULAB_MX_STRUCTS: return info.shape().is_scalar() ? from_struct(array) : of_class(info);
    default: return from_object(array, info);
  }
}

HostArray copy_of(const HostArray& shared) {
  const auto* first = static_cast<const std::byte*>(shared.elements);
  const auto owner =
      std::make_shared<std::vector<std::byte>>(first, first + shared.shape.count() * size_of(shared.type));
  return {shared.type, shared.shape, owner->data(), owner};
}

Mx to_mx(Value value) {
  if (auto* array = std::get_if<Array>(&value)) return make_object(std::move(*array));
  if (auto* matrix = std::get_if<Sparse>(&value)) return make_object(std::move(*matrix));
  if (kernel_in(value)) return make_object(std::get<Handle>(value));
  if (const auto* scalar = std::get_if<Scalar>(&value))
    return copy_to_mx(scalar->type(), {1, 1}, scalar->data());
  if (const auto* array = std::get_if<HostArray>(&value))
    return copy_to_mx(array->type, array->shape, array->elements);
  if (const auto* text = std::get_if<std::string>(&value)) return make_text(*text);
  std::vector<Mx> items;
  if (auto* cells = std::get_if<Cells>(&value)) {
    for (Array& array : cells->arrays) items.push_back(make_object(std::move(array)));
    return make_cells(items, cells->shape);
  }
  if (auto* record = std::get_if<Record>(&value)) {
    std::vector<std::string> names;
    for (Field& field : *record) {
      names.push_back(field.name);
      items.push_back(to_mx(std::move(field.value)));
    }
    return make_structs(names, items);
  }
  fail("value:unsupported", "{} cannot be passed back through the MEX gateway", describe(value));
}

Mx gather(const Value& value) {
  if (const auto* matrix = std::get_if<Sparse>(&value)) return gather(**matrix);
  const Array array = to_array(value);
  Mx result = make_array(GPULAB_MX_FULL, array.type(), array.shape());
  read_out(array, MxInfo(result).elements);
  return result;
}

}  // namespace gpulab::gateway
