// Stores a run of normal singles. Neighbouring draws share the work of Philox's first round, and one test
// for the tail.

__device__ inline void fill_normal_singles(float* values, int64 count, uint64 first_draw, uint32 seed) {
  constexpr int run = 8;  // as in random.cpp
  struct alignas(16) Run {
    float value[run];
  };
  for (const int64 number : each_of((count + run - 1) / run)) {
    const int64 first = number * run;
    const uint64 draw = first_draw + first;
    uint64 product = uint64(uint32(draw)) * philox_multiplier;
    uint32 least = ~0U;
    Run made;
#pragma unroll
    for (int k = 0; k < run; ++k, product += philox_multiplier) {
      const uint64 bits = philox_from(product, uint32(draw >> 32), seed);
      made.value[k] = normal_in_bulk(bits);
      least = min(least, uint32(bits >> 32));
    }
    if (!is_in_tail(least) && first + run <= count && uint32(draw) <= ~0U - run) {
      reinterpret_cast<Run*>(values)[number] = made;
      continue;
    }
#pragma unroll 1
    for (int k = 0; k < run && first + k < count; ++k)
      values[first + k] = normal_from(philox(draw + k, seed));
  }
}
