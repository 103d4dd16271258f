// Integer arithmetic that rounds and saturates. One operand may be a double. Up to 32 bits a double
// holds every step; 64-bit operands are exact too, by way of 128-bit magnitudes.

using int128 = __int128;
using uint128 = unsigned __int128;

// The number (negative ? -1 : 1) * digits * 2^exponent.
struct Exact {
  bool negative;
  uint128 digits;
  int exponent;
};

template <class T>
__device__ inline Exact exact(T value) {
  if constexpr (is_float<T>) {
    int exponent = 0;
    const double fraction = frexp(fabs(value), &exponent);
    return {value < 0, uint64(fraction * 0x1p53), exponent - 53};
  } else {
    return {value < 0, value < 0 ? 0 - uint64(value) : uint64(value), 0};
  }
}

template <class R>
__device__ inline R rounded(Exact value) {
  const uint128 limit = value.negative ? 0 - uint64(Limits<R>::lowest) : uint64(Limits<R>::highest);
  uint128 size = value.digits;
  if (value.exponent > 0 && size != 0) {
    size = value.exponent >= 64 || size > limit ? limit : size << value.exponent;
  } else if (value.exponent < 0) {
    size = value.exponent < -127 ? 0 : ((size >> (-value.exponent - 1)) + 1) >> 1;
  }
  if (size > limit) size = limit;
  return R(value.negative ? 0 - uint64(size) : uint64(size));
}

// In units of 2^-60. Smaller parts cannot change a rounded sum, and larger sizes saturate anyway.
template <class T>
__device__ inline int128 fixed_point(T value) {
  if constexpr (is_float<T>) {
    const Exact parts = exact(fmax(fmin(value, 0x1p65), -0x1p65));
    const int shift = parts.exponent + 60;
    const int128 size = shift >= 0 ? parts.digits << shift : shift > -64 ? parts.digits >> -shift : 0;
    return parts.negative ? -size : size;
  } else {
    return int128(value) * (int128(1) << 60);
  }
}

template <class R>
__device__ inline R from_fixed_point(int128 value) {
  return rounded<R>({value < 0, uint128(value < 0 ? -value : value), -60});
}

template <class R, class T>
__device__ inline T addend(T value) {
  if constexpr (sizeof(R) == 8 && is_float<T>) {
    return value == value ? round(value) : T(0);
  } else {
    return value;
  }
}

template <class R, class A, class B>
__device__ inline R integer_add(A a, B b) {
  if constexpr (sizeof(R) == 8) {
    return a != a || b != b ? R(0) : from_fixed_point<R>(fixed_point(a) + fixed_point(b));
  } else if constexpr (is_same<A, B>) {
    return convert<R>(int64(a) + int64(b));
  } else {
    return convert<R>(double(a) + double(b));
  }
}

template <class R, class A, class B>
__device__ inline R integer_subtract(A a, B b) {
  if constexpr (sizeof(R) == 8) {
    return a != a || b != b ? R(0) : from_fixed_point<R>(fixed_point(a) - fixed_point(b));
  } else if constexpr (is_same<A, B>) {
    return convert<R>(int64(a) - int64(b));
  } else {
    return convert<R>(double(a) - double(b));
  }
}

template <class R, class A, class B>
__device__ inline R integer_multiply(A a, B b) {
  if constexpr (sizeof(R) < 4 && is_same<A, B>) {
    return convert<R>(int64(a) * int64(b));
  } else {
    const double estimate = double(a) * double(b);
    if (sizeof(R) < 8 || !(fabs(estimate) < 0x1p65)) return convert<R>(estimate);
    const Exact x = exact(a);
    const Exact y = exact(b);
    return rounded<R>({x.negative != y.negative, x.digits * y.digits, x.exponent + y.exponent});
  }
}

template <class R, class A, class B>
__device__ inline R integer_divide(A a, B b) {
  const double estimate = double(a) / double(b);
  if (sizeof(R) < 8 || !(fabs(estimate) < 0x1p65 && fabs(estimate) > 0.25)) return convert<R>(estimate);
  // The estimate's bounds keep both shifts within 128 bits.
  const Exact x = exact(a);
  const Exact y = exact(b);
  const int shift = x.exponent - y.exponent;
  const uint128 dividend = shift > 0 ? x.digits << shift : x.digits;
  const uint128 divisor = shift < 0 ? y.digits << -shift : y.digits;
  const uint128 quotient = dividend / divisor;
  const uint128 remainder = dividend - quotient * divisor;
  return rounded<R>({x.negative != y.negative, quotient + (remainder >= divisor - remainder), 0});
}

template <class R, class A, class B>
__device__ inline R integer_power(A a, B b) {
  // Past the 64th power, only the exponent's parity still matters.
  const bool is_odd = is_float<B> ? fmod(double(b), 2.0) != 0 : uint64(convert<R>(b)) % 2 != 0;
  const bool is_whole = double(b) == floor(double(b)) && isfinite(double(b));
  if (is_float<A> && !(sizeof(R) == 8 && double(a) == double(convert<R>(a)) && b >= 0)) {
    return convert<R>(copysign(real_power(fabs(double(a)), double(b)), is_odd ? double(a) : 1.0));
  }
  if (is_float<B> && !(is_whole && b >= 0)) return convert<R>(pow(double(a), double(b)));
  R base = convert<R>(a);
  if (b < 0) return fabs(double(base)) != 1 ? R(0) : is_odd ? base : R(1);
  R result = 1;
  for (int bits = b > 64 ? 64 + is_odd : int(b); bits > 0; bits /= 2) {
    if (bits % 2 != 0) result = integer_multiply<R>(result, base);
    base = integer_multiply<R>(base, base);
  }
  return result;
}

template <class T>
__device__ inline T integer_rem(T a, T b) {
  return b == 0 || (Limits<T>::is_signed && b == T(-1)) ? T(0) : T(a % b);
}

template <class T>
__device__ inline T integer_mod(T a, T b) {
  if (b == 0) return a;
  const T remainder = integer_rem(a, b);
  return remainder != 0 && (remainder < 0) != (b < 0) ? T(remainder + b) : remainder;
}

// Rounds down, towards zero or up, for a `direction` of -1, 0 or 1.
template <class R, int direction, class A, class B>
__device__ inline R integer_quotient(A a, B b) {
  const R dividend = convert<R>(a);
  const R divisor = convert<R>(b);
  if (sizeof(R) < 8 || double(dividend) != double(a) || double(divisor) != double(b) || divisor == 0) {
    const double quotient = double(a) / double(b);
    return convert<R>(direction < 0 ? floor(quotient) : direction > 0 ? ceil(quotient) : trunc(quotient));
  }
  if (Limits<R>::is_signed && divisor == R(-1)) return integer_subtract<R>(R(0), dividend);
  const int side = dividend % divisor == 0 ? 0 : (dividend < 0) != (divisor < 0) ? -1 : 1;
  return R(dividend / divisor + (side == direction ? side : 0));
}

// Negative, zero, positive or NaN, as a - b would be if nothing were rounded.
template <class A, class B>
__device__ inline auto order(A a, B b) {
  if constexpr (is_same<A, B>) {
    return (a > b) - (a < b);
  } else if constexpr ((is_float<A> || sizeof(A) < 8) && (is_float<B> || sizeof(B) < 8)) {
    return double(a) - double(b);
  } else {
    const double estimate = double(a) - double(b);
    return estimate != 0 ? estimate : double(order(fixed_point(a), fixed_point(b)));
  }
}
