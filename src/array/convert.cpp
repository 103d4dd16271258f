#include "array/convert.hpp"

#include "array/libraries.hpp"
#include "array/realness.hpp"
#include "core/dialect.hpp"
#include "core/error.hpp"

namespace gpulab {
namespace {

constexpr ScalarOp conversion{.name = "convert",
                              .expression = "convert<R>(a)",
                              .library = &numbers_library,
                              .keeps_nan = true,
                              .only_converts = true};
constexpr ScalarOp checked_truth{
    "logical",
    "a != 0",
    Cost::cheap,
    &numbers_library,
    {"a != a", "value:nanToLogical", "NaN cannot be converted to a logical value"}};

}  // namespace

Array convert(const Array& array, ElementType type) {
  if (array.type() == type) return array;
  const bool checked = type == ElementType::logical && is_float(array.type());
  const Scalar* value = array.constant();
  // A double holds every element exactly, except those of the 64-bit integers.
  if (value != nullptr && !checked && (is_float(array.type()) || size_of(array.type()) < 8)) {
    return filled(Scalar::of(type, value->real(), value->imaginary()), array.shape());
  }
  return apply(checked ? checked_truth : conversion, type, array.shape(), {&array});
}

Array convert_class(std::string_view name, const Array& array, ElementType type) {
  if (!is_complex(array.type())) return convert(array, type);
  if (type == ElementType::logical && in_octave()) return convert(array, type);
  if (!is_float(type) && may_be_real(array)) return convert(checked_real_part(array), type);
  if (!is_float(type)) {
    fail("type:complex", "{}: a complex array cannot become {}. Take real(x) or abs(x) first", name,
         class_name(type));
  }
  return convert(array, complex_of(type));
}

ElementType container_type(std::string_view name, ElementType first, ElementType second) {
  if (first == second) return first;
  const bool complex = is_complex(first) || is_complex(second);
  if (is_integer(first) || is_integer(second)) {
    if (complex)
      fail("type:complex", "{}: cannot combine {} with {}", name, describe(first), describe(second));
    return is_integer(first) ? first : second;
  }
  const ElementType real =
      is_single(first) || is_single(second) ? ElementType::float32 : ElementType::float64;
  return complex ? complex_of(real) : real;
}

Array copy_of(const Array& array, const Shape& shape) {
  return view(array, Layout::dense(array.count()), shape);
}

std::vector<double> read_numbers(const Array& array) {
  std::vector<double> numbers(array.count());
  download(convert(array, ElementType::float64), numbers.data());
  return numbers;
}

double read_number(const Array& array) { return read_numbers(array).front(); }

ElementType comparison_type(ElementType first, ElementType second) {
  return first == second ? first : container_type({}, float_of(first), float_of(second));
}

}  // namespace gpulab
