// Numbers of two or three times a double's precision, each the sum of ever smaller doubles.

template <int terms>
struct Wide {
  double term[terms];

  // The rounding error of each sum passes to the next term. An Inf has none.
  __device__ __forceinline__ void add(double value, int first = 0) {
#pragma unroll
    for (int k = 0; k < terms; ++k) {
      if (k < first) continue;
      const double sum = term[k] + value;
      const double part = sum - term[k];
      value = (term[k] - (sum - part)) + (value - part);
      term[k] = sum;
    }
  }

  // Cancellation leaves terms that overlap.
  __device__ __forceinline__ Wide tidied() const {
    if (term[1] != term[1]) return {{term[0]}};
    Wide sum{{term[terms - 1]}};
#pragma unroll
    for (int k = terms - 2; k >= 0; --k) sum.add(term[k]);
    return sum;
  }

  __device__ Wide operator-() const {
    Wide negated;
    for (int k = 0; k < terms; ++k) negated.term[k] = -term[k];
    return negated;
  }
};

template <int terms>
struct WideComplex {
  Wide<terms> re, im;
};

template <int factor_terms, int terms>
__device__ __forceinline__ Wide<terms> multiply_add(Wide<factor_terms> a, Wide<terms> b, Wide<terms> sum) {
#pragma unroll
  for (int i = 0; i < factor_terms; ++i) {
#pragma unroll
    for (int j = 0; i + j < terms; ++j) {
      const double product = a.term[i] * b.term[j];
      sum.add(product, i + j);
      sum.add(fma(a.term[i], b.term[j], -product), i + j + 1);
    }
  }
  return sum.tidied();
}

template <int factor_terms, int terms>
__device__ __forceinline__ WideComplex<terms> multiply_add(WideComplex<factor_terms> a, WideComplex<terms> b,
                                                           WideComplex<terms> sum) {
  sum.re = multiply_add(a.re, b.re, sum.re);
  // Real values stay real, which 0 * Inf would not let them.
  if (a.im.term[0] == 0 && b.im.term[0] == 0) return sum;
  return {multiply_add(-a.im, b.im, sum.re), multiply_add(a.im, b.re, multiply_add(a.re, b.im, sum.im))};
}

// Gives any number another count of terms.
template <int terms, int given>
__device__ inline Wide<terms> widened(Wide<given> value) {
  Wide<terms> result{};
  for (int k = 0; k < terms && k < given; ++k) result.term[k] = value.term[k];
  return result;
}

template <int terms, int given>
__device__ inline WideComplex<terms> widened(WideComplex<given> value) {
  return {widened<terms>(value.re), widened<terms>(value.im)};
}

template <int terms>
__device__ inline Wide<terms> widened(double value) {
  return {{value}};
}

template <int terms, class T>
__device__ inline WideComplex<terms> widened(Complex<T> value) {
  return {{{value.re}}, {{value.im}}};
}

template <int terms>
__device__ inline double narrowed(Wide<terms> value) {
  return value.term[0];
}

template <int terms>
__device__ inline Complex<double> narrowed(WideComplex<terms> value) {
  return {value.re.term[0], value.im.term[0]};
}

template <class T, int terms>
using WideOf = decltype(widened<terms>(T()));
