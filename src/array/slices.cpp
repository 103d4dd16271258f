#include "array/slices.hpp"

namespace gpulab {

Array slice(const Array& array, std::size_t dimension, std::int64_t first, std::int64_t count,
            std::int64_t step) {
  const Shape& shape = array.shape();
  const Shape sliced = shape.with(dimension, count);
  if (sliced.count() == 0) return filled(Scalar::of(array.type(), 0), sliced);
  const std::int64_t inner = shape.stride(dimension);
  const std::int64_t page = inner * shape[dimension];
  Layout layout(first * inner);
  layout.append({inner, 1});
  layout.append({count, step * inner});
  layout.append({shape.count() / page, page});
  return view(array, std::move(layout), sliced);
}

Array subscripts_along(std::size_t dimension, std::int64_t count) {
  return sequence(Shape{1, 1}.with(dimension, count));
}

Array reversed(const Array& array, std::size_t dimension) {
  const std::int64_t length = array.shape()[dimension];
  return slice(array, dimension, length - 1, length, -1);
}

}  // namespace gpulab
