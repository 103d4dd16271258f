// The arithmetic of medians and quantiles.

// Never overflows. Integers round half away from zero, but with `negatives_up` two negative ones round up.
template <class T>
__device__ inline T midpoint(T a, T b, bool negatives_up = false) {
  if constexpr (is_complex<T>) {
    return {midpoint(a.re, b.re), midpoint(a.im, b.im)};
  } else if constexpr (is_float<T>) {
    return isinf(a + b) ? a / 2 + b / 2 : (a + b) / 2;
  } else {
    const __int128 sum = __int128(a) + b;
    return T((sum + (sum > 0 || (negatives_up && a < T(0) && b < T(0)))) >> 1);
  }
}

// The one-based rank of a quantile among `count` values, by the methods of Hyndman and Fan (1996).
__device__ inline double quantile_rank(double p, double count, int64 method) {
  const double share = p * count;
  const double rank = method == 1   ? ceil(share)
                      : method == 2 ? (ceil(share) + floor(share + 1)) / 2
                      : method == 3 ? rint(share)
                      : method == 4 ? share
                      : method == 5 ? share + 0.5
                      : method == 6 ? p * (count + 1)
                      : method == 7 ? p * (count - 1) + 1
                      : method == 8 ? p * (count + 1.0 / 3) + 1.0 / 3
                                    : p * (count + 0.25) + 0.375;
  return fmax(fmin(rank, count), 1.0);
}

template <class T>
__device__ inline T between(T low, T high, double rank) {
  using Real = decltype(real(low));
  const double part = rank - floor(rank);
  return low == high ? low : Real(1 - part) * low + Real(part) * high;
}
