// Maps values to keys that a radix sort puts in the language's order, ascending, and back again.

// By its bits, since arithmetic may turn NA into another NaN.
template <class T>
__device__ inline T with_sign(T value, bool negative) {
  if constexpr (is_same<T, float>) {
    return __uint_as_float((__float_as_uint(value) & ~0U >> 1) | uint32(negative) << 31);
  } else {
    return __longlong_as_double((__double_as_longlong(value) & ~0ULL >> 1) | uint64(negative) << 63);
  }
}

// A NaN's sign says at which end it goes. A radix sort keeps the order of NaNs only if they are made alike.
template <bool nans_alike, class Key, class T>
__device__ inline Key sort_key(T value, bool descending, bool nan_first) {
  if constexpr (is_float<T>) {
    if (value == value) return descending ? -value : value;
    if constexpr (!nans_alike) return with_sign(value, nan_first);
    if constexpr (is_same<T, float>) return __uint_as_float(nan_first ? 0xFFC00000 : 0x7FC00000);
    return __longlong_as_double(nan_first ? 0xFFF8ULL << 48 : 0x7FF8ULL << 48);
  } else {
    return descending ? uint64(Limits<T>::highest) - uint64(value)
                      : uint64(value) - uint64(Limits<T>::lowest);
  }
}

template <class T, class Key>
__device__ inline T value_of_key(Key key, bool descending) {
  if constexpr (is_float<T>) {
    return key != key ? with_sign(key, false) : descending ? -key : key;
  } else {
    return T(descending ? uint64(Limits<T>::highest) - key : uint64(Limits<T>::lowest) + key);
  }
}
