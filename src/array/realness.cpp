#include "array/realness.hpp"

#include "array/convert.hpp"
#include "array/creation.hpp"
#include "array/elementwise.hpp"
#include "array/reduce.hpp"
#include "array/symmetry.hpp"
#include "runtime/fault.hpp"
#include "runtime/node.hpp"
#include "runtime/tape.hpp"

namespace gpulab {
namespace {

constexpr std::string_view is_imaginary = "a.im != 0 && a.re == a.re";
constexpr ScalarOp dropping{"real", "b ? R(a.re) : a"};

}  // namespace

Array acts_as_real(const Array& array) {
  static constexpr ScalarOp imaginary{"isreal", is_imaginary};
  if (array.count() == 0 || array.constant() != nullptr) return filled_with(1, ElementType::logical);
  if (array.count() > 1 && array.node().kind == NodeKind::stored) return !has_imaginary_parts(array);
  const Array parts = apply(imaginary, ElementType::logical, {array.count(), 1}, {&array});
  return !(array.count() == 1 ? parts : any(parts, 0));
}

bool is_real(const Array& array) {
  if (may_be_real(array)) return is_true(acts_as_real(array));
  // The host's result may have turned complex where a check on the device failed.
  if (is_float(array.type())) raise_faults_under(array);
  return !is_complex(array.type());
}

Array real_if(const Array& flag, const Array& array) {
  return apply(dropping, array.type(), array.shape(), {&array, &flag});
}

Array real_part(const Array& array) {
  const Node& node = array.node();
  const bool drops = node.kind == NodeKind::elementwise && node.op == &dropping;
  if (drops) note_inspected(node);
  return op::real(drops ? Array(node.input(0), array.shape()) : array);
}

Array checked_real_part(const Array& array) {
  static constexpr ScalarOp checked{
      "real",
      "a.re",
      Cost::cheap,
      nullptr,
      {is_imaginary, "type:complex",
       "a complex array was used where only a real one can be. Take real(x) or abs(x) first"}};
  return apply(checked, real_of(array.type()), array.shape(), {&array});
}

Array in_either_order(const Array& array, const std::function<Array(const Array&)>& function) {
  if (!may_be_real(array)) return function(array);
  const Array if_complex = function(array);
  return where(acts_as_real(array), convert(function(real_part(array)), if_complex.type()), if_complex);
}

}  // namespace gpulab
