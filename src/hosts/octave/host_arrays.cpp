#include "host_arrays.hpp"

#include <octave/ov-complex.h>
#include <octave/ov-cx-mat.h>
#include <octave/ov-flt-complex.h>
#include <octave/ov-flt-cx-mat.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <memory>

#include "builtins/blank_array.hpp"
#include "gpu_array_value.hpp"

namespace gpulab::octave_host {
namespace {

// Calls `action` with the type of Octave's array for `type`.
template <class Action>
auto with_array_type(ElementType type, Action action) {
  switch (type) {
    case ElementType::logical: return action(std::type_identity<boolNDArray>{});
    case ElementType::int8: return action(std::type_identity<int8NDArray>{});
    case ElementType::int16: return action(std::type_identity<int16NDArray>{});
    case ElementType::int32: return action(std::type_identity<int32NDArray>{});
    case ElementType::int64: return action(std::type_identity<int64NDArray>{});
    case ElementType::uint8: return action(std::type_identity<uint8NDArray>{});
    case ElementType::uint16: return action(std::type_identity<uint16NDArray>{});
    case ElementType::uint32: return action(std::type_identity<uint32NDArray>{});
    case ElementType::uint64: return action(std::type_identity<uint64NDArray>{});
    case ElementType::float32: return action(std::type_identity<FloatNDArray>{});
    case ElementType::float64: return action(std::type_identity<NDArray>{});
    case ElementType::complex64: return action(std::type_identity<FloatComplexNDArray>{});
    default: return action(std::type_identity<ComplexNDArray>{});
  }
}

template <class ScalarValue, class MatrixValue, class Elements>
octave_value from_complex(const Elements& elements, bool stays_complex) {
  // The rule of acts_as_real.
  const auto is_real = [](auto element) { return element.imag() == 0 || std::isnan(element.real()); };
  if (!stays_complex && std::all_of(elements.data(), elements.data() + elements.numel(), is_real))
    return real(elements);
  return elements.numel() == 1 ? octave_value(new ScalarValue(elements(0)))
                               : octave_value(new MatrixValue(elements));
}

// Octave's constructors would zero the memory first, which takes longer than a download.
template <class Result>
Result unset_elements(const Shape& shape) {
  using Element = typename Result::element_type;
  return ::Array<Element>(std::allocator<Element>().allocate(shape.count()), dimensions_of(shape));
}

template <class Result>
octave_value from_elements(const Result& elements, bool stays_complex) {
  if constexpr (std::is_same_v<Result, ComplexNDArray>) {
    return from_complex<octave_complex, octave_complex_matrix>(elements, stays_complex);
  } else if constexpr (std::is_same_v<Result, FloatComplexNDArray>) {
    return from_complex<octave_float_complex, octave_float_complex_matrix>(elements, stays_complex);
  }
  return octave_value(elements);
}

template <class Fill>
octave_value new_host_array(ElementType type, const Shape& shape, Fill fill, bool stays_complex = false) {
  return with_array_type(type, [&]<class Result>(std::type_identity<Result>) {
    auto elements = unset_elements<Result>(shape);
    fill(static_cast<void*>(elements.fortran_vec()));
    return from_elements(elements, stays_complex);
  });
}

// The deleter of a blank array's owner, which is how from_host_array knows that the memory is Octave's
// already.
struct OctavesOwn {
  std::function<octave_value()> value;
  void operator()(const void* /*elements*/) const {}
};

HostArray blank_octave_array(ElementType type, const Shape& shape) {
  return with_array_type(type, [&]<class Result>(std::type_identity<Result>) {
    const auto elements = unset_elements<Result>(shape);
    const OctavesOwn holder{[elements] { return from_elements(elements, true); }};
    return HostArray{type, shape, elements.data(), std::shared_ptr<const void>(elements.data(), holder)};
  });
}

const bool makes_blank_arrays = (set_blank_array_maker(blank_octave_array), true);

}  // namespace

octave_value copy_to_octave(ElementType type, const Shape& shape, const void* elements) {
  return new_host_array(type, shape, [&](void* memory) {
    if (shape.count() > 0) std::memcpy(memory, elements, shape.count() * size_of(type));
  });
}

Value host_elements(const octave_value& value, ElementType type) {
  return with_array_type(type, [&]<class Source>(std::type_identity<Source>) -> Value {
    const auto owner = std::make_shared<const Source>(octave_value_extract<Source>(value));
    if (owner->numel() == 1) return Scalar(type, owner->data());
    return HostArray{type, shape_from(owner->dims()), owner->data(), owner};
  });
}

octave_value gather(const Array& array) {
  return new_host_array(
      array.type(), array.shape(), [&](void* memory) { read_out(array, memory); }, array.stays_complex());
}

octave_value from_host_array(const HostArray& array) {
  const auto* own = std::get_deleter<OctavesOwn>(array.owner);
  return own != nullptr ? own->value() : copy_to_octave(array.type, array.shape, array.elements);
}

}  // namespace gpulab::octave_host
