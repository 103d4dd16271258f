// Stable sorts of many lines that are too short for a radix sort, in the order that one would give.
// `payload` and `moved` are both null, or neither.

// NaNs of one sign are equal.
template <class Key>
__device__ inline auto ordered_bits(Key key) {
  if constexpr (is_float<Key>) {
    const auto bits = [](Key value) {
      if constexpr (sizeof(Key) == 4) {
        return __float_as_uint(value);
      } else {
        return uint64(__double_as_longlong(value));
      }
    }(key == 0 ? Key(0) : key);
    constexpr auto sign = decltype(bits)(1) << (8 * sizeof(Key) - 1);
    const auto size = key != key ? bits | ~sign : bits;
    return bits >= sign ? ~size : size | sign;
  } else {
    return key;
  }
}

template <class T>
__device__ inline void swap_if(bool swaps, T& one, T& other) {
  const T kept = one;
  one = swaps ? other : one;
  other = swaps ? kept : other;
}

// A thread sorts a line by exchanging neighbours. Each pass is unrolled, so that the line stays in registers.
template <class Key, int slots>
__device__ void sort_in_thread(const Key* __restrict__ keys, const uint32* payload, int64 inner, int length,
                               int64 lines, Key* sorted, uint32* moved) {
  for (int64 line : each_of(lines)) {
    const int64 start = line + line / inner * inner * (length - 1);
    decltype(ordered_bits(Key())) bits[slots];
    int origins[slots];
#pragma unroll
    for (int slot = 0; slot < slots; ++slot) {
      bits[slot] = slot < length ? ordered_bits(keys[start + slot * inner]) : 0;
      origins[slot] = slot;
    }
#pragma unroll 1
    for (int unsorted = length; unsorted > 1; --unsorted) {
#pragma unroll
      for (int slot = 1; slot < slots; ++slot) {
        if (slot >= unsorted) break;
        const bool swaps = bits[slot] < bits[slot - 1];
        swap_if(swaps, bits[slot], bits[slot - 1]);
        swap_if(swaps, origins[slot], origins[slot - 1]);
      }
    }
#pragma unroll
    for (int slot = 0; slot < slots; ++slot) {
      if (slot >= length) break;
      const int64 source = start + origins[slot] * inner;
      sorted[start + slot * inner] = keys[source];
      if (payload != nullptr) moved[start + slot * inner] = payload[source];
    }
  }
}

// A bitonic network over contiguous lines, each padded to 2^levels slots. Ties go by slot.
template <class Key, int slots>
__device__ void sort_in_block(const Key* __restrict__ keys, const uint32* payload, int length, int64 lines,
                              int levels, Key* sorted, uint32* moved) {
  using Bits = decltype(ordered_bits(Key()));
  __shared__ Bits bits[slots];
  __shared__ uint16 origins[slots];
  const int64 first_line = int64(blockIdx.x) * (slots >> levels);
  const auto element_in = [&](int slot) {
    const int64 line = first_line + (slot >> levels);
    const int position = slot & ((1 << levels) - 1);
    return line < lines && position < length ? line * length + position : -1;
  };
  for (int slot = threadIdx.x; slot < slots; slot += blockDim.x) {
    const int64 element = element_in(slot);
    bits[slot] = element < 0 ? Bits(~0ULL) : ordered_bits(keys[element]);
    origins[slot] = slot;
  }
  __syncthreads();
  for (int run = 2; run <= 1 << levels; run *= 2) {
    for (int gap = run / 2; gap > 0; gap /= 2) {
      for (int pair = threadIdx.x; pair < slots / 2; pair += blockDim.x) {
        // The first step of a merge compares mirror images, so that every run ascends.
        const int low = 2 * pair - (pair & (gap - 1));
        const int high = low ^ (2 * gap == run ? run - 1 : gap);
        const Bits low_bits = bits[low], high_bits = bits[high];
        const uint16 low_origin = origins[low], high_origin = origins[high];
        if (low_bits < high_bits || (low_bits == high_bits && low_origin < high_origin)) continue;
        bits[low] = high_bits;
        bits[high] = low_bits;
        origins[low] = high_origin;
        origins[high] = low_origin;
      }
      __syncthreads();
    }
  }
  for (int slot = threadIdx.x; slot < slots; slot += blockDim.x) {
    const int64 element = element_in(slot);
    if (element < 0) continue;
    const int64 source = element + origins[slot] - slot;
    sorted[element] = keys[source];
    if (payload != nullptr) moved[element] = payload[source];
  }
}
