// Kernels over the entries of sparse matrices.

enum Merge { sum, largest, smallest };

template <int merge, class T>
__device__ inline T merged(T a, T b) {
  if constexpr (merge == sum) {
    return a + b;
  } else {
    return merge == largest ? larger<T>(a, b) : smaller<T>(a, b);
  }
}

template <class T, int merge>
__device__ void merge_tiles(const T* __restrict__ values, int64 tiles, int64 tile, T* __restrict__ partials) {
  for (int64 i : each_of(tiles)) {
    T total = values[i * tile];
    for (int64 k = 1; k < tile; ++k) total = merged<merge>(total, values[i * tile + k]);
    partials[i] = total;
  }
}

// A short run is merged in the host's order. A long one takes whole tiles from `partials`.
template <class T, int merge>
__device__ void merge_runs(const T* __restrict__ values, const int64* starts, int64 runs, int64 tile,
                           const T* partials, T* __restrict__ results) {
  for (int64 run : each_of(runs)) {
    int64 at = starts[run];
    const int64 end = starts[run + 1];
    T total = at < end ? values[at++] : T(0);
    if (end - at >= 2 * tile) {
      for (; at % tile != 0; ++at) total = merged<merge>(total, values[at]);
      for (int64 k = at / tile; at + tile <= end; at += tile) total = merged<merge>(total, partials[k++]);
    }
    for (; at < end; ++at) total = merged<merge>(total, values[at]);
    results[run] = total;
  }
}

template <class T>
__device__ void scatter_entries(const T* values, const int64* positions, int64 count, T* full) {
  for (int64 i : each_of(count)) full[positions[i]] = values[i];
}

template <class T, class I>
__device__ inline T line_times(const I* starts, const I* indices, const T* values, int64 line,
                               const T* vector, int64 pitch) {
  T total = T(0);
#pragma unroll 4
  for (I at = starts[line], end = starts[line + 1]; at < end; ++at) {
    total = total + values[at] * vector[indices[at] * pitch];
  }
  if constexpr (is_complex<T>) {
    // Terms with no imaginary part must give none, as 0 * Inf does above.
    if (total == total) return total;
    total = T(0);
    for (I at = starts[line]; at < starts[line + 1]; ++at)
      total = total + product<true>(values[at], vector[indices[at] * pitch]);
  }
  return total;
}

template <class T, class I>
__device__ void multiply_rows(const I* starts, const I* indices, const T* values, const T* vector, int64 rows,
                              T* result) {
  for (int64 row : each_of(rows)) result[row] = line_times(starts, indices, values, row, vector, 1);
}

// cuSPARSE's product with several vectors can give NaN to a line that has no entry beside a vector's NaN.
// It can also make NaN of a real Inf held as complex. So each NaN in its result is worked out again.
template <class T, class I>
__device__ void confirm_nans(const I* starts, const I* indices, const T* values, const T* full, int64 length,
                             int64 lines, int64 vectors, int64 by_rows, T* result) {
  for (int64 i : each_of(lines * vectors)) {
    if (result[i] == result[i]) continue;
    const int64 line = by_rows ? i / vectors : i % lines;
    const T* vector = full + (by_rows ? i % vectors : i / lines * length);
    result[i] = line_times(starts, indices, values, line, vector, by_rows ? vectors : 1);
  }
}

template <class T, class I>
__device__ void multiply_magnitudes(const I* starts, const I* indices, const T* values, const double* vector,
                                    int64 rows, double* result) {
  for (int64 row : each_of(rows)) {
    double total = 0;
    for (I at = starts[row]; at < starts[row + 1]; ++at) total += magnitude(values[at]) * vector[indices[at]];
    result[row] = total;
  }
}

// How many entries of each row of a square matrix lack their conjugate across the diagonal.
template <class T, class I>
__device__ void count_unmirrored(const I* starts, const I* indices, const T* values, const double*,
                                 int64 rows, double* counts) {
  for (int64 row : each_of(rows)) {
    double count = 0;
    for (I at = starts[row]; at < starts[row + 1]; ++at) {
      const I end = starts[indices[at] + 1];
      I low = starts[indices[at]];
      for (I high = end; low < high;) {
        const I middle = low + (high - low) / 2;
        indices[middle] < row ? low = middle + 1 : high = middle;
      }
      T mirrored = values[at];
      if constexpr (is_complex<T>) mirrored.im = -mirrored.im;
      count += !(low < end && indices[low] == row && values[low] == mirrored);
    }
    counts[row] = count;
  }
}
