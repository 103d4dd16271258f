// Functions that the C library lacks: of degrees, of digits, of exponents and of bits.

// Exactly zero at every multiple of 180, and never -0.
template <class T>
__device__ inline T special_sind(T degrees) {
  return sinpi(remainder(degrees, T(360)) / 180) + T(0);
}

template <class T>
__device__ inline T special_cosd(T degrees) {
  return sinpi((90 - fabs(remainder(degrees, T(360)))) / 180);
}

template <class T>
__device__ inline T special_times_pi(T x) {
  return x * T(3.141592653589793);
}

template <class T>
__device__ inline T special_degrees(T radians) {
  using Real = decltype(real(radians));
  return radians * Real(180) / Real(3.141592653589793);
}

// Octave's NA is one NaN among the others.
template <class T>
__device__ inline bool special_is_missing(T x) {
  union {
    uint64 bits;
    T number;
  } pun{0};
  pun.number = x;
  return pun.bits == (sizeof x == 4 ? 0x7FC207A2 : 0x7FF840F440000000);
}

template <class T>
__device__ inline bool special_gamma_is_negative(T x) {
  return x < 0 && floor(x) != x && fmod(floor(x), T(2)) != 0;
}

template <class T>
__device__ inline T special_beta(T a, T b) {
  const T size = exp(lgamma(a) + lgamma(b) - lgamma(a + b));
  const bool differ = special_gamma_is_negative(a) != special_gamma_is_negative(b);
  return differ != special_gamma_is_negative(a + b) ? -size : size;
}

template <class T>
__device__ inline bool special_is_whole(T x) {
  return isfinite(x) && floor(x) == x;
}

// The greatest common divisor. Euclid's steps would never end for Inf or NaN.
template <class T>
__device__ inline T special_divisor(T a, T b) {
  if (!special_is_whole(a) || !special_is_whole(b)) return infinity<T>() * 0;
  while (b != 0) {
    const T rest = fmod(a, b);
    a = b;
    b = rest;
  }
  return fabs(a);
}

template <class T>
__device__ inline uint64 special_unsigned(T x) {
  return x < 0 ? 0 - uint64(x) : uint64(x);
}

template <class T>
__device__ inline uint64 special_whole_divisor(T first, T second) {
  uint64 a = special_unsigned(first);
  uint64 b = special_unsigned(second);
  while (b != 0) {
    const uint64 rest = a % b;
    a = b;
    b = rest;
  }
  return a;
}

// The least common multiple has the product's sign, and saturates.
template <class T>
__device__ inline T special_whole_multiple(T a, T b) {
  if (a == 0 || b == 0) return 0;
  const uint64 factor = special_unsigned(b) / special_whole_divisor(a, b);
  const uint64 size = special_unsigned(a) > ~0ULL / factor ? ~0ULL : special_unsigned(a) * factor;
  if ((a < 0) == (b < 0)) return convert<T>(size);
  return convert<T>(int64(0 - (size < 1ULL << 63 ? size : 1ULL << 63)));
}

// A product is exact for as long as a double can be, and the gamma function is not.
template <class T>
__device__ inline T special_factorial(T n) {
  double product = 1;
  for (int factor = 2; factor <= 171 && factor <= n; ++factor) product *= factor;
  return T(product);
}

template <class T>
__device__ inline T special_gamma(T x) {
  if (floor(x) != x || x == 0) return tgamma(x);
  return x < 0 ? infinity<T>() : special_factorial(x - 1);
}

template <class T>
__device__ inline T special_cube_root(T x) {
  const T root = cbrt(x);
  const T whole = round(root);
  return double(whole) * whole * whole == x ? whole : root;
}

// A step of Newton's method makes the root of a whole power exact.
template <class T>
__device__ inline T special_root(T x, T n) {
  const T root = copysign(pow(fabs(x), 1 / n), x == 0 && fabs(fmod(n, T(2))) != 1 ? T(1) : x);
  const T step = root * (1 - x / pow(root, n)) / n;
  return isfinite(step) && floor(n) == n ? root - step : root;
}

// Powers of ten are exact only when they are whole, so the sign of `decimals` chooses between * and /.
__device__ inline double special_round(double x, double decimals) {
  double scale = 1;
  for (int decimal = 0; decimal < fabs(decimals) && decimal < 309; ++decimal) scale *= 10;
  const double scaled = decimals < 0 ? x / scale : x * scale;
  if (!(fabs(scaled) < 0x1p52)) return x;
  const double whole = round(scaled);
  return whole == 0 ? whole : decimals < 0 ? whole * scale : whole / scale;
}

template <class T>
__device__ inline int special_exponent(T x) {
  int exponent = 0;
  if (isfinite(x)) frexp(x, &exponent);
  return exponent;
}

template <class T, class E>
__device__ inline T special_scaled(T x, E exponent) {
  if constexpr (is_complex<T>) {
    return {special_scaled(x.re, exponent), special_scaled(x.im, exponent)};
  } else {
    return exponent != exponent ? T(exponent) : ldexp(x, int(fmax(fmin(double(exponent), 4096.0), -4096.0)));
  }
}

template <class T>
__device__ inline T special_next_exponent(T x) {
  if (!isfinite(x)) return fabs(x);
  const int exponent = special_exponent(x);
  return T(fabs(x) == ldexp(T(1), exponent - 1) ? exponent - 1 : exponent);
}

template <class T>
constexpr int special_digits = sizeof(T) == 4 ? 24 : 53;

template <class T>
__device__ inline T special_spacing(T x) {
  constexpr int lowest = sizeof(T) == 4 ? -149 : -1074;
  const int exponent = special_exponent(x) - special_digits<T>;
  return isfinite(x) ? ldexp(T(1), x == 0 || exponent < lowest ? lowest : exponent) : x - x;
}

template <class T>
constexpr uint64 special_all_bits = (1ULL << special_digits<T>)-1;

template <class T>
__device__ inline bool special_is_bits(T x) {
  return double(x) >= 0 && double(x) <= 0x1p53 && floor(double(x)) == double(x);
}

// To the left for a positive `count`. A shift to the right keeps the sign.
template <class T, class N>
__device__ inline T special_shifted(T bits, N count) {
  constexpr int width = 8 * sizeof(T);
  if (!(double(count) < width)) return 0;
  if (double(count) <= -width) return bits < 0 ? T(-1) : T(0);
  return count >= 0 ? T(uint64(bits) << int(count)) : T(bits >> -int(count));
}

// Bits count from 1.
template <class N>
__device__ inline uint64 special_bit(N position) {
  return position >= 1 && position <= 64 ? 1ULL << (int(position) - 1) : 0;
}

template <class T>
__device__ inline T special_swapped(T x) {
  union {
    T number;
    unsigned char bytes[sizeof(T)];
  } given{x}, swapped{x};
  for (unsigned position = 0; position < sizeof x; ++position)
    swapped.bytes[position] = given.bytes[sizeof x - 1 - position];
  return swapped.number;
}

// Point `position` of steps + 1, counted from the nearer end so that both ends are exact.
template <class T>
__device__ inline T special_point(T first, T last, int64 position, int64 steps) {
  using Real = decltype(real(first));
  if (position == steps) return last;
  if (position == 0 || first == last) return first;
  if (2 * position == steps) return first == -last ? T(0) : (first + last) / Real(2);
  const T step = (last - first) / Real(steps);
  return 2 * position < steps ? first + Real(position) * step : last - Real(steps - position) * step;
}
