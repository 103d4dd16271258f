#include "array/elementwise_rows.hpp"

#include <algorithm>

#include "array/elementwise.hpp"
#include "array/libraries.hpp"

namespace gpulab {
namespace {

using enum TypeRule;
using enum Cost;

// Formulas that call into special.cuh, and into complex_math.cuh, which brings that along.
constexpr Formula special(const char* expression) { return {expression, &special_library}; }
constexpr Formula complex_math(const char* expression) { return {expression, &complex_math_library}; }

constexpr Check bit_patterns{
    "!special_is_bits(a) || !special_is_bits(b)", "value:notBits",
    "floating-point operands must be whole numbers from 0 to flintmax. Round them, or convert them "
    "to an integer class"};
constexpr Check bit_pattern{"!special_is_bits(a)", bit_patterns.reason, bit_patterns.message};
constexpr Check natural{"!(a >= 0) || floor(a) != a", "value:domain",
                        "every element must be a whole number, and not negative"};
constexpr Check not_negative{"a < 0", "value:domain",
                             "no element may be negative. For a complex result use sqrt(complex(x))"};
constexpr Check real_root{"b == 0 || (a < 0 && fabs(fmod(b, R(2))) != 1)", "value:domain",
                          "the degree must not be 0, and must be odd for a negative element"};
constexpr Check real_logarithm{"a < 0", "value:domain",
                               "no element may be negative. For a complex result use log(complex(x))"};
constexpr Check real_raising{
    "a < 0 && floor(b) < b", "value:domain",
    "a negative base needs a whole exponent. For a complex result use complex(x) .^ y"};
constexpr Check whole_pair{"!special_is_whole(a) || !special_is_whole(b)", "value:domain",
                           "every element must be a whole number"};
constexpr Check positive_beta{
    "special_gamma_is_negative(a) + special_gamma_is_negative(b) != special_gamma_is_negative(a + b)",
    "value:domain", "a negative argument makes the result complex. Use log(complex(beta(a, b)))"};

// clang-format off
constexpr Row all_rows[] = {
    // name       arity rule          cost            real                complex               integer                needs complex if
    {"plus",      2, same,           cheap,          "a + b",            "a + b",              "integer_add<R>(a, b)"},
    {"minus",     2, same,           cheap,          "a - b",            "a - b",              "integer_subtract<R>(a, b)"},
    {"times",     2, same,           cheap,          "a * b",            "product(a, b)",           "integer_multiply<R>(a, b)"},
    {"rdivide",   2, same,           division,       "a / b",            "quotient(a, b)",       "integer_divide<R>(a, b)"},
    {"ldivide",   2, same,           division,       "b / a",            "quotient(b, a)",       "integer_divide<R>(b, a)"},
    {"power",     2, same,           transcendental, "real_power(a, b)",  complex_math("complex_pow(R(a), b)"), "integer_power<R>(a, b)", "a < 0 && floor(b) < b"},
    {"mod",       2, same,           division,       "float_mod(a, b)",  "",                   "integer_mod(convert<R>(a), convert<R>(b))"},
    {"rem",       2, same,           division,       "float_rem(a, b)",  "",                   "integer_rem(convert<R>(a), convert<R>(b))"},
    {"atan2",     2, same,           transcendental, "atan2(a, b)"},
    {"hypot",     2, real_valued,    transcendental, "hypot(a, b)",      "hypot(magnitude(a), magnitude(b))"},
    {"larger",    2, selection,      cheap,          "larger<R>(a, b)",  "larger<R>(a, b)",    "larger<R>(a, b)"},
    {"smaller",   2, selection,      cheap,          "smaller<R>(a, b)", "smaller<R>(a, b)",   "smaller<R>(a, b)"},
    {"pair",      2, complex_valued, cheap,          "R(a, b)"},
    {"uminus",    1, same,           cheap,          "-a",               "-a",                 "integer_subtract<R>(R(0), a)"},
    {"uplus",     1, same,           cheap,          "a",                "a",                  "a"},

    {"eq",        2, predicate,      cheap,          "a == b",           "a == b",             "order(a, b) == 0"},
    {"ne",        2, predicate,      cheap,          "a != b",           "a != b",             "order(a, b) != 0"},
    {"lt",        2, predicate,      cheap,          "a < b",            "real(a) < real(b)",  "order(a, b) < 0"},
    {"le",        2, predicate,      cheap,          "a <= b",           "real(a) <= real(b)", "order(a, b) <= 0"},
    {"gt",        2, predicate,      cheap,          "a > b",            "real(a) > real(b)",  "order(a, b) > 0"},
    {"ge",        2, predicate,      cheap,          "a >= b",           "real(a) >= real(b)", "order(a, b) >= 0"},
    {"and",       2, logic,          cheap,          "a && b"},
    {"or",        2, logic,          cheap,          "a || b"},
    {"xor",       2, logic,          cheap,          "a != b"},
    {"not",       1, logic,          cheap,          "!a"},
    {"isnan",     1, predicate,      cheap,          "a != a",           "a != a",             "false"},
    {"isna",      1, predicate,      cheap,          special("special_is_missing(a)"), special("special_is_missing(a.re) || special_is_missing(a.im)"), "false"},
    {"isinf",     1, predicate,      cheap,          "isinf(a)",         "isinf(a.re) || isinf(a.im)", "false"},
    {"isfinite",  1, predicate,      cheap,          "isfinite(a)",      "isfinite(a.re) && isfinite(a.im)", "true"},

    {"abs",       1, real_valued,    cheap,          "fabs(a)",          "magnitude(a)",       "a < 0 ? integer_subtract<R>(R(0), a) : a"},
    {"angle",     1, real_valued,    transcendental, "atan2(R(0), a)",   "atan2(a.im, a.re)"},
    {"arg",       1, real_valued,    transcendental, "atan2(R(0), a)",   "atan2(a.im, a.re)"},
    {"real",      1, real_valued,    cheap,          "a",                "a.re",               "a"},
    {"imag",      1, real_valued,    cheap,          "0",                "a.im",               "0"},
    {"conj",      1, same,           cheap,          "a",                "R(a.re, -a.im)",     "a"},
    {"sign",      1, same,           cheap,          "a != a ? a : (a > 0) - (a < 0)", "a == 0 ? R(0) : a / magnitude(a)", "(a > 0) - (a < 0)"},
    {"floor",     1, same,           cheap,          "floor(a)",         "R(floor(a.re), floor(a.im))", "a"},
    {"ceil",      1, same,           cheap,          "ceil(a)",          "R(ceil(a.re), ceil(a.im))",   "a"},
    {"fix",       1, same,           cheap,          "trunc(a)",         "R(trunc(a.re), trunc(a.im))", "a"},
    {"round",     1, same,           cheap,          "round(a)",         "R(round(a.re), round(a.im))", "a"},

    {"sqrt",      1, same,           division,       "sqrt(a)",          complex_math("complex_sqrt(a)"), "", "a < 0"},
    {"cbrt",      1, same,           transcendental, special("special_cube_root(a)")},
    {"exp",       1, same,           transcendental, "exp(a)",           complex_math("complex_exp(a)")},
    {"expm1",     1, same,           transcendental, "expm1(a)",         "R(expm1(a.re) * cos(a.im) - 2 * square(sin(a.im / 2)), exp(a.re) * sin(a.im))"},
    {"log",       1, same,           transcendental, "log(a)",           complex_math("complex_log(a)"), "", "a < 0"},
    {"log2",      1, same,           transcendental, "real_log2(a)",     complex_math("complex_log(a) * decltype(a.re)(1.4426950408889634)"), "", "a < 0"},
    {"log10",     1, same,           transcendental, "real_log10(a)",    complex_math("complex_log(a) * decltype(a.re)(0.4342944819032518)"), "", "a < 0"},
    {"log1p",     1, same,           transcendental, "log1p(a)",         complex_math("complex_log1p(a)"), "", "a < -1"},
    {"sin",       1, same,           transcendental, "sin(a)",           complex_math("over_i(complex_sinh(times_i(a)))")},
    {"cos",       1, same,           transcendental, "cos(a)",           complex_math("complex_cosh(times_i(a))")},
    {"tan",       1, same,           transcendental, "tan(a)",           complex_math("over_i(complex_tanh(times_i(a)))")},
    {"sinh",      1, same,           transcendental, "sinh(a)",          complex_math("complex_sinh(a)")},
    {"cosh",      1, same,           transcendental, "cosh(a)",          complex_math("complex_cosh(a)")},
    {"tanh",      1, same,           transcendental, "tanh(a)",          complex_math("complex_tanh(a)")},
    {"asin",      1, same,           transcendental, "asin(a)",          complex_math("complex_asin(below_right_cut(a))"), "", "fabs(a) > 1"},
    {"acos",      1, same,           transcendental, "acos(a)",          complex_math("complex_acos(below_right_cut(a))"), "", "fabs(a) > 1"},
    {"atan",      1, same,           transcendental, "atan(a)",          complex_math("over_i(complex_atanh(times_i(a)))")},
    {"asinh",     1, same,           transcendental, "asinh(a)",         complex_math("over_i(complex_asin(times_i(a)))")},
    {"acosh",     1, same,           transcendental, "acosh(a)",         complex_math("complex_acosh(a)"), "", "a < 1"},
    {"atanh",     1, same,           transcendental, "atanh(a)",         complex_math("complex_atanh(a)"), "", "fabs(a) > 1"},
    {"erf",       1, same,           transcendental, "erf(a)"},
    {"erfc",      1, same,           transcendental, "erfc(a)"},
    {"erfcx",     1, same,           transcendental, "erfcx(a)"},
    {"erfinv",    1, same,           transcendental, "erfinv(a)"},
    {"erfcinv",   1, same,           transcendental, "erfcinv(a)"},
    {"gamma",     1, same,           transcendental, special("special_gamma(a)")},
    {"gammaln",   1, same,           transcendental, special("lgamma(a)"), "",                   "", "special_gamma_is_negative(a)"},
    {"lgamma",    1, same,           transcendental, special("lgamma(a)"), "",                   "", "special_gamma_is_negative(a)"},
    {"factorial", 1, same,           transcendental, special("special_factorial(a)"), "",               "", "", natural},
    {"realsqrt",  1, same,           division,       "sqrt(a)",          "",                   "", "", not_negative},
    {"nthroot",   2, same,           transcendental, special("special_root(a, b)"), "",                 "", "", real_root},
    {"reallog",   1, same,           transcendental, "log(a)",           "",                   "", "", real_logarithm},
    {"realpow",   2, same,           transcendental, "real_power(a, b)", "",                   "integer_power<R>(a, b)", "", real_raising},
    {"beta",      2, same,           transcendental, special("special_beta(a, b)")},
    {"betaln",    2, same,           transcendental, special("lgamma(a) + lgamma(b) - lgamma(a + b)"), "", "", "", positive_beta},
    {"gcd",       2, same,           transcendental, special("special_divisor(a, b)"), "",     special("convert<R>(special_whole_divisor(convert<R>(a), convert<R>(b)))"), "", whole_pair},
    {"lcm",       2, same,           transcendental, special("a == 0 && b == 0 ? 0 : a * (b / special_divisor(a, b))"), "", special("special_whole_multiple(convert<R>(a), convert<R>(b))"), "", whole_pair},

    {"cot",       1, same,           transcendental, "1 / tan(a)",       complex_math("R(1) / over_i(complex_tanh(times_i(a)))")},
    {"sec",       1, same,           transcendental, "1 / cos(a)",       complex_math("R(1) / complex_cosh(times_i(a))")},
    {"csc",       1, same,           transcendental, "1 / sin(a)",       complex_math("R(1) / over_i(complex_sinh(times_i(a)))")},
    {"acot",      1, same,           transcendental, "atan(1 / a)",      complex_math("a == 0 ? R(1.5707963267948966) : over_i(complex_atanh(times_i(R(1) / a)))")},
    {"asec",      1, same,           transcendental, "acos(1 / a)",      complex_math("complex_acos(below_right_cut(reciprocal(a)))"), "", "fabs(a) < 1"},
    {"acsc",      1, same,           transcendental, "asin(1 / a)",      complex_math("complex_asin(below_right_cut(reciprocal(a)))"), "", "fabs(a) < 1"},
    {"sind",      1, same,           transcendental, special("special_sind(a)"), complex_math("over_i(complex_sinh(times_i(radians(a))))")},
    {"cosd",      1, same,           transcendental, special("special_cosd(a)"), complex_math("complex_cosh(times_i(radians(a)))")},
    {"tand",      1, same,           transcendental, special("special_sind(a) / special_cosd(a)"), complex_math("over_i(complex_tanh(times_i(radians(a))))")},
    {"asind",     1, same,           transcendental, special("special_degrees(asin(a))"), complex_math("special_degrees(complex_asin(below_right_cut(a)))"), "", "fabs(a) > 1"},
    {"acosd",     1, same,           transcendental, special("special_degrees(acos(a))"), complex_math("special_degrees(complex_acos(below_right_cut(a)))"), "", "fabs(a) > 1"},
    {"atand",     1, same,           transcendental, special("special_degrees(atan(a))"), complex_math("special_degrees(over_i(complex_atanh(times_i(a))))")},
    {"atan2d",    2, same,           transcendental, "atan2(a, b) * R(57.29577951308232)"},
    {"sinpi",     1, same,           transcendental, "sinpi(a) + 0",     complex_math("R(sinpi(a.re) * cosh(special_times_pi(a.im)), cospi(a.re) * sinh(special_times_pi(a.im)))")},
    {"cospi",     1, same,           transcendental, "cospi(a) + 0",     complex_math("R(cospi(a.re) * cosh(special_times_pi(a.im)), -sinpi(a.re) * sinh(special_times_pi(a.im)))")},
    {"sech",      1, same,           transcendental, "1 / cosh(a)",      complex_math("R(1) / complex_cosh(a)")},
    {"csch",      1, same,           transcendental, "1 / sinh(a)",      complex_math("R(1) / complex_sinh(a)")},
    {"coth",      1, same,           transcendental, "1 / tanh(a)",      complex_math("R(1) / complex_tanh(a)")},
    {"deg2rad",   1, same,           cheap,          "radians(a)",       "radians(a)"},
    {"rad2deg",   1, same,           cheap,          "a * R(57.29577951308232)", "a * decltype(a.re)(57.29577951308232)"},

    {"signbit",   1, predicate,      cheap,          "signbit(a)",       "",                   "a < 0"},
    {"eps",       1, real_valued,    division,       special("special_spacing(a)"), special("special_spacing(magnitude(a))")},
    {"nextpow2",  1, real_valued,    division,       special("special_next_exponent(a)"), special("special_next_exponent(magnitude(a))")},
    {"fraction",  1, same,           division,       special("special_scaled(a, -special_exponent(a))"), special("special_scaled(a, -special_exponent(magnitude(a)))")},
    {"exponent",  1, real_valued,    division,       special("special_exponent(a)"), special("special_exponent(magnitude(a))")},
    {"scaled",    2, same,           division,       special("special_scaled(a, b)"), special("special_scaled(R(a), real(b))")},

    {"bitand",    2, selection,      cheap,          special("uint64(a) & uint64(b)"), "",              "convert<R>(a) & convert<R>(b)", "", bit_patterns},
    {"bitor",     2, selection,      cheap,          special("uint64(a) | uint64(b)"), "",              "convert<R>(a) | convert<R>(b)", "", bit_patterns},
    {"bitxor",    2, selection,      cheap,          special("uint64(a) ^ uint64(b)"), "",              "convert<R>(a) ^ convert<R>(b)", "", bit_patterns},
    {"bitcmp",    1, same,           cheap,          special("~uint64(a) & special_all_bits<R>"), "",   "~a", "", bit_pattern},
    {"bitshift",  2, same,           cheap,          special("special_shifted(uint64(a), b) & special_all_bits<R>"), "", special("special_shifted(convert<R>(a), b)"), "", bit_pattern},
    {"bitget",    2, same,           cheap,          special("(uint64(a) & special_bit(b)) != 0"), "", special("(uint64(a) & special_bit(b)) != 0"), "", bit_pattern},
    {"bitset",    2, same,           cheap,          special("uint64(a) | special_bit(b)"), "", special("R(uint64(a) | special_bit(b))"), "", bit_pattern},
    {"swapbytes", 1, same,           cheap,          special("special_swapped(a)"), "",        special("special_swapped(a)")},
    {"idivide",   2, same,           division,       "trunc(a / b)",     "",                   "integer_quotient<R, 0>(a, b)"},
    {"divide_down", 2, same,         division,       "floor(a / b)",     "",                   "integer_quotient<R, -1>(a, b)"},
    {"divide_up", 2, same,           division,       "ceil(a / b)",      "",                   "integer_quotient<R, 1>(a, b)"},
};

constexpr Row rows_of_octave[] = {
    // A double is rounded before it is added to a 64-bit integer.
    {"plus",      2, same,           cheap,          "a + b",            "a + b",              "integer_add<R>(addend<R>(a), addend<R>(b))"},
    {"minus",     2, same,           cheap,          "a - b",            "a - b",              "integer_subtract<R>(addend<R>(a), addend<R>(b))"},
    // NaN wins beside a complex value, and is 0 beside an integer.
    {"larger",    2, selection,      cheap,          "larger<R>(a, b)",  "a != a || magnitude(a) >= magnitude(b) ? R(a) : R(b)", "larger<R>(convert<R>(a), convert<R>(b))"},
    {"smaller",   2, selection,      cheap,          "smaller<R>(a, b)", "a != a || magnitude(a) <= magnitude(b) ? R(a) : R(b)", "smaller<R>(convert<R>(a), convert<R>(b))"},
    // Complex values compare by magnitude.
    {"lt",        2, predicate,      cheap,          "a < b",            "polar_order(a, b) < 0",  "order(a, b) < 0"},
    {"le",        2, predicate,      cheap,          "a <= b",           "polar_order(a, b) <= 0", "order(a, b) <= 0"},
    {"gt",        2, predicate,      cheap,          "a > b",            "polar_order(a, b) > 0",  "order(a, b) > 0"},
    {"ge",        2, predicate,      cheap,          "a >= b",           "polar_order(a, b) >= 0", "order(a, b) >= 0"},
    // Every pole is positive.
    {"tand",      1, same,           transcendental, special("special_cosd(a) == 0 ? 1 / fabs(special_cosd(a)) : special_sind(a) / special_cosd(a) + 0"), complex_math("over_i(complex_tanh(times_i(radians(a))))")},
    // NaN has the angle 0.
    {"angle",     1, real_valued,    cheap,          "signbit(a) && a == a ? 3.141592653589793 : 0", "atan2(a.im, a.re)"},
    {"arg",       1, real_valued,    cheap,          "signbit(a) && a == a ? 3.141592653589793 : 0", "atan2(a.im, a.re)"},
};

constexpr Row rows_of_octave_11[] = {
    // Complex ties go by the angle, which is -pi beside a negative zero.
    {"larger",    2, selection,      cheap,          "larger<R>(a, b)",  "a != a || b != b || magnitude(R(a)) != magnitude(R(b)) ? larger<R>(a, b) : atan2(R(a).im, R(a).re) >= atan2(R(b).im, R(b).re) ? R(a) : R(b)", "larger<R>(convert<R>(a), convert<R>(b))"},
    {"smaller",   2, selection,      cheap,          "smaller<R>(a, b)", "a != a || b != b || magnitude(R(a)) != magnitude(R(b)) ? smaller<R>(a, b) : atan2(R(a).im, R(a).re) <= atan2(R(b).im, R(b).re) ? R(a) : R(b)", "smaller<R>(convert<R>(a), convert<R>(b))"},
};
// clang-format on

// A name that no row of this arity has does not compile.
template <class Function>
consteval Function named(std::string_view name) {
  return {*std::ranges::find_if(
      all_rows, [&](const Row& row) { return row.name == name && row.arity == Function::arity; })};
}

}  // namespace

std::span<const Row> elementwise_rows() { return all_rows; }

const Row& row_for(const Row& row, int release) {
  const auto* recent = std::ranges::find(rows_of_octave_11, row.name, &Row::name);
  if (release >= 11 && recent != std::end(rows_of_octave_11)) return *recent;
  const auto* octaves = std::ranges::find(rows_of_octave, row.name, &Row::name);
  return release > 0 && octaves != std::end(rows_of_octave) ? *octaves : row;
}

bool is_helper(const Row& row) {
  constexpr std::string_view helpers[] = {"larger",   "smaller", "pair",        "fraction",
                                          "exponent", "scaled",  "divide_down", "divide_up"};
  return std::ranges::count(helpers, row.name) > 0;
}

namespace op {

constexpr Unary abs = named<Unary>("abs");
constexpr Unary atanh = named<Unary>("atanh");
constexpr Unary bitcmp = named<Unary>("bitcmp");
constexpr Unary conj = named<Unary>("conj");
constexpr Unary cos = named<Unary>("cos");
constexpr Unary deg2rad = named<Unary>("deg2rad");
constexpr Unary eps = named<Unary>("eps");
constexpr Unary erfcinv = named<Unary>("erfcinv");
constexpr Unary exp = named<Unary>("exp");
constexpr Unary exponent = named<Unary>("exponent");
constexpr Unary factorial = named<Unary>("factorial");
constexpr Unary floor = named<Unary>("floor");
constexpr Unary fraction = named<Unary>("fraction");
constexpr Unary imag = named<Unary>("imag");
constexpr Unary isfinite = named<Unary>("isfinite");
constexpr Unary isinf = named<Unary>("isinf");
constexpr Unary isna = named<Unary>("isna");
constexpr Unary isnan = named<Unary>("isnan");
constexpr Unary log = named<Unary>("log");
constexpr Unary log10 = named<Unary>("log10");
constexpr Unary log2 = named<Unary>("log2");
constexpr Unary logical_not = named<Unary>("not");
constexpr Unary nextpow2 = named<Unary>("nextpow2");
constexpr Unary rad2deg = named<Unary>("rad2deg");
constexpr Unary real = named<Unary>("real");
constexpr Unary round = named<Unary>("round");
constexpr Unary sin = named<Unary>("sin");
constexpr Unary sqrt = named<Unary>("sqrt");
constexpr Unary tanh = named<Unary>("tanh");
constexpr Unary uminus = named<Unary>("uminus");

constexpr Binary atan2 = named<Binary>("atan2");
constexpr Binary bitshift = named<Binary>("bitshift");
constexpr Binary divide_down = named<Binary>("divide_down");
constexpr Binary divide_up = named<Binary>("divide_up");
constexpr Binary eq = named<Binary>("eq");
constexpr Binary ge = named<Binary>("ge");
constexpr Binary gt = named<Binary>("gt");
constexpr Binary hypot = named<Binary>("hypot");
constexpr Binary idivide = named<Binary>("idivide");
constexpr Binary larger = named<Binary>("larger");
constexpr Binary ldivide = named<Binary>("ldivide");
constexpr Binary le = named<Binary>("le");
constexpr Binary logical_and = named<Binary>("and");
constexpr Binary logical_or = named<Binary>("or");
constexpr Binary lt = named<Binary>("lt");
constexpr Binary minus = named<Binary>("minus");
constexpr Binary mod = named<Binary>("mod");
constexpr Binary ne = named<Binary>("ne");
constexpr Binary pair = named<Binary>("pair");
constexpr Binary plus = named<Binary>("plus");
constexpr Binary power = named<Binary>("power");
constexpr Binary rdivide = named<Binary>("rdivide");
constexpr Binary scaled = named<Binary>("scaled");
constexpr Binary smaller = named<Binary>("smaller");
constexpr Binary times = named<Binary>("times");

}  // namespace op

}  // namespace gpulab
