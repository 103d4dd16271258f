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

// Powers of ten are exact only when they are whole, so the sign of `places` chooses between * and /.
__device__ inline double special_round(double x, double places) {
  double scale = 1;
  for (int place = 0; place < fabs(places) && place < 309; ++place) scale *= 10;
  const double scaled = places < 0 ? x / scale : x * scale;
  if (!(fabs(scaled) < 0x1p52)) return x;
  const double whole = round(scaled);
  return whole == 0 ? whole : places < 0 ? whole * scale : whole / scale;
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

// Point `place` of steps + 1, counted from the nearer end so that both ends are exact.
template <class T>
__device__ inline T special_point(T first, T last, int64 place, int64 steps) {
  using Real = decltype(real(first));
  if (place == steps) return last;
  if (place == 0 || first == last) return first;
  if (2 * place == steps) return first == -last ? T(0) : (first + last) / Real(2);
  const T step = (last - first) / Real(steps);
  return 2 * place < steps ? first + Real(place) * step : last - Real(steps - place) * step;
}
