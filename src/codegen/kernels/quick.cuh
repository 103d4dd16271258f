// Correctly rounded quotients and roots with no branch, for operands of ordinary size. Any others they
// note as rare, and the result is of no use. Each refines the card's estimate by its exact residual.

#ifdef __CUDACC_RTC__

__device__ inline float refined_quotient(float a, float b) {
  float estimate;
  asm("rcp.approx.ftz.f32 %0, %1;" : "=f"(estimate) : "f"(b));
  const float reciprocal = fmaf(estimate, fmaf(-b, estimate, 1), estimate);
  const float quotient = a * reciprocal;
  return fmaf(reciprocal, fmaf(-b, quotient, a), quotient);
}

__device__ inline float refined_root(float a) {
  float estimate;
  asm("rsqrt.approx.ftz.f32 %0, %1;" : "=f"(estimate) : "f"(a));
  const float root = a * estimate;
  return fmaf(fmaf(-root, root, a), estimate * 0.5f, root);
}

#else

__device__ inline float refined_quotient(float a, float b) { return a / b; }
__device__ inline float refined_root(float a) { return sqrtf(a); }

#endif

// How far above the least ordinary value any operand was, in its bits. Those below it wrap round. It takes
// fewer instructions than to compare each with both bounds.
struct RareOperands {
  static constexpr unsigned unit = 1U << 23;  // of the exponent

  unsigned of_dividends = 0, of_divisors = 0, of_roots = 0;

  __device__ static unsigned bits_of(float value) {
    unsigned bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
  }
  __device__ static void raise(unsigned& most, unsigned distance) {
    most = most < distance ? distance : most;
  }

  // Doubling drops the sign.
  __device__ static void note_for_quotient(unsigned& most, float value) {
    raise(most, 2 * bits_of(value) - 2 * (127 - 60) * unit);
  }
  __device__ void note_for_root(float value) { raise(of_roots, bits_of(value) - (127 - 100) * unit); }

  // Ordinary sizes are from 2^-60 up to 2^60 in a quotient, and from 2^-100 up to 2^100 under a root.
  __device__ bool are_any() const {
    return of_dividends >= 2 * 120 * unit || of_divisors >= 2 * 120 * unit || of_roots >= 200 * unit;
  }
};

__device__ inline float quick_quotient(float a, float b, RareOperands& rare_operands) {
  RareOperands::note_for_quotient(rare_operands.of_dividends, RareOperands::bits_of(a) == 0 ? 1 : a);
  RareOperands::note_for_quotient(rare_operands.of_divisors, b);
  return refined_quotient(a, b);
}

__device__ inline float quick_root(float a, RareOperands& rare_operands) {
  rare_operands.note_for_root(a);
  return refined_root(a);
}
