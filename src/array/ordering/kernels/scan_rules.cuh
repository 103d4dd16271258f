// What the running sums, products and extremes keep of a stretch of elements; scan_lines.cuh drives them.
// `then` joins a stretch to the one that follows it. None takes more than 32 bytes.

template <class T>
struct RunningSum {
  using Element = T;
  T total;

  __device__ static RunningSum start() { return {-T(0)}; }
  __device__ static RunningSum of(T element, int64) { return {element}; }
  __device__ RunningSum then(RunningSum later) const { return {T(total + later.total)}; }
  __device__ T value() const { return total; }
  __device__ int64 position() const { return 0; }
};

// Saturating at every step maps a sum so far, s, to s + shift kept between two bounds, and such maps compose.
template <class T, class Wide>
struct SaturatingSum {
  using Element = T;
  Wide shift;
  T low, high;

  __device__ static SaturatingSum start() { return of(0, 0); }
  __device__ static SaturatingSum of(T element, int64) {
    return {element, Limits<T>::lowest, Limits<T>::highest};
  }
  __device__ T after(Wide sum) const {
    return sum + shift < low ? low : sum + shift > high ? high : T(sum + shift);
  }
  __device__ SaturatingSum then(SaturatingSum later) const {
    return {shift + later.shift, later.after(low), later.after(high)};
  }
  __device__ T value() const { return after(0); }
  __device__ int64 position() const { return 0; }
};

template <class T>
using NarrowSum = SaturatingSum<T, int64>;
template <class T>
using WideSum = SaturatingSum<T, __int128>;

// The exponent is kept apart, since a stretch may overflow where no product from the start does.
template <class T>
struct RunningProduct {
  using Element = T;
  T fraction;
  int64 exponent;

  __device__ static T times_two_to(T value, int power) {
    if constexpr (is_complex<T>) {
      return {ldexp(value.re, power), ldexp(value.im, power)};
    } else {
      return ldexp(value, power);
    }
  }
  __device__ static T times(T a, T b) {
    if constexpr (is_complex<T>) {
      // Multiplying by 1 would make NaN of a complex infinity.
      return a == T(1) ? b : b == T(1) ? a : product<true>(a, b);
    } else {
      return a * b;
    }
  }
  __device__ static RunningProduct scaled(T value, int64 power) {
    const auto size = fmax(fabs(real(value)), fabs(imaginary(value)));
    const int excess = size != 0 && isfinite(size) ? ilogb(size) : 0;
    return {times_two_to(value, -excess), power + excess};
  }
  __device__ static RunningProduct start() { return {T(1), 0}; }
  __device__ static RunningProduct of(T element, int64) { return scaled(element, 0); }
  __device__ RunningProduct then(RunningProduct later) const {
    return scaled(times(fraction, later.fraction), exponent + later.exponent);
  }
  __device__ T value() const {
    return times_two_to(fraction, int(exponent < -4096 ? -4096 : exponent > 4096 ? 4096 : exponent));
  }
  __device__ int64 position() const { return 0; }
};

// Not associative, so a line needs a single thread.
template <class T>
struct SaturatingProduct {
  using Element = T;
  T total;

  __device__ static SaturatingProduct start() { return {1}; }
  __device__ static SaturatingProduct of(T element, int64) { return {element}; }
  __device__ SaturatingProduct then(SaturatingProduct later) const {
    return {integer_multiply<T>(total, later.total)};
  }
  __device__ T value() const { return total; }
  __device__ int64 position() const { return 0; }
};

// Keeps the first of equals.
template <class T, bool largest, bool nan_wins>
struct RunningExtreme {
  using Element = T;
  T best;
  int64 at;

  __device__ static bool beats(T a, T b) {
    return a != a || b != b ? (nan_wins ? b == b : a == a) : precedes(largest ? b : a, largest ? a : b);
  }
  __device__ static RunningExtreme start() { return {T(0), -1}; }
  __device__ static RunningExtreme of(T element, int64 position) { return {element, position}; }
  __device__ RunningExtreme then(RunningExtreme later) const {
    const bool replaced = at < 0 || (later.at >= 0 && beats(later.best, best));
    return {replaced ? later.best : best, replaced ? later.at : at};
  }
  __device__ T value() const { return best; }
  __device__ int64 position() const { return at; }
};
