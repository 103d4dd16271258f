#include "ops/convert.hpp"

#include "core/dialect.hpp"
#include "graph/step.hpp"
#include "ops/arguments.hpp"
#include "ops/libraries.hpp"
#include "ops/realness.hpp"

namespace gpulab {
namespace {

constexpr ScalarOp conversion = keeping_nan({"convert", "convert<R>(a)", Cost::cheap, &numbers_library});
constexpr ScalarOp checked_truth{
    "logical",
    "a != 0",
    Cost::cheap,
    &numbers_library,
    {"a != a", "value:nanToLogical", "NaN cannot be converted to a logical value"}};

void convert_to_own_name(Call& call) {
  call.give(
      convert_class(call.name, to_array(call[0]), type_of_class(call.name).value_or(ElementType::float64)));
}

void cast(Call& call) {
  if (call.size() == 3) {
    if (!is_option(call[1], "like")) reject_option(call, call[1], "a class, or 'like' and an array");
    if (!std::holds_alternative<Array>(call[2])) decline("a prototype on the host");
    const ElementType type = type_of(call[2]);
    const Array converted = convert_class(call.name, to_array(call[0]), real_of(type));
    if (!is_complex(type)) return call.give(converted.reshaped(converted.shape()));
    return call.give(may_be_real(call[2]) ? convert(converted, type)
                                          : convert(converted, type).as_staying_complex());
  }
  if (is_option(call[1], "gpuArray")) return call.give(to_array(call[0]));
  if (is_option(call[1], "char")) decline("the class char");
  const auto type = is_text(call[1]) ? type_of_class(std::get<std::string>(call[1])) : std::nullopt;
  if (!type) reject_option(call, call[1], "the name of a numeric class, or 'logical'");
  call.give(convert_class(call.name, to_array(call[0]), *type));
}

void typecast(Call& call) {
  const Array source = to_array(call[0]);
  if (!is_text(call[1])) reject_option(call, call[1], "the name of a numeric class");
  std::string_view name = std::get<std::string>(call[1]);
  if (name == "char") decline("the class char");
  const bool complex = name == "single complex" || name == "double complex";
  const auto named = type_of_class(complex ? name.substr(0, name.find(' ')) : name);
  if (!named || named == ElementType::logical) reject_option(call, call[1], "the name of a numeric class");
  const ElementType type = complex ? complex_of(*named) : *named;
  const Shape& shape = source.shape();

  if (source.bytes() % size_of(type) != 0) {
    fail("size:mismatch", "typecast: {} bytes are not a whole number of {} elements", source.bytes(), name);
  }
  const auto count = static_cast<std::int64_t>(source.bytes() / size_of(type));
  const Shape result = shape.is_zero_by_zero()              ? shape
                       : shape.is_vector() && shape[0] == 1 ? Shape{1, count}
                                                            : Shape{count, 1};
  call.give(record_routine({source}, {type, result}, [](Operands& operands) { operands.modify(0, 0); }));
}

void to_device(Call& call) {
  if (call.size() == 0) return call.give(filled(Scalar(), Shape()));
  if (is_text(call[0]) || !has_elements(call[0])) {
    fail("value:unsupported",
         "gpuArray: {} cannot go to the device, which holds full numeric and logical arrays{}",
         describe(call[0]), is_text(call[0]) ? ". For character codes use double(text)" : "");
  }
  call.give(to_array(call[0]));
}

std::vector<Function> functions() {
  std::vector<Function> list = {making_complex({"cast", 2, 3, cast}),
                                narrowing({"typecast", 2, 2, typecast}),
                                {"gpuArray", 0, 1, to_device, Reach::internal}};
  for (int code = 0; code <= static_cast<int>(ElementType::float64); ++code) {
    list.push_back({class_name(static_cast<ElementType>(code)), 1, 1, convert_to_own_name});
  }
  return list;
}

const Family family(functions());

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

}  // namespace gpulab
