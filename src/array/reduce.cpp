#include "array/reduce.hpp"

#include <algorithm>

#include "array/convert.hpp"
#include "array/creation.hpp"
#include "array/elementwise.hpp"
#include "array/libraries.hpp"
#include "runtime/reduction.hpp"

namespace gpulab {
namespace {

// A reducer, with the template that stands in for it along a short axis.
struct Folding {
  constexpr explicit Folding(std::string_view name, std::string_view when_short = {}, bool keeps_nan = false)
      : fold{.name = name,
             .expression = when_short.empty() ? name : when_short,
             .library = &reducers_library,
             .keeps_nan = keeps_nan},
        reducer{name, &reducers_library, &fold} {}

  ScalarOp fold;
  Reducer reducer;
};

constexpr Folding adding("Sum", "ShortSum", true);
constexpr Folding adding_integers("IntegerSum");
constexpr Folding multiplying("Product", {}, true);
constexpr Folding finding_any("Any");
constexpr Folding checking_all("All");
constexpr Folding largest[] = {Folding("Largest"), Folding("LargestOrNan")};
constexpr Folding smallest[] = {Folding("Smallest"), Folding("SmallestOrNan")};

Array reduce_or_fill(const Folding& how, double when_empty, ElementType type, const Array& source,
                     const Shape& shape) {
  if (source.count() == 0) return filled(Scalar::of(type, when_empty), shape);
  return std::move(reduce(how.reducer, type, source, shape).front());
}

}  // namespace

Array sum_into(const Array& array, const Shape& shape) {
  const Array terms = as_floats(array);
  return reduce_or_fill(adding, 0, terms.type(), terms, shape);
}

Array saturated_sum_into(const Array& integers, const Shape& shape) {
  return reduce_or_fill(adding_integers, 0, integers.type(), integers, shape);
}

Array product_into(const Array& array, const Shape& shape) {
  const Array terms = as_floats(array);
  return reduce_or_fill(multiplying, 1, terms.type(), terms, shape);
}

Array any_into(const Array& array, const Shape& shape) {
  return reduce_or_fill(finding_any, 0, ElementType::logical, array, shape);
}

Array all_into(const Array& array, const Shape& shape) {
  return reduce_or_fill(checking_all, 1, ElementType::logical, array, shape);
}

std::vector<Array> extreme_into(const Array& array, const Shape& shape, Extreme wanted) {
  if (array.count() > 0) {
    const Folding& how = (wanted.largest ? largest : smallest)[wanted.nan_wins ? 1 : 0];
    return reduce(how.reducer, array.type(), array, shape, wanted.with_positions);
  }
  Extents extents = array.shape().extents();
  for (std::size_t dimension = 0; dimension < extents.size(); ++dimension)
    extents[dimension] = std::min(extents[dimension], shape[dimension]);
  return {filled_with(0, array.type(), Shape(extents)), filled(Scalar(), Shape(extents))};
}

Array count_nonzero(const Array& array) {
  return sum_of_all(differs(array, Scalar::of(ElementType::logical, 0)));
}

Array squared_magnitudes(const Array& array) {
  static constexpr ScalarOp of_real{"sumsq", "a * a"};
  static constexpr ScalarOp of_complex{"sumsq", "a.re * a.re + a.im * a.im"};
  const Array floats = convert(array, float_of(array.type()));
  return apply(is_complex(array.type()) ? of_complex : of_real, real_of(floats.type()), array.shape(),
               {&floats});
}

bool is_true(const Array& array) {
  if (array.count() == 0) return false;
  Array truths = convert(array, ElementType::logical);
  if (truths.count() > 1) truths = all_into(truths, {1, 1});
  bool answer = false;
  download(truths, &answer);
  return answer;
}

}  // namespace gpulab
