// The reducers behind sum, prod, min, max, any and all; codegen/kernels/reduce.cuh runs them.

template <class T>
__device__ inline T finite_or_zero(T value) {
  if constexpr (is_complex<T>) {
    return {finite_or_zero(value.re), finite_or_zero(value.im)};
  } else {
    return isfinite(value) ? value : T(0);
  }
}

// Compensated, so the error does not grow with the number of elements that one thread adds.
template <class T>
struct Sum {
  T total, excess;

  __device__ static Sum start() { return {T(0), T(0)}; }
  __device__ void add(T element, Index) {
    const T corrected = element - excess;
    const T next = total + corrected;
    excess = finite_or_zero((next - total) - corrected);
    total = next;
  }
  __device__ void merge(const Sum& other) {
    excess = excess + other.excess;
    add(other.total, 0);
  }
  __device__ T value() const { return total; }
  __device__ int64 position() const { return 0; }
};

// Only the sums of short runs are compensated, which costs far less and is nearly as accurate.
template <class T>
struct Run<Sum<T>> {
  T partial = T(0);

  __device__ void add(Sum<T>&, T element, Index) { partial = partial + element; }
  __device__ void end(Sum<T>& total) {
    total.add(partial, 0);
    partial = T(0);
  }
};

// In order, as the host adds. Over a few terms that is as accurate as any other order.
template <class T>
struct ShortSum {
  T total;

  __device__ static ShortSum start() { return {T(0)}; }
  __device__ void add(T element, Index) { total = total + element; }
  __device__ T value() const { return total; }
};

// Saturates once, at the end, so that the order of the additions cannot matter.
template <class T>
struct IntegerSum {
  __int128 total;

  __device__ static IntegerSum start() { return {0}; }
  __device__ void add(T element, Index) { total += element; }
  __device__ void merge(const IntegerSum& other) { total += other.total; }
  __device__ T value() const {
    return total > Limits<T>::highest  ? Limits<T>::highest
           : total < Limits<T>::lowest ? Limits<T>::lowest
                                       : T(total);
  }
  __device__ int64 position() const { return 0; }
};

// Never multiplies by the starting 1, which would make NaN of a complex infinity.
template <class T>
struct Product {
  T total;
  bool started;

  __device__ static Product start() { return {T(1), false}; }
  __device__ void add(T element, Index) {
    if constexpr (is_complex<T>) {
      total = started ? product<true>(total, element) : element;
    } else {
      total = started ? total * element : element;
    }
    started = true;
  }
  __device__ void merge(const Product& other) {
    if (other.started) add(other.total, 0);
  }
  __device__ T value() const { return total; }
  __device__ int64 position() const { return 0; }
};

// Keeps the first of equals.
template <class T, bool largest, bool nan_wins>
struct Extreme {
  T best;
  Index at;

  __device__ static bool beats(T a, T b) {
    if constexpr (is_complex<T>) {
      if (a != a || b != b) return nan_wins ? b == b : a == a;
      return largest ? precedes(b, a) : precedes(a, b);
    } else {
      // With no branch, a thread's loads are all in flight together.
      return !(largest ? a <= b : a >= b) & (nan_wins ? b == b : a == a);
    }
  }
  __device__ void take_if(bool is_better, T element, Index position) {
    best = is_better ? element : best;
    at = is_better ? position : at;
  }
  __device__ static Extreme start() { return {T(0), -1}; }
  __device__ void add(T element, Index position) {
    take_if((at < 0) | beats(element, best) | ((position < at) & !beats(best, element)), element, position);
  }
  __device__ void merge(const Extreme& other) {
    if (other.at >= 0) add(other.best, other.at);
  }
  __device__ T value() const { return best; }
  __device__ int64 position() const { return at; }
};

template <class T, bool largest, bool nan_wins>
struct Run<Extreme<T, largest, nan_wins>> {
  using Total = Extreme<T, largest, nan_wins>;

  __device__ void add(Total& total, T element, Index position) {
    total.take_if((total.at < 0) | Total::beats(element, total.best), element, position);
  }
  __device__ void end(Total&) {}
};

template <class T>
using Largest = Extreme<T, true, false>;
template <class T>
using Smallest = Extreme<T, false, false>;
template <class T>
using LargestOrNan = Extreme<T, true, true>;
template <class T>
using SmallestOrNan = Extreme<T, false, true>;

// NaN counts neither as true for any nor as false for all.
template <class T, bool all>
struct Quantifier {
  bool found;

  __device__ static Quantifier start() { return {false}; }
  __device__ void add(T element, Index) { found |= all ? element == 0 : element != 0 && element == element; }
  __device__ void merge(const Quantifier& other) { found |= other.found; }
  __device__ bool value() const { return found != all; }
  __device__ int64 position() const { return 0; }
};

template <class T>
using Any = Quantifier<T, false>;
template <class T>
using All = Quantifier<T, true>;
