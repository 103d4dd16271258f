// How the values that share a bin combine; fill_bins.cuh drives these. Every rule starts from zero.

struct CountRule {
  using Input = char;
  using Partial = uint32;
  using Total = double;

  __device__ static Partial read(const Input*, int64) { return 1; }
  __device__ static Partial join(Partial a, Partial b) { return a + b; }
  template <class T>
  __device__ static void add(T* total, Partial value) {
    atomicAdd(total, T(value));
  }
};

template <class T>
struct SumRule {
  using Input = T;
  using Partial = double;
  using Total = double;

  __device__ static Partial read(const Input* values, int64 at) { return values[at]; }
  __device__ static Partial join(Partial a, Partial b) { return a + b; }
  __device__ static void add(Total* total, Partial value) { atomicAdd(total, value); }
};

// Works on keys that grow as values win. Zero, which loses to all, is the key of a NaN.
template <class T, bool largest>
struct ExtremeRule {
  using Input = T;
  using Partial = uint64;
  using Total = uint64;
  static constexpr uint64 sign = 1ULL << 63;

  __device__ static Partial read(const Input* values, int64 at) {
    const T value = values[at];
    uint64 key = 0;
    if constexpr (is_float<T>) {
      if (value != value) return 0;
      key = __double_as_longlong(value);
      key = key >= sign ? ~key : key | sign;
    } else {
      key = uint64(value) ^ (T(-1) < T(0) ? sign : 0);
    }
    return largest ? key : ~key;
  }
  __device__ static T value_of(uint64 key) {
    if (!largest) key = ~key;
    if constexpr (is_float<T>) {
      return T(__longlong_as_double(key >= sign ? key ^ sign : ~key));
    } else {
      return T(key ^ (T(-1) < T(0) ? sign : 0));
    }
  }
  __device__ static Partial join(Partial a, Partial b) { return a > b ? a : b; }
  __device__ static void add(Total* total, Partial value) {
    if (value > *static_cast<volatile Total*>(total)) atomicMax(total, value);
  }
};
