// Direct convolution. A thread makes a run of neighbouring results, so that each load serves them all.

template <class T>
__device__ inline T multiply_add(T a, T b, T sum) {
  return fma(a, b, sum);
}

template <class T>
__device__ inline Complex<T> multiply_add(Complex<T> a, T b, Complex<T> sum) {
  return {fma(a.re, b, sum.re), fma(a.im, b, sum.im)};
}

template <class T>
__device__ inline Complex<T> multiply_add(T a, Complex<T> b, Complex<T> sum) {
  return multiply_add(b, a, sum);
}

template <class T>
__device__ inline Complex<T> multiply_add(Complex<T> a, Complex<T> b, Complex<T> sum) {
  return multiply_add(Complex<T>(-a.im, a.re), b.im, multiply_add(a, b.re, sum));
}

// What only the second, careful sum of a result heeds.
struct Care {
  bool skips_zeros = false;
  bool stays_real = false;  // terms with no imaginary part give none, as 0 * Inf would
};

// Runs lie along `axis`.
template <class Result, class Signal, class Tap, class Index, int rank, int axis>
struct Convolution {
  Index signal_extent[rank], signal_stride[rank], tap_extent[rank], tap_stride[rank];
  Index centre[rank];  // the first result's subscripts in the full convolution

  __device__ Index first_tap(int dimension) const {
    return centre[dimension] < signal_extent[dimension] ? 0
                                                        : centre[dimension] - signal_extent[dimension] + 1;
  }

  __device__ Index last_tap(int dimension, int run) const {
    return centre[dimension] + run < tap_extent[dimension] ? centre[dimension] + run - 1
                                                           : tap_extent[dimension] - 1;
  }

  template <int run>
  __device__ __forceinline__ void slide(const Signal* signal, const Tap* taps, Care care,
                                        Result (&sums)[run]) const {
    const Index last = last_tap(axis, run);
    const Index first = first_tap(axis);
    Index position = centre[axis] - last;
    const auto next = [&] {
      const Index at = position++;
      return at >= 0 && at < signal_extent[axis] ? signal[at * signal_stride[axis]] : Signal(0);
    };
    Signal window[run];
#pragma unroll
    for (int k = 1; k < run; ++k) window[k] = next();
#pragma unroll 4
    for (Index tap = last; tap >= first; --tap) {
#pragma unroll
      for (int k = 1; k < run; ++k) window[k - 1] = window[k];
      window[run - 1] = next();
      const Tap weight = taps[tap * tap_stride[axis]];
      if (care.skips_zeros && weight == 0) continue;
#pragma unroll
      for (int k = 0; k < run; ++k) {
        if constexpr (is_complex<Result>) {
          if (care.stays_real && imaginary(window[k]) == 0 && imaginary(weight) == 0) {
            sums[k].re = multiply_add(real(window[k]), real(weight), sums[k].re);
            continue;
          }
        }
        sums[k] = multiply_add(window[k], weight, sums[k]);
      }
    }
  }

  template <int dimension = rank - 1, int run>
  __device__ __forceinline__ void add(const Signal* signal, const Tap* taps, Care care,
                                      Result (&sums)[run]) const {
    if constexpr (dimension < 0) {
      slide(signal, taps, care, sums);
    } else if constexpr (dimension == axis) {
      add<dimension - 1>(signal, taps, care, sums);
    } else {
      for (Index tap = last_tap(dimension, 1); tap >= first_tap(dimension); --tap) {
        add<dimension - 1>(signal + (centre[dimension] - tap) * signal_stride[dimension],
                           taps + tap * tap_stride[dimension], care, sums);
      }
    }
  }
};

template <class Result, class Signal, class Tap, class Index, int axis, int run, int rank>
__device__ void convolve(Result* results, const Signal* signal, const Tap* taps, Numbers<rank> extents,
                         Numbers<rank> signal_extents, Numbers<rank> tap_extents, Numbers<rank> start,
                         int64 runs, int64 skips_zeros, int64 stays_real) {
  Convolution<Result, Signal, Tap, Index, rank, axis> sum;
  Index stride[rank];
#pragma unroll
  for (int k = 0; k < rank; ++k) {
    sum.signal_extent[k] = Index(signal_extents[k]);
    sum.tap_extent[k] = Index(tap_extents[k]);
    sum.signal_stride[k] = k == 0 ? 1 : sum.signal_stride[k - 1] * sum.signal_extent[k - 1];
    sum.tap_stride[k] = k == 0 ? 1 : sum.tap_stride[k - 1] * sum.tap_extent[k - 1];
    stride[k] = k == 0 ? 1 : stride[k - 1] * Index(extents[k - 1]);
  }
  for (const int64 number : each_of(runs)) {
    Index rest = Index(number);
    Result* first = results;
#pragma unroll
    for (int k = 0; k < rank; ++k) {
      const Index step = k == axis ? run : 1;
      const Index count = (Index(extents[k]) + step - 1) / step;
      const Index subscript = (k + 1 < rank ? rest % count : rest) * step;
      rest /= count;
      first += subscript * stride[k];
      sum.centre[k] = subscript + Index(start[k]);
    }
    const Index room = Index(extents[axis] + start[axis]) - sum.centre[axis];
    Result sums[run] = {};
    sum.add(signal, taps, {}, sums);
    bool has_nan = false;
#pragma unroll
    for (int k = 0; k < run; ++k) {
      if (k < room) first[k * stride[axis]] = sums[k];
      has_nan |= sums[k] != sums[k];
    }
    // A NaN may have come from a zero tap or from the padding, neither of which a run of one meets.
#pragma unroll 1
    for (int k = 0; has_nan && k < run && k < room; ++k, ++sum.centre[axis]) {
      Result alone[1] = {};
      sum.add(signal, taps, {skips_zeros != 0, stays_real != 0}, alone);
      first[k * stride[axis]] = alone[0];
    }
  }
}
