// The reducers and element-wise pieces of norms, determinants and correlations.

template <class T>
using RealOf = decltype(real(T()));

template <class T>
__device__ inline T conjugated(T value) {
  if constexpr (is_complex<T>) value.im = -value.im;
  return value;
}

template <class T>
__device__ inline RealOf<T> squared_magnitude(T value) {
  if constexpr (is_complex<T>) {
    return value.re * value.re + value.im * value.im;
  } else {
    return value * value;
  }
}

template <class T>
__device__ inline T times_power_of_two(T value, int exponent) {
  if constexpr (is_complex<T>) {
    return {ldexp(value.re, exponent), ldexp(value.im, exponent)};
  } else {
    return ldexp(value, exponent);
  }
}

template <class T>
__device__ inline T whole_power(T base, double exponent) {
  T power(1);
  for (int64 bits = exponent; bits > 0; bits /= 2, base = base * base) {
    if (bits % 2 == 1) power = power * base;
  }
  return power;
}

template <class T>
struct LargestMagnitude {
  RealOf<T> largest;

  __device__ static LargestMagnitude start() { return {0}; }
  __device__ void add(T element, int64) { merge({magnitude(element)}); }
  __device__ void merge(const LargestMagnitude& other) {
    if (other.largest > largest || other.largest != other.largest) largest = other.largest;
  }
  __device__ RealOf<T> value() const { return largest; }
  __device__ int64 position() const { return 0; }
};

// Blue's method: in one pass, squares that would overflow or underflow are scaled and summed apart.
template <class T>
struct EuclideanNorm {
  using Real = RealOf<T>;
  static constexpr bool is_narrow = sizeof(Real) == 4;
  static constexpr Real tiny = is_narrow ? 0x1p-50 : 0x1p-480;
  static constexpr Real huge = is_narrow ? 0x1p40 : 0x1p480;
  static constexpr Real magnifier = is_narrow ? 0x1p90 : 0x1p600;

  Real small, middle, excess, large;

  __device__ static EuclideanNorm start() { return {0, 0, 0, 0}; }
  __device__ void add_middle(Real term) {
    const Real corrected = term - excess;
    const Real next = middle + corrected;
    excess = (next - middle) - corrected;
    middle = next;
  }
  __device__ void add_part(Real part) {
    if (fabs(part) > huge) {
      large += square(part * (1 / magnifier));
    } else if (fabs(part) < tiny) {
      small += square(part * magnifier);
    } else {
      add_middle(part * part);
    }
  }
  __device__ void add(T element, int64) {
    add_part(real(element));
    if constexpr (is_complex<T>) add_part(element.im);
  }
  __device__ void merge(const EuclideanNorm& other) {
    small += other.small;
    large += other.large;
    excess += other.excess;
    add_middle(other.middle);
  }
  __device__ Real value() const {
    if (middle != middle || (small == 0 && large == 0)) return sqrt(middle);
    return hypot(sqrt(middle), large > 0 ? sqrt(large) * magnifier : sqrt(small) / magnifier);
  }
  __device__ int64 position() const { return 0; }
};

// A product that overflows only if its value does.
template <class T>
struct ScaledProduct {
  T fraction;
  int exponent;

  __device__ static ScaledProduct start() { return {T(1), 0}; }
  __device__ void normalise() {
    const RealOf<T> size = fmax(fabs(real(fraction)), fabs(imaginary(fraction)));
    const int shift = size > 0 && isfinite(size) ? ilogb(size) : 0;
    fraction = times_power_of_two(fraction, -shift);
    exponent += shift;
  }
  __device__ void add(T element, int64) {
    ScaledProduct factor{element, 0};
    factor.normalise();
    merge(factor);
  }
  __device__ void merge(const ScaledProduct& other) {
    fraction = fraction * other.fraction;
    exponent += other.exponent;
    normalise();
  }
  __device__ T value() const { return fraction == 0 ? T(0) : times_power_of_two(fraction, exponent); }
  __device__ int64 position() const { return 0; }
};

// The regularised incomplete beta function by its continued fraction, which converges quickly for x
// below the mean. `rest` is 1 - x.
__device__ inline double beta_below_mean(double x, double rest, double a, double b) {
  double numerator = 1;
  double denominator = 1 / (1 - (a + b) * x / (a + 1));
  double fraction = denominator;
  for (int step = 2; step < 20000; ++step) {
    const double m = step / 2;
    const double term =
        (step % 2 == 0 ? m * (b - m) : -(a + m) * (a + b + m)) * x / ((a + step - 1) * (a + step));
    denominator = 1 / (1 + term * denominator);
    numerator = 1 + term / numerator;
    fraction *= numerator * denominator;
    if (step % 2 == 1 && !(fabs(numerator * denominator - 1) > 1e-15)) break;
  }
  return exp(lgamma(a + b) - lgamma(a) - lgamma(b) + a * log(x) + b * log(rest)) * fraction / a;
}

// How likely a correlation this strong is among `count` independent pairs.
__device__ inline double chance_of_correlation(double r, double count) {
  const double a = (count - 2) / 2;
  if (!(a > 0) || r != r) return nan("");
  const double x = (1 - r) * (1 + r);
  return x < (a + 1) / (a + 2.5) ? beta_below_mean(x, r * r, a, 0.5) : 1 - beta_below_mean(r * r, x, 0.5, a);
}
