// Counter-based random numbers: draw number n of a seed is a pure function of the two.
// The generator is Threefry4x64-20 (Salmon et al., 2011) with a zero key; a block gives four draws.

struct RandomBlock {
  uint64 word[4];

  __device__ uint64 at(uint64 draw) const {
    return draw % 4 == 0 ? word[0] : draw % 4 == 1 ? word[1] : draw % 4 == 2 ? word[2] : word[3];
  }
};

__device__ inline void mix(uint64& sum, uint64& turned, int bits) {
  sum += turned;
  turned = (turned << bits | turned >> (64 - bits)) ^ sum;
}

__device__ inline RandomBlock random_block(uint64 draw, uint32 seed) {
  constexpr int turns[8][2] = {{14, 16}, {52, 57}, {23, 40}, {5, 37}, {25, 33}, {46, 12}, {58, 22}, {32, 32}};
  constexpr uint64 key_parity = 0x1BD11BDAA9FC1A22;
  RandomBlock block;
  uint64* x = block.word;
#pragma unroll
  for (uint32 word = 0; word < 4; ++word) x[word] = uint64(seed + 2 * word + 1) << 32 | (seed + 2 * word);
  x[0] += draw / 4;
#pragma unroll
  for (int round = 0; round < 20; ++round) {
    mix(x[0], x[round % 2 == 0 ? 1 : 3], turns[round % 8][0]);
    mix(x[2], x[round % 2 == 0 ? 3 : 1], turns[round % 8][1]);
    if (round % 4 != 3) continue;
    const int injection = round / 4 + 1;
    if (injection < 5) x[4 - injection] += key_parity;
    x[3] += injection;
  }
  return block;
}

// Keeps the last block, since a thread's neighbouring draws mostly fall in the same one.
struct Memo {
  uint64 number = ~0ULL;
  RandomBlock last = {};

  __device__ const RandomBlock& block(uint64 draw, uint32 seed) {
    if (draw / 4 != number) last = random_block(draw, seed);
    number = draw / 4;
    return last;
  }
};

// Strictly between 0 and 1.
template <class R>
__device__ inline R unit_interval(uint64 bits) {
  return sizeof(R) == 4 ? R((float(bits >> 41) + 0.5F) * 0x1p-23F) : R((double(bits >> 12) + 0.5) * 0x1p-52);
}

template <class R, class Kept = Memo>
__device__ inline R random_uniform(uint64 draw, uint32 seed, Kept&& memo = {}) {
  return unit_interval<R>(memo.block(draw, seed).at(draw));
}

// Philox2x32-10, from the same paper, takes a tenth of Threefry's work for one draw.
constexpr uint32 philox_multiplier = 0xD256D193U;

// `product` is the first round's: the multiplier times the draw's lower half.
__device__ inline uint64 philox_from(uint64 product, uint32 upper_half, uint32 seed) {
  uint32 left = 0;
  uint32 right = upper_half;
#pragma unroll
  for (uint32 round = 0; round < 10; ++round) {
    left = uint32(product >> 32) ^ (seed + round * 0x9E3779B9U) ^ right;
    right = uint32(product);
    product = uint64(left) * philox_multiplier;
  }
  return uint64(right) << 32 | left;
}

__device__ inline uint64 philox(uint64 draw, uint32 seed) {
  return philox_from(uint64(uint32(draw)) * philox_multiplier, uint32(draw >> 32), seed);
}

// A normal single takes its sign from the lowest of 64 bits. With all of them as a fraction u, its size is
// sqrt(2) * erfcinv(u). Where u is under 2^-14 it is in the tail.
__device__ inline bool is_in_tail(uint32 upper_bits) { return upper_bits < 1U << 18; }

__device__ inline float with_sign(float size, uint64 bits) {
  return __uint_as_float(__float_as_uint(size) + (uint32(bits) << 31));
}

// Without the library's care for subnormal numbers.
__device__ inline float rough_log2(float x) {
#ifdef __CUDACC_RTC__
  asm("lg2.approx.ftz.f32 %0, %0;" : "+f"(x));
  return x;
#else
  return log2f(x);
#endif
}

// The size over 1 - u, as a polynomial in log2(8 u (2 - u)). It is the minimax fit, with a relative error of
// 3e-8.
__device__ inline float normal_in_bulk(uint64 bits) {
  constexpr float terms[] = {7.7418296e-13F,  3.6410354e-11F,  6.381687e-10F,   3.5260588e-09F,
                             -4.0891294e-08F, -7.2722605e-07F, -1.1734554e-06F, 7.1303184e-05F,
                             0.00076432235F,  -0.0016056845F,  -0.24449956F,    1.9757184F};
  const float scaled = float(bits);
  const float t = rough_log2(scaled * fmaf(scaled, -0x1p-125F, 0x1p-60F));
  float sum = terms[0];
#pragma unroll
  for (int k = 1; k < 12; ++k) sum = fmaf(sum, t, terms[k]);
  return with_sign(sum * fmaf(scaled, -0x1p-64F, 1), bits);
}

__device__ inline float normal_from(uint64 bits) {
  if (!is_in_tail(bits >> 32)) return normal_in_bulk(bits);
  return with_sign(erfcinv(float(bits | 1) * 0x1p-64F) * 1.41421356F, bits);
}

// Singles invert the distribution, from a sign and 63 bits, so their tails reach as far as a double's.
// Doubles use Box-Muller: an even draw and the next share a radius and an angle.
template <class R, class Kept = Memo>
__device__ inline R random_normal(uint64 draw, uint32 seed, Kept&& memo = {}) {
  if constexpr (sizeof(R) == 4) return normal_from(philox(draw, seed));
  const RandomBlock& block = memo.block(draw, seed);
  const R radius = sqrt(-2 * log((R(block.at(draw & ~1ULL)) + R(0.5)) * R(0x1p-64)));
  const R half_turns = 2 * unit_interval<R>(block.at(draw | 1));
  return radius * (draw % 2 == 0 ? cospi(half_turns) : sinpi(half_turns));
}
