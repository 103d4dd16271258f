// Elementary functions of complex values. The inverse ones follow Kahan's formulas in square roots,
// which keep their accuracy near the branch points.

template <class T>
__device__ inline Complex<T> times_i(Complex<T> z) {
  return {-z.im, z.re};
}

template <class T>
__device__ inline Complex<T> over_i(Complex<T> z) {
  return {z.im, -z.re};
}

// A factor of exactly zero wins over one that overflowed.
template <class T>
__device__ inline T scaled(T size, T factor) {
  return factor == 0 ? factor : size * factor;
}

template <class T>
__device__ inline Complex<T> complex_exp(Complex<T> z) {
  T sine, cosine;
  sincos(z.im, &sine, &cosine);
  const T size = exp(z.re);
  return size == 0 ? Complex<T>(0) : Complex<T>(size * cosine, scaled(size, sine));
}

template <class T>
__device__ inline Complex<T> complex_log(Complex<T> z) {
  const T size = magnitude(z);
  const T large = fmax(fabs(z.re), fabs(z.im));
  const T small = fmin(fabs(z.re), fabs(z.im));
  const bool near_one = size > T(0.7) && size < T(1.4);
  return {near_one ? log1p((large - 1) * (large + 1) + small * small) / 2 : log(size), atan2(z.im, z.re)};
}

template <class T>
__device__ inline Complex<T> complex_log1p(Complex<T> z) {
  if (!(magnitude(z) < T(0.5))) return complex_log(z + T(1));
  return {log1p(z.re * (2 + z.re) + z.im * z.im) / 2, atan2(z.im, 1 + z.re)};
}

template <class T>
__device__ inline Complex<T> complex_sqrt(Complex<T> z) {
  if (isinf(z.im)) return {fabs(z.im), z.im};
  if (z.im == 0)
    return z.re < 0 ? Complex<T>(0, copysign(sqrt(-z.re), z.im)) : Complex<T>(sqrt(fabs(z.re)), z.im);
  const T scale = fmax(fabs(z.re), fabs(z.im)) > 1 ? T(0.5) : T(2);
  const Complex<T> w = z * (scale * scale);
  const T root = sqrt((fabs(w.re) + magnitude(w)) / 2) / scale;
  const T other = fabs(z.im) / (2 * root);
  return z.re >= 0 ? Complex<T>(root, copysign(other, z.im)) : Complex<T>(other, copysign(root, z.im));
}

template <class T, class Exponent>
__device__ inline Complex<T> complex_pow(Complex<T> z, Exponent exponent) {
  const T power = real(exponent);
  if (imaginary(exponent) == 0 && power == floor(power) && fabs(power) <= 1024) {
    Complex<T> result(1);
    bool started = false;
    for (int bits = int(fabs(power)); bits > 0; bits /= 2, z = z * z) {
      if (bits % 2 == 0) continue;
      result = started ? result * z : z;
      started = true;
    }
    return power < 0 ? T(1) / result : result;
  }
  if (z == 0 && power > 0) return Complex<T>(0);
  return complex_exp(complex_log(z) * exponent);
}

template <class T>
__device__ inline Complex<T> complex_sinh(Complex<T> z) {
  return {scaled(cos(z.im), sinh(z.re)), scaled(cosh(z.re), sin(z.im))};
}

template <class T>
__device__ inline Complex<T> complex_cosh(Complex<T> z) {
  return {cosh(z.re) * cos(z.im), z.re == 0 ? T(0) : scaled(sinh(z.re), sin(z.im))};
}

template <class T>
__device__ inline Complex<T> complex_tanh(Complex<T> z) {
  if (fabs(z.re) > 20) return {copysign(T(1), z.re), 2 * sin(2 * z.im) * exp(-2 * fabs(z.re))};
  const T denominator = square(sinh(z.re)) + square(cos(z.im));
  return Complex<T>(sinh(z.re) * cosh(z.re), sin(z.im) * cos(z.im)) / denominator;
}

// The language continues asin and acos past 1 from below the real axis.
template <class T>
__device__ inline Complex<T> below_right_cut(Complex<T> z) {
  return {z.re, z.im == 0 && z.re > 1 ? T(-0.0) : z.im};
}

template <class T>
__device__ inline Complex<T> reciprocal(Complex<T> z) {
  return z.im == 0 ? Complex<T>(1 / z.re) : T(1) / z;
}

// The roots of an infinite real argument are 0 in one part and Inf in the other.
template <class T>
__device__ inline T term(T a, T b) {
  return a == 0 || b == 0 ? copysign(T(0), a) * copysign(T(0), b) : a * b;
}

template <class T>
__device__ inline Complex<T> complex_asin(Complex<T> z) {
  const Complex<T> p = complex_sqrt(T(1) - z);
  const Complex<T> q = complex_sqrt(T(1) + z);
  return {atan2(z.re, term(p.re, q.re) - term(p.im, q.im)), asinh(term(p.re, q.im) - term(p.im, q.re))};
}

template <class T>
__device__ inline Complex<T> complex_acos(Complex<T> z) {
  const Complex<T> p = complex_sqrt(T(1) - z);
  const Complex<T> q = complex_sqrt(T(1) + z);
  return {2 * atan2(p.re, q.re), asinh(term(q.re, p.im) - term(q.im, p.re))};
}

template <class T>
__device__ inline Complex<T> complex_acosh(Complex<T> z) {
  const Complex<T> p = complex_sqrt(z - T(1));
  const Complex<T> q = complex_sqrt(z + T(1));
  return {asinh(term(p.re, q.re) + term(p.im, q.im)), 2 * atan2(p.im, q.re)};
}

template <class T>
__device__ inline Complex<T> complex_atanh(Complex<T> z) {
  return (complex_log1p(z) - complex_log1p(-z)) / T(2);
}
