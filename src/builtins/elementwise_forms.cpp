// Element-wise functions whose call forms or rules go beyond their rows.
#include <algorithm>
#include <cmath>

#include "array/cheaper_formulas.hpp"
#include "array/convert.hpp"
#include "array/creation.hpp"
#include "array/elementwise.hpp"
#include "array/libraries.hpp"
#include "builtins/arguments.hpp"
#include "builtins/elementwise.hpp"
#include "builtins/realness.hpp"
#include "core/dialect.hpp"

namespace gpulab {
namespace {

void complex(Call& call) {
  if (call.size() == 2 && (is_surely_complex(call[0]) || is_surely_complex(call[1])))
    fail("type:complex", "complex: both parts must be real");
  const Array made = call.size() == 1 ? to_array(call[0], complex_of(float_of(type_of(call[0]))))
                                      : op::pair(as_operand(call[0]), as_operand(call[1]));
  call.give(made.as_staying_complex());
}

void real(Call& call) { call.give(real_part(to_array(call[0]))); }

// MATLAB keeps an integer's class, and so does Octave's nextpow2 from release 10.
template <const Unary& function>
void of_whole_numbers(Call& call) {
  const ElementType type = type_of(call[0]);
  const bool keeps_class = !in_octave() || (call.name == "nextpow2" && octave_release() >= 10);
  const Array result = function(as_operand(call[0]));
  call.give(is_integer(type) && keeps_class ? convert(result, type) : result);
}

void require_floats(const Call& call, const Value& value) {
  if (!is_float(type_of(value)))
    fail("type:unsupported", "{}: needs single or double values, got {}", call.name, describe(value));
}

template <const Unary& function>
void of_floats(Call& call) {
  require_floats(call, call[0]);
  call.give(function(as_operand(call[0])));
}

void eps(Call& call) {
  if (call.size() == 1) return of_floats<op::eps>(call);
  if (call.size() > 2 || !is_option(call[0], "like")) decline("sizes");
  const Value one = filled_with(1, type_of(call[1]));
  require_floats(call, one);
  call.give(op::eps(as_operand(one)));
}

void log2(Call& call) {
  if (call.outputs == 1) return call.give(op::log2(first_operand(op::log2.row, call)));
  call.give(op::fraction(as_operand(call[0])));
  call.give(op::exponent(as_operand(call[0])));
}

void raise(Call& call) { call.give(power(first_operand(op::power.row, call), as_operand(call[1]))); }

void pow2(Call& call) {
  const ArrayOrScalar exponent = as_operand(call.arguments.back());
  if (call.size() == 1) return call.give(op::power(2, exponent));
  // Octave 7 alone takes integers and keeps imaginary parts, since it multiplies by a power.
  const bool multiplies = is_integer(type_of(call[0])) || is_integer(exponent.type()) ||
                          (octave_release() == 7 && is_complex(exponent.type()));
  if (multiplies) return call.give(op::times(as_operand(call[0]), op::power(2, exponent)));
  call.give(op::scaled(octave_release() == 7 ? as_operand(call[0]) : real_part(to_array(call[0])), exponent));
}

void round(Call& call) {
  const Array source = to_array(call[0]);
  if (call.size() == 1) return call.give(op::round(source));
  const bool significant = call.size() == 3 && is_option(call[2], "significant");
  if (call.size() == 3 && !significant && !is_option(call[2], "decimals")) {
    reject_option(call, call[2], "'decimals' or 'significant'");
  }
  const std::int64_t digits = whole_number(call, call[1], "the number of digits");
  if (!is_float(source.type()) || (significant && digits < 1)) {
    fail("call:badArgument", "round: cannot round {} to {} digits", describe(source), digits);
  }
  static constexpr ScalarOp to_decimals{"round", "special_round(a, b)", Cost::transcendental,
                                        &special_library};
  const auto rounded = [&](const Array& part) {
    const Array exact = convert(part, ElementType::float64);
    Array decimals = filled(Scalar::of(ElementType::float64, static_cast<double>(digits)));
    if (significant) decimals = decimals - 1 - op::floor(op::log10(op::abs(exact)));
    return apply(to_decimals, part.type(), part.shape(), {&exact, &decimals});
  };
  if (!is_complex(source.type())) return call.give(rounded(source));
  call.give(op::pair(rounded(op::real(source)), rounded(op::imag(source))));
}

// As doubles, logical values would have 53 bits.
void require_numeric_bits(const Call& call) {
  if (type_of(call[0]) == ElementType::logical)
    fail("type:unsupported", "{}: a logical value has no bits. Convert it to an integer class", call.name);
}

void bitcmp(Call& call) {
  if (call.size() > 1) decline("a class or a count of bits");
  require_numeric_bits(call);
  call.give(op::bitcmp(as_operand(call[0])));
}

// The count's class never decides the result's.
void bitshift(Call& call) {
  if (call.size() > 2) decline("a mask");
  require_numeric_bits(call);
  if (is_complex(type_of(call[1]))) fail("type:complex", "bitshift: the count must be real");
  static constexpr ScalarOp checked{"bitshift",
                                    "a",
                                    Cost::cheap,
                                    nullptr,
                                    {"floor(a) != a", "value:domain", "the count must be a whole number"}};
  const Array count = to_array(call[1], real_of(float_of(type_of(call[0]))));
  const Scalar* known = count.constant();
  const bool is_whole = known != nullptr && known->real() == std::floor(known->real());
  call.give(op::bitshift(as_operand(call[0]),
                         is_whole ? count : apply(checked, count.type(), count.shape(), {&count})));
}

const Row& row_called(std::string_view name) {
  return *std::ranges::find(elementwise_rows(), name, &Row::name);
}

// The second argument of bitget or bitset, whose class never decides the result's.
Array bit_numbers(const Call& call) {
  if (is_text(call.arguments.back())) decline("an assumed class");
  require_numeric_bits(call);
  if (is_complex(type_of(call[1]))) fail("type:complex", "{}: the place of a bit must be real", call.name);
  static constexpr Check within{"!(a >= 1 && a <= b) || floor(a) != a", "value:domain",
                                "the place of a bit must be a whole number from 1 to the bits of the class"};
  static constexpr ScalarOp getting{"bitget", "a", Cost::cheap, nullptr, within};
  static constexpr ScalarOp setting{"bitset", "a", Cost::cheap, nullptr, within};
  const ElementType type = type_of(call[0]);
  const double bits = is_integer(type) ? 8.0 * static_cast<double>(size_of(type)) : is_single(type) ? 24 : 53;
  const Array positions = to_array(call[1], real_of(float_of(type)));
  const Array most = filled(Scalar::of(positions.type(), bits));
  return apply(call.name == "bitget" ? getting : setting, positions.type(), positions.shape(),
               {&positions, &most});
}

void bitget(Call& call) {
  if (call.size() > 2) decline("an assumed class");
  const Array bits = Binary{row_called("bitget")}(as_operand(call[0]), bit_numbers(call));
  call.give(in_octave() ? op::ne(bits, 0) : bits);
}

void bitset(Call& call) {
  if (call.size() > 3) decline("an assumed class");
  const Binary with_bit{row_called("bitset")};
  const Array positions = bit_numbers(call);
  const Array on = with_bit(as_operand(call[0]), positions);
  // Octave gives [] for every empty array.
  if (in_octave() && on.count() == 0) return call.give(convert(on, ElementType::float64).reshaped({0, 0}));
  if (call.size() == 2) return call.give(on);
  const Array off = Binary{row_called("bitxor")}(on, with_bit(filled(Scalar::of(on.type(), 0)), positions));
  call.give(where(to_array(call[2], ElementType::logical), on, off));
}

void swapbytes(Call& call) {
  require_numeric_bits(call);
  call.give(Unary{row_called("swapbytes")}(as_operand(call[0])));
}

void idivide(Call& call) {
  if (!is_integer(type_of(call[0])) && !is_integer(type_of(call[1]))) {
    fail("type:unsupported", "idivide: one operand must be an integer, got {} and {}", describe(call[0]),
         describe(call[1]));
  }
  const std::pair<std::string_view, Binary> roundings[] = {
      {"fix", op::idivide}, {"round", op::rdivide}, {"floor", op::divide_down}, {"ceil", op::divide_up}};
  for (const auto& [option, divide] : roundings) {
    if (call.size() == 2 || is_option(call[2], option))
      return call.give(divide(as_operand(call[0]), as_operand(call[1])));
  }
  reject_option(call, call[2], "'fix', 'round', 'floor' or 'ceil'");
}

void merge(Call& call) {
  const ElementType type = container_type(call.name, type_of(call[1]), type_of(call[2]));
  if (!std::holds_alternative<Array>(call[0])) {
    if (const auto known = real_scalar(call[0])) return call.give(to_array(call[*known != 0 ? 1 : 2]));
  }
  call.give(where(to_array(call[0], ElementType::logical), to_array(call[1], type), to_array(call[2], type)));
}

}  // namespace

std::vector<Function> elementwise_forms() {
  return {making_complex({"complex", 1, 2, complex}),
          {"real", 1, 1, real},
          {"factorial", 1, 1, of_whole_numbers<op::factorial>},
          {"nextpow2", 1, 1, of_whole_numbers<op::nextpow2>},
          {"deg2rad", 1, 1, of_floats<op::deg2rad>},
          {"rad2deg", 1, 1, of_floats<op::rad2deg>},
          {"eps", 1, any_number, eps, Reach::method, 1, LeadingText::accepted},
          {"log2", 1, 1, log2, Reach::method, 2},
          taking_codes({"power", 2, 2, raise}),
          {"pow2", 1, 2, pow2},
          {"round", 1, 3, round},
          {"bitcmp", 1, 2, bitcmp},
          {"bitshift", 2, 3, bitshift},
          {"bitget", 2, 3, bitget},
          {"bitset", 2, 4, bitset},
          {"swapbytes", 1, 1, swapbytes},
          {"idivide", 2, 3, idivide},
          {"merge", 3, 3, merge},
          {"ifelse", 3, 3, merge}};
}

}  // namespace gpulab
