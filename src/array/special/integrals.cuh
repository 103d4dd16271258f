// The incomplete gamma and beta functions, the exponential integral, and the complete elliptic integrals.
namespace special_math {

// exp(x) - 1 - x
OUT_OF_LINE double exp_excess(double x) {
  if (fabs(x) > 0.5) return expm1(x) - x;
  double sum = 1;
#pragma unroll
  for (int n = 15; n >= 3; --n) sum = fma(sum, x * (1.0 / n), 1.0);
  return sum * x * x / 2;
}

// Half of the 24 points of Gauss and Legendre between 0 and 1, with their weights.
__device__ constexpr double gauss_points[12][2] = {
    {0.00240639000148932, 0.0061706148999936},    {0.012635722014345251, 0.014265694314466832},
    {0.030862723998633622, 0.022138719408709904}, {0.056792236497799485, 0.02964929245771839},
    {0.08999900701304854, 0.03667324070554015},   {0.12993790421072282, 0.04309508076597664},
    {0.17595317403151223, 0.04880932605205694},   {0.22728926430558022, 0.05372213505798282},
    {0.2831032461869774, 0.0577528340268628},     {0.3424786601519183, 0.060835236463901696},
    {0.40444056626319186, 0.06291872817341415},   {0.4679715535686972, 0.06396909767337608}};

// From this size of the parameters, a density is so like a normal one that those points integrate its tail.
// Series and continued fractions would take steps as the parameters' root.
constexpr int bell_shaped = 60;

// The integral from 0 to Inf of exp(-slope s - bend(s)), where bend(s) starts as curvature * s^2 / 2.
template <class Bend>
__device__ inline double tail_integral(double slope, double curvature, Bend bend) {
  constexpr double negligible = 38;
  const auto fall = [&](double s) { return slope * s + bend(s); };
  double end = negligible / (slope / 2 + hypot(slope / 2, sqrt(negligible / 2) * sqrt(curvature)));
#pragma unroll 1
  for (int refinement = 0; refinement < 2; ++refinement) end *= sqrt(negligible / fall(end));
  double sum = 0;
#pragma unroll 1
  for (int point = 0; point < 24; ++point) {
    const double position = gauss_points[point / 2][0];
    sum += gauss_points[point / 2][1] * exp(-fall(end * (point % 2 == 0 ? position : 1 - position)));
  }
  return sum * end;
}

struct Link {
  double numerator, denominator;
};

// first + a1 / (b1 + a2 / (b2 + ...)), by Steed's method.
template <class Links>
__device__ inline double continued_fraction(double first, Links link) {
  const Link start = link(1.0);
  double ratio = 1 / start.denominator;
  double change = start.numerator * ratio;
  double sum = 0;
#pragma unroll 1
  for (double n = 2; fabs(change) > 1e-17 * fabs(first + sum) && n < 1000; ++n) {
    sum += change;
    const Link next = link(n);
    const double part = next.numerator * ratio;
    ratio = 1 / (next.denominator + part);
    change *= -part * ratio;
  }
  return first + sum;
}

// Under this parameter, a lower tail is so near 1 that the upper one needs a formula of its own.
constexpr double thin = 0.25;

// The sum of term(n) / (a + n) from n = 1, where term(0) is 1 and growth(n) is term(n) / term(n - 1).
template <class Growth>
__device__ inline double sum_over_shifts(double a, Growth growth) {
  double sum = 0, term = 1;
#pragma unroll 1
  for (double n = 1; fabs(term) > 1e-17 * fabs(sum); ++n) {
    term *= growth(n);
    sum += term / (a + n);
  }
  return sum;
}

// One tail over x^a exp(-x) / a!. It is the lower one for any negative x.
__device__ inline double scaled_gamma_tail(double x, double a, bool is_upper) {
  if (a - fmin(x, 0.0) >= (x < 0 ? 2 : 1) * bell_shaped) {
    const double side = is_upper ? 1 : -1;
    const double area =
        tail_integral(side * (x - a), fmax(x, 0.0), [&](double s) { return x * exp_excess(side * s); });
    return a * area + (x < 0 && a < 1 ? exp(x) : 0);
  }
  if (x < 0) return exp(x) * (1 + a * sum_over_shifts(a, [&](double n) { return -x / n; }));  // 8.7.1
  if (is_upper)                                                                               // 8.9.2
    return a / continued_fraction(x - a + 1, [&](double n) {
             return Link{n * (a - n), x - a + (2 * n + 1)};
           });
  double sum = 1, term = 1;
#pragma unroll 1
  for (double n = 1; term > 1e-17 * sum; ++n) sum += term *= x / (a + n);
  return sum;
}

__device__ inline double gamma_tail_at_edge(double x, double a, bool is_upper, bool is_scaled) {
  if (isinf(x) && isinf(a)) return not_a_number();
  if (a == 0 || x == infinity<double>()) return is_upper ? 0 : is_scaled ? exp(x) : 1;
  if (x == 0 || isinf(a)) return is_upper ? (is_scaled ? infinity<double>() : 1) : is_scaled ? 1 : 0;
  return x < 0 && is_scaled && a == a ? 0 : x * a * cospi(a) * (is_upper ? 1 : -1);
}

// It is complex where x is negative and a is not whole, but for the scaled lower tail.
OUT_OF_LINE Wide incomplete_gamma(double x, double a, bool is_upper, bool is_scaled) {
  if (a < 0) return not_a_number();
  if (a == 0 || x == 0 || !isfinite(x) || !isfinite(a)) return gamma_tail_at_edge(x, a, is_upper, is_scaled);
  const bool has_upper = x >= (a < bell_shaped ? a + 1 : a);
  const bool is_thin = is_upper && !has_upper && a < thin && x > 0;
  const double tail = is_thin ? 0 : scaled_gamma_tail(x, a, has_upper);
  if (is_scaled && is_upper == has_upper) return tail;
  if (x < 0) {
    const double growth = a * log(-x / a) + a - x;
    if (is_scaled) return grown(half_turns(-a) * tamed_factorial(a), -growth) - tail;
    const Wide lower = grown(half_turns(a) * (tail / tamed_factorial(a)), growth);
    return is_upper ? 1.0 - lower : lower;
  }
  const double scale = peak_share(a, x, x - a) / tamed_factorial(a);
  double value = is_upper == has_upper ? tail * scale : 1 - tail * scale;
  if (is_thin) {  // 8.7.3
    const double sum = sum_over_shifts(a, [&](double n) { return -x / n; });
    value = -expm1(a * log(x) - log_gamma_rise(1, a) + log1p(a * sum));
  }
  return is_scaled ? value / scale : value;
}

// The tail below x, over x^a y^b / (a beta(a, b)). y is 1 - x, and `gap` is a - (a + b) x.
__device__ inline double scaled_beta_tail(double x, double y, double a, double b, double gap) {
  if (fmin(a, b) >= bell_shaped) {
    // The variable is the fall of log(x / y).
    return a * tail_integral(gap, (a + b) * x * y, [&](double s) {
             return (a + b) * log1p(y * exp_excess(x * s) + x * exp_excess(-y * s));
           });
  }
  // The even part of 8.17.22. With `gap`, as DiDonato and Morris use it (ACM TOMS 18, 1992), nothing cancels.
  return 1 / continued_fraction((gap + 1) / (a + 1), [&](double n) {
           const double share = 1 / (a + (2 * n - 1));
           const double spread = n * ((b - n) * x);
           return Link{(n == 1 ? 1 : a + (n - 1)) * share * ((a + b + (n - 1)) * x * share) * spread,
                       n + spread * share + (a + n) / (a + (2 * n + 1)) * (gap + 1 + n * (1 + y))};
         });
}

OUT_OF_LINE double incomplete_beta(double x, double a, double b, bool is_upper) {
  if (!(x >= 0 && x <= 1) || a < 0 || b < 0) return not_a_number();
  if (x == 0 || x == 1) return is_upper ? 1 - x : x;
  const double total = a + b;
  if (total != total || (a == b && (a == 0 || isinf(a)))) return not_a_number();
  if (a == 0 || b == 0 || isinf(a) || isinf(b)) return (a < b) != is_upper;
  if (isinf(total)) return not_a_number();
  const double lost = fmin(a, b) - (total - fmax(a, b));
  double gap = fma(-total, x, a) - lost * x;
  double y = 1 - x;
  if (gap < (fmin(a, b) < bell_shaped ? x - y : 0)) {
    const double old_x = x, old_a = a;
    x = y, y = old_x, a = b, b = old_a, gap = -gap, is_upper = !is_upper;
  }
  if (is_upper && a < thin) {  // 8.17.7
    const double sum = sum_over_shifts(a, [&](double n) { return (n - b) * x / n; });
    return fabs(expm1(a * log(x) + log_gamma_rise(b, a) - log_gamma_rise(1, a) + log1p(a * sum)));
  }
  const double peak = tamed_factorial(total) / tamed_factorial(a) / tamed_factorial(b) * (b / total);
  const auto share = [&](double n, double part, double excess) {
    const bool underflows = total * part < 1e-290;
    return underflows ? exp(n * (log(part) + log(total) - log(n) + 1)) : peak_share(n, total * part, excess);
  };
  const double tail =
      fmin(scaled_beta_tail(x, y, a, b, gap) * peak * share(a, x, -gap) * share(b, y, gap), 1.0);
  return is_upper ? 1 - tail : tail;
}

// E1. As in the hosts, the negative axis belongs to the upper half plane.
template <class Z>
OUT_OF_LINE Z exponential_integral(Z z) {
  if (z != z) return Z(not_a_number());
  const double size = magnitude(z);
  const double distance = size + real(z);
  Z value(0);
  if (isinf(size)) {
    if (real(z) == -size) value = Z(-size);
  } else if (distance <= 2.5 && size < 60) {
    Z term = z;  // 6.6.2
#pragma unroll 1
    for (double n = 1; rough_size(term) > 1e-17 * rough_size(value); ++n) {
      value = value + term * (1 / n);
      term = term * z * (-1 / (n + 1));
    }
    value = value - (0.5772156649015329 + log(z));
  } else {
    Z rest(0);  // the even part of 6.9.1
#pragma unroll 1
    for (double n = size < 60 ? floor(8 + 200 / distance) : 10; n >= 1; --n)
      rest = n * n / (z + (2 * n + 1) - rest);
    value = 1.0 / (z + 1.0 - rest);
    if constexpr (is_complex<Z>) value = value * rotation(-z.im);
    value = grown(value, -real(z));
  }
  if constexpr (is_complex<Z>) {
    if (z.im == 0) value.im = z.re < 0 ? -pi : 0;
  }
  return value;
}

// K or E of the parameter m, by the arithmetic-geometric mean (19.8.5 and 19.8.6).
__device__ inline double complete_elliptic(double m, bool is_second) {
  if (m == 1) return is_second ? 1 : infinity<double>();
  if (m == -infinity<double>()) return is_second ? -m : 0;
  double a = 1, b = sqrt(1 - m), rest = 1 - m / 2, weight = 1, gap;
  do {
    gap = (a - b) / 2;
    rest -= weight * gap * gap;
    weight *= 2;
    const double mean = (a + b) / 2;
    b = sqrt(a * b);
    a = mean;
  } while (fabs(gap) > 1e-9 * a);
  return pi / (2 * a) * (is_second ? rest : 1);
}

}  // namespace special_math
