// The call forms of the special functions that are not rows, and the draws that methods in m/methods ask for.
#include <algorithm>
#include <cmath>

#include "array/convert.hpp"
#include "array/elementwise.hpp"
#include "array/special/functions.hpp"
#include "builtins/arguments.hpp"
#include "builtins/realness.hpp"
#include "core/dialect.hpp"
#include "trace/origin.hpp"

namespace gpulab {
namespace {

template <class... Values>
ElementType precision_among(const Values&... values) {
  return (is_single(type_of(values)) || ...) ? ElementType::float32 : ElementType::float64;
}

Array real_or_complex(const Value& value, ElementType precision) {
  return to_array(value, is_complex(type_of(value)) ? complex_of(precision) : precision);
}

Array real_parameter(const Call& call, const Value& value, ElementType precision, std::string_view what) {
  if (is_surely_complex(value)) fail("type:complex", "{}: {} must be real", call.name, what);
  return may_be_real(value) ? convert(checked_real_part(to_array(value)), precision)
                            : to_array(value, precision);
}

// These functions expand nothing but scalars.
void require_one_size(const Call& call, std::initializer_list<const Array*> arrays) {
  const Array* first = nullptr;
  for (const Array* array : arrays) {
    if (array->count() == 1) continue;
    if (first != nullptr && first->shape() != array->shape()) {
      fail("size:mismatch", "{}: the arguments must be scalars or of one size, got {} and {}", call.name,
           to_string(first->shape()), to_string(array->shape()));
    }
    first = array;
  }
}

// The user cannot put complex(x) into the host's own functions, so there the device is asked.
template <class Condition>
Array complex_in_library(const Array& z, const Condition& leaves_reals_at) {
  const bool must =
      !is_complex(z.type()) && z.count() > 0 && trace::is_in_library() && !is_true(!leaves_reals_at());
  return must ? convert(z, complex_of(z.type())) : z;
}

int numbered_option(const Call& call, const Value& value, int first, int last, std::string_view accepted) {
  const std::optional<double> given = real_scalar(value);
  if (!given || !(*given >= first && *given <= last) || std::floor(*given) != *given)
    reject_option(call, value, accepted);
  return static_cast<int>(*given);
}

bool asks_for_scaling(const Call& call, std::size_t position) {
  return call.size() > position &&
         numbered_option(call, call[position], 0, 1, "0, or 1 for the scaled function") == 1;
}

void refuse_error_codes(const Call& call) {
  if (call.outputs > 1) decline("the second output");
}

void give_bessel(Call& call, BesselKind kind, const Value& orders, const Value& arguments, bool is_scaled) {
  refuse_error_codes(call);
  const ElementType precision = precision_among(orders, arguments);
  Array order = real_parameter(call, orders, precision, "the order");
  Array z = real_or_complex(arguments, precision);
  // Octave makes a table of a row of orders and a column of arguments.
  if (in_octave() && order.count() != 1 && order.shape()[1] == order.count() && z.shape()[0] == z.count()) {
    order = order.reshaped({1, order.count()});
    z = z.reshaped({z.count(), 1});
  } else {
    require_one_size(call, {&order, &z});
  }
  const bool is_first_kind = kind == BesselKind::j || kind == BesselKind::i;
  const Scalar* known = order.constant();
  const bool is_entire = is_first_kind && known != nullptr && std::floor(known->real()) == known->real();
  if (!is_entire && kind < BesselKind::h1 && order.count() > 0)
    z = complex_in_library(z, [&] { return is_first_kind ? (z < 0) & (op::floor(order) < order) : z < 0; });
  call.give(bessel(kind, order, z, is_scaled));
}

template <BesselKind kind>
void bessel_of_kind(Call& call) {
  give_bessel(call, kind, call[0], call[1], asks_for_scaling(call, 2));
}

void besselh(Call& call) {
  const bool is_second = call.size() > 2 && numbered_option(call, call[1], 1, 2, "1 or 2 as the kind") == 2;
  give_bessel(call, is_second ? BesselKind::h2 : BesselKind::h1, call[0], call[call.size() > 2 ? 2 : 1],
              asks_for_scaling(call, 3));
}

void airy(Call& call) {
  refuse_error_codes(call);
  const int which = call.size() > 1 ? numbered_option(call, call[0], 0, 3, "0, 1, 2 or 3 as the kind") : 0;
  const bool is_scaled = asks_for_scaling(call, 2);
  const Array z = as_floats(to_array(call[call.size() > 1 ? 1 : 0]));
  const bool may_turn = is_scaled && which < 2;
  call.give(airy_function(which, may_turn ? complex_in_library(z, [&] { return z < 0; }) : z, is_scaled));
}

void gammainc(Call& call) {
  const auto is_tail = [&](std::string_view word) { return call.size() > 2 && is_option(call[2], word); };
  const bool is_scaled = is_tail("scaledlower") || is_tail("scaledupper");
  const bool is_upper = is_tail("upper") || is_tail("scaledupper");
  if (call.size() > 2 && !is_scaled && !is_upper && !is_tail("lower"))
    reject_option(call, call[2], "'lower', 'upper', 'scaledlower' or 'scaledupper'");
  const ElementType precision = precision_among(call[0], call[1]);
  Array x = real_or_complex(call[0], precision);
  const Array a = real_parameter(call, call[1], precision, "A");
  require_one_size(call, {&x, &a});
  if (a.count() > 0) x = complex_in_library(x, [&] { return (x < 0) & (op::floor(a) < a); });
  call.give(incomplete_gamma(x, a, is_upper, is_scaled));
}

void betainc(Call& call) {
  const bool is_upper = call.size() > 3 && is_option(call[3], "upper");
  if (call.size() > 3 && !is_upper && !is_option(call[3], "lower"))
    reject_option(call, call[3], "'lower' or 'upper'");
  const ElementType precision = precision_among(call[0], call[1], call[2]);
  const Array x = real_parameter(call, call[0], precision, "X");
  const Array a = real_parameter(call, call[1], precision, "A");
  const Array b = real_parameter(call, call[2], precision, "B");
  require_one_size(call, {&x, &a, &b});
  call.give(incomplete_beta(x, a, b, is_upper));
}

void psi(Call& call) {
  const Value& argument = call.arguments.back();
  const ElementType precision = precision_among(argument);
  if (call.size() == 1) return call.give(digamma(real_or_complex(argument, precision)));
  if (in_octave() && !is_scalar(call[0]))
    fail("call:badArgument", "psi: K must be a scalar, got {}. For several, use arrayfun", describe(call[0]));
  const Array order = real_parameter(call, call[0], ElementType::float64, "K");
  if (order.count() == 1 && order.constant() != nullptr && order.constant()->real() == 0)
    return call.give(digamma(real_or_complex(argument, precision)));
  const Array x = real_parameter(call, argument, precision, "X, where K is not 0,");
  require_one_size(call, {&order, &x});
  call.give(polygamma(order, x));
}

void expint(Call& call) {
  const Array z = as_floats(to_array(call[0]));
  call.give(exponential_integral(complex_in_library(z, [&] { return z < 0; })));
}

// Every tolerance is met, since the mean is always taken to the last digit.
void ellipke(Call& call) {
  if (call.size() > 1 && !is_placeholder(call[1]) && !(real_scalar(call[1]).value_or(0) > 0))
    reject_option(call, call[1], "a positive tolerance");
  // Octave's results are doubles for singles too.
  const Array m =
      real_parameter(call, call[0], in_octave() ? ElementType::float64 : precision_among(call[0]), "M");
  call.give(complete_elliptic(m, false));
  if (call.outputs > 1) call.give(complete_elliptic(m, true));
}

// The first argument has the result's class and size. The others are the parameters.
void give_draws(Call& call) {
  const Shape shape = shape_of(call[0]);
  const Array first = to_array(call[1], ElementType::float64);
  const Array draws = call.size() > 2 ? random_binomial(first, to_array(call[2], first.type()), shape)
                      : call.name == "draw_gamma" ? random_gamma(first, shape)
                                                  : random_poisson(first, shape);
  call.give(convert(draws, type_of(call[0])));
}

const Family special_family{{"besselj", 2, 3, bessel_of_kind<BesselKind::j>, Reach::method, 2},
                            {"bessely", 2, 3, bessel_of_kind<BesselKind::y>, Reach::method, 2},
                            {"besseli", 2, 3, bessel_of_kind<BesselKind::i>, Reach::method, 2},
                            {"besselk", 2, 3, bessel_of_kind<BesselKind::k>, Reach::method, 2},
                            {"besselh", 2, 4, besselh, Reach::method, 2},
                            {"airy", 1, 3, airy, Reach::method, 2},
                            {"gammainc", 2, 3, gammainc},
                            {"betainc", 3, 4, betainc},
                            {"psi", 1, 2, psi},
                            {"expint", 1, 1, expint},
                            {"ellipke", 1, 2, ellipke, Reach::method, 2},
                            {"draw_gamma", 2, 2, give_draws, Reach::internal},
                            {"draw_poisson", 2, 2, give_draws, Reach::internal},
                            {"draw_binomial", 3, 3, give_draws, Reach::internal}};

}  // namespace
}  // namespace gpulab
