#include "compiled_items.hpp"

#include "function_handles.hpp"
#include "kernel_value.hpp"
#include "sparse_value.hpp"
#include "values.hpp"

namespace gpulab::octave_host {
namespace {

using compile::Item;
using Kind = Item::Kind;

struct Original final : compile::Payload {
  explicit Original(const octave_value& held) : value(held) {}
  octave_value value;
};

// The others would have to be expanded, or copied.
bool lies_in_memory(const octave_value& value) {
  return !value.is_diag_matrix() && !value.is_perm_matrix() && !value.issparse() &&
         (value.isnumeric() || value.islogical() || value.is_string());
}

}  // namespace

compile::Structure to_structure(const octave_scalar_map& fields, int depth) {
  compile::Structure structure;
  const string_vector names = fields.fieldnames();
  for (octave_idx_type field = 0; field < names.numel(); ++field)
    structure.fields.emplace_back(names[field], to_item(fields.contents(field), depth + 1));
  return structure;
}

Item to_item(const octave_value& value, int depth) {
  if (is_on_device(value)) return to_value(value.get_rep());
  if (value.is_undefined()) return {};
  if (value.is_real_scalar() && value.is_double_type()) return number(value.double_value());
  auto original = std::make_shared<Original>(value.storable_value());
  if (value.is_function_handle()) return compile::function_of(to_handle(value), original);
  if (auto kernel = kernel_to_value(value.get_rep())) return {*std::move(kernel), original};
  if (value.isobject() || value.isjava() || depth > compile::deepest_container)
    return {Kind::object, original};
  if (value.isstruct() && value.numel() == 1)
    return {Kind::structure,
            std::make_shared<compile::Structure>(to_structure(value.scalar_map_value(), depth))};
  if (value.iscell()) {
    const Cell cells = value.cell_value();
    std::vector<Item> items;
    for (octave_idx_type index = 0; index < cells.numel(); ++index)
      items.push_back(to_item(cells(index), depth + 1));
    return compile::cells_of(shape_from(cells.dims()), std::move(items));
  }
  if (!lies_in_memory(value))
    return {value.isnumeric() || value.islogical() || value.isstruct() ? Kind::data : Kind::object, original};
  return compile::from_host(to_value(value.get_rep()), std::move(original));
}

octave_value to_host(const Item& item) {
  switch (item.kind) {
    case Kind::structure: {
      octave_scalar_map fields;
      for (const auto& [name, field] : payload_of<compile::Structure>(item).fields)
        fields.assign(name, to_host(field));
      return fields;
    }
    case Kind::cells: {
      const auto& own = payload_of<compile::CellArray>(item);
      Cell cells(dimensions_of(own.shape));
      for (octave_idx_type index = 0; index < cells.numel(); ++index)
        cells(index) = to_host(own.items[index]);
      return cells;
    }
    default:
      if (const compile::Payload* original = compile::original_of(item))
        return static_cast<const Original*>(original)->value;
      if (const auto* text = item.as<std::string>()) return {*text, '\''};
      const auto* range = item.as<Range>();
      if (range == nullptr) return to_octave(Value(item.value));
      const double last = range->first + range->step * static_cast<double>(range->count - 1);
      return octave::range<double>(range->first, range->step, last);
  }
}

octave_value_list to_host(std::span<const Item> items) {
  octave_value_list list(std::ssize(items));
  for (octave_idx_type index = 0; index < list.length(); ++index) list(index) = to_host(items[index]);
  return list;
}

}  // namespace gpulab::octave_host
