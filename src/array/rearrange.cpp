#include "array/rearrange.hpp"

#include <algorithm>

#include "array/convert.hpp"
#include "runtime/assignment.hpp"

namespace gpulab {

Array permute(const Array& array, const Extents& order) {
  Layout layout;
  Extents extents;
  for (const std::int64_t dimension : order) {
    layout.append({array.shape()[dimension], array.shape().stride(dimension)});
    extents.push_back(array.shape()[dimension]);
  }
  return view(array, std::move(layout), Shape(std::move(extents)));
}

Array joined(std::span<const Array> parts, std::size_t dimension, const Shape& shape) {
  Array result = filled(Scalar::of(parts[0].type(), 0), shape);
  std::int64_t offset = 0;
  for (const Array& part : parts) {
    if (part.count() == 0) continue;
    const std::int64_t run = part.shape().stride(dimension + 1);
    Layout region(offset);
    region.append({run, 1});
    region.append({part.count() / run, shape.stride(dimension + 1)});
    result = assign(result, region, part);
    offset += run;
  }
  return result;
}

Array squeezed(const Array& array) {
  Extents extents = array.shape().extents();
  if (extents.size() > 2) extents.erase(std::remove(extents.begin(), extents.end(), 1), extents.end());
  return array.reshaped(Shape(std::move(extents)));
}

Array concatenate(std::size_t dimension, std::vector<Array> parts) {
  ElementType type = parts[0].type();
  std::int64_t length = 0;
  for (const Array& part : parts) {
    type = container_type("cat", type, part.type());
    length += part.shape()[dimension];
  }
  for (Array& part : parts) part = convert(part, type);
  return joined(parts, dimension, parts[0].shape().with(dimension, length));
}

}  // namespace gpulab
