// A random permutation as a pure function of a key and a position, so that it needs no sort and no memory.

__device__ inline uint32 scramble(uint32 bits) {
  bits = (bits ^ bits >> 16) * 0x85EBCA6B;
  bits = (bits ^ bits >> 13) * 0xC2B2AE35;
  return bits ^ bits >> 16;
}

// A Feistel network permutes the numbers below a power of two, and is applied again until it lands below
// `count`. Its halves are added, since exclusive or would give only even permutations; and they have at
// least four bits, since smaller ones mix too slowly.
__device__ inline uint64 permuted(uint64 position, uint64 count, uint64 key) {
  const int bits = 64 - __clzll((count - 1) | 255), low_bits = bits / 2;
  const uint32 low_mask = (1U << low_bits) - 1, high_mask = (1U << (bits - low_bits)) - 1;
  do {
    uint32 low = uint32(position) & low_mask, high = uint32(position >> low_bits);
    uint64 round_key = key;
    for (int round = 0; round < 8; ++round) {
      round_key = (round_key ^ round_key >> 29) * 0xBF58476D1CE4E5B9 + 0x9E3779B97F4A7C15;
      low = (low + scramble(high ^ uint32(round_key))) & low_mask;
      high = (high + scramble(low ^ uint32(round_key >> 32))) & high_mask;
    }
    position = uint64(high) << low_bits | low;
  } while (position >= count);
  return position;
}
