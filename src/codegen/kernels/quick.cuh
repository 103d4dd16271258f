// Correctly rounded quotients and roots with no branch, for operands of ordinary size. For any others they
// set `is_odd`, and the result is of no use. Each refines the card's estimate by its exact residual.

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

__device__ inline float quick_quotient(float a, float b, bool& is_odd) {
  constexpr float least = 0x1p-60f, most = 0x1p60f;
  unsigned bits;
  memcpy(&bits, &a, sizeof bits);
  is_odd |= !(fabsf(a) < most) | ((fabsf(a) < least) & (bits != 0)) | !(fabsf(b) < most) | (fabsf(b) < least);
  return refined_quotient(a, b);
}

__device__ inline float quick_root(float a, bool& is_odd) {
  is_odd |= !(a < 0x1p100f) | (a < 0x1p-100f);
  return refined_root(a);
}
