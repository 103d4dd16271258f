// Windows and transforms real segments on the chip, so that only the signal is read and the spectra written.
// Pairs of samples make a complex sequence of half the length, whose FFT goes in Stockham's order.

// exp(-2 pi i k / n)
template <class T>
__device__ __attribute__((noinline)) Complex<T> root_of_unity(int k, int n) {
  Complex<T> root;
  if constexpr (is_same<T, float>) {
    sincospif(-2.0F * k / n, &root.im, &root.re);
  } else {
    sincospi(-2.0 * k / n, &root.im, &root.re);
  }
  return root;
}

template <class T>
__device__ __forceinline__ Complex<T> turned(Complex<T> z, Complex<T> root) {
  return {fma(z.re, root.re, -z.im * root.im), fma(z.re, root.im, z.im * root.re)};
}

// The DFT of `radix` values that lie `step` apart, in place.
template <int radix, int step, class T>
__device__ __forceinline__ void butterfly(Complex<T>* z) {
  if constexpr (radix > 1) {
    butterfly<radix / 2, 2 * step>(z);
    butterfly<radix / 2, 2 * step>(z + step);
    Complex<T> result[radix];
#pragma unroll
    for (int k = 0; k < radix / 2; ++k) {
      const int eighths = 8 * k / radix;
      Complex<T> odd = z[(2 * k + 1) * step];
      if (eighths >= 2) odd = {odd.im, -odd.re};
      if (eighths % 2 == 1) odd = Complex<T>(odd.re + odd.im, odd.im - odd.re) * T(0.70710678118654752);
      result[k] = z[2 * k * step] + odd;
      result[k + radix / 2] = z[2 * k * step] - odd;
    }
#pragma unroll
    for (int k = 0; k < radix; ++k) z[k * step] = result[k];
  }
}

__device__ constexpr int passes_of_eight(int length) {
  return length <= 8 ? 0 : 1 + passes_of_eight(length / 8);
}

// `sizes` are the signal's rows, the window's length, the hop, the segments of a column and of all columns,
// the first bin, and the count of bins.
template <class T, int points, int threads, bool is_padded, bool is_one_sided>
__device__ void segment_spectra(Complex<T>* spectra, const T* signal, const T* window, Numbers<7> sizes) {
  constexpr int length = points / 2, team = length / 8, teams = threads / team;
  constexpr int passes = passes_of_eight(length), first_radix = length >> 3 * passes;
  __shared__ Complex<T> exchange[8 * threads];
  const int member = threadIdx.x % team, own = threadIdx.x / team;
  // The twist keeps each pass's strides off one bank.
  const auto slot = [&](int k) -> Complex<T>& {
    const int position = own * length + k;
    return exchange[position ^ (position >> 3 & 15)];
  };
  const int span = int(sizes[1]), first_bin = int(sizes[5]), bins = int(sizes[6]);

  Complex<T> roots[passes + 1][8];
#pragma unroll
  for (int pass = 0, done = first_radix; pass < passes; ++pass, done *= 8) {
#pragma unroll
    for (int k = 1; k < 8; ++k) roots[pass][k] = root_of_unity<T>(member % done * k, 8 * done);
  }
#pragma unroll
  for (int k = 0; k < 4; ++k) roots[passes][k] = root_of_unity<T>(member + team * k, points);

  const auto load = [&](Complex<T>* pairs, const T* samples) {
#pragma unroll
    for (int k = 0; k < 8; ++k) {
      const int at = 2 * (member + team * k);
      pairs[k] = {!is_padded || at < span ? samples[at] : T(0),
                  !is_padded || at + 1 < span ? samples[at + 1] : T(0)};
    }
  };
  Complex<T> weights[8], next[8] = {};
  const auto fetch = [&](int64 frame) {
    if (frame >= sizes[4]) return;
    const int64 column = frame < sizes[3] ? 0 : frame / sizes[3];
    load(next, signal + column * sizes[0] + (frame - column * sizes[3]) * sizes[2]);
  };
  load(weights, window);
  const int64 stride = int64(gridDim.x) * teams;
  fetch(int64(blockIdx.x) * teams + own);

  for (int64 first = int64(blockIdx.x) * teams; first < sizes[4]; first += stride) {
    const int64 frame = first + own;
    Complex<T> z[8];
#pragma unroll
    for (int k = 0; k < 8; ++k) z[k] = {next[k].re * weights[k].re, next[k].im * weights[k].im};
    fetch(frame + stride);  // it arrives while this segment is transformed

    constexpr int groups = 8 / first_radix;
#pragma unroll
    for (int group = 0; group < groups; ++group) butterfly<first_radix, groups>(z + group);
    __syncthreads();
#pragma unroll
    for (int k = 0; k < 8; ++k) slot((member + team * (k % groups)) * first_radix + k / groups) = z[k];
    __syncthreads();
#pragma unroll
    for (int pass = 0, done = first_radix; pass < passes; ++pass, done *= 8) {
      z[0] = slot(member);
#pragma unroll
      for (int k = 1; k < 8; ++k) z[k] = turned(slot(member + team * k), roots[pass][k]);
      butterfly<8, 1>(z);
      if (pass + 1 < passes) __syncthreads();  // the last pass writes where the same thread read
#pragma unroll
      for (int k = 0; k < 8; ++k) slot(member / done * done * 8 + member % done + done * k) = z[k];
      __syncthreads();
    }
    if (frame >= sizes[4]) continue;

    Complex<T>* spectrum = spectra + frame * bins;
    const auto keep = [&](int bin, Complex<T> value) {
      if (is_one_sided) {
        spectrum[bin] = value;
        return;
      }
      const int position = (bin - first_bin) & (points - 1), opposite = (-bin - first_bin) & (points - 1);
      if (opposite < bins) spectrum[opposite] = {value.re, -value.im};
      if (position < bins) spectrum[position] = value;
    };
    // The spectra of the even and of the odd samples come apart by their symmetry.
#pragma unroll
    for (int k = 0; k < 4; ++k) {
      const int bin = member + team * k;
      const Complex<T> a = slot(bin) * T(0.5), b = slot((length - bin) % length) * T(0.5);
      const Complex<T> even(a.re + b.re, a.im - b.im);
      const Complex<T> odd = turned(Complex<T>(a.im + b.im, b.re - a.re), roots[passes][k]);
      keep(bin, {even.re + odd.re, bin == 0 ? T(0) : even.im + odd.im});
      keep(length - bin, {even.re - odd.re, bin == 0 ? T(0) : odd.im - even.im});
    }
    if (member == 0) keep(length / 2, {slot(length / 2).re, -slot(length / 2).im});
  }
}
