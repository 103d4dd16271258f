#include "array/concatenate.hpp"

#include "array/convert.hpp"
#include "array/creation.hpp"
#include "graph/assignment.hpp"

namespace gpulab {

Array concatenate(std::size_t dimension, const std::vector<Array>& parts) {
  ElementType type = parts[0].type();
  std::int64_t length = 0;
  for (const Array& part : parts) {
    type = container_type("cat", type, part.type());
    length += part.shape()[dimension];
  }
  const Shape shape = parts[0].shape().with(dimension, length);
  Array result = unfilled(type, shape);
  std::int64_t offset = 0;
  for (const Array& part : parts) {
    if (part.count() == 0) continue;
    const std::int64_t run = part.shape().stride(dimension + 1);
    Layout region(std::exchange(offset, offset + run));
    region.append({run, 1});
    region.append({part.count() / run, shape.stride(dimension + 1)});
    result = assign(result, region, convert(part, type));
  }
  return result;
}

}  // namespace gpulab
