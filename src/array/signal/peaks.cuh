// A thread walks away from a peak, and passes whole blocks of samples where their extremes let it.

constexpr int block_bits = 5;

// Both are NaN if any sample is.
template <class T>
struct Extremes {
  T high, low;
};

// `below` has `count` samples, or with a `width` of 2 as many pairs of extremes.
template <class T>
__device__ void merge_extremes(Extremes<T>* merged, const T* below, int64 count, int64 width) {
  for (const int64 block : each_of(((count - 1) >> block_bits) + 1)) {
    Extremes<T> all{-infinity<T>(), infinity<T>()};
    for (int64 k = block << block_bits; k < count && k >> block_bits == block; ++k) {
      const T high = below[k * width], low = below[k * width + width - 1];
      if (high > all.high || high != high) all.high = high;
      if (low < all.low || low != low) all.low = low;
    }
    merged[block] = all;
  }
}

template <class T>
struct Terrain {
  const T* samples;
  const Extremes<T>* table;
  int64 count;

  struct Stop {
    int64 at;  // the first sample that did not pass, which may be beyond an end
    T lowest;  // of those that did, and of the start
  };

  template <class Passes>
  __device__ Stop walk(int64 start, int direction, Passes passes) const {
    Stop stop{start + direction, samples[start]};
    while (stop.at >= 0 && stop.at < count) {
      Extremes<T> passed{samples[stop.at], samples[stop.at]};
      if (!passes(passed)) break;
      const int64 edge = direction > 0 ? stop.at : stop.at + 1;
      const Extremes<T>* level = table;
      int64 span = 1;
      for (int bits = block_bits; (count - 1) >> bits > 0 && edge >> bits << bits == edge;
           bits += block_bits) {
        if (!passes(level[stop.at >> bits])) break;
        passed = level[stop.at >> bits];
        span <<= block_bits;
        level += ((count - 1) >> bits) + 1;
      }
      stop = {stop.at + direction * span, passed.low < stop.lowest ? passed.low : stop.lowest};
    }
    return stop;
  }
};

template <class T>
__device__ void mark_peaks(bool* marks, const T* samples, const Extremes<T>* table, int64 count) {
  const Terrain<T> terrain{samples, table, count};
  for (const int64 k : each_of(count)) {
    const T height = samples[k];
    const auto is_level = [&](Extremes<T> next) { return next.high == height && next.low == height; };
    const int64 end = k > 0 && samples[k - 1] < height ? terrain.walk(k, 1, is_level).at : count;
    marks[k] = end < count && samples[end] < height;
  }
}

template <class T>
__device__ void measure_peaks(T* prominences, T* widths, const T* samples, const Extremes<T>* table,
                              int64 count, const double* peaks, int64 found, const double* positions) {
  const Terrain<T> terrain{samples, table, count};
  for (const int64 k : each_of(found)) {
    const int64 peak = int64(fmin(fmax(peaks[k], 1.0), double(count))) - 1;
    const T height = samples[peak];
    const auto is_lower = [&](Extremes<T> next) { return next.high <= height; };
    const T base = fmax(terrain.walk(peak, -1, is_lower).lowest, terrain.walk(peak, 1, is_lower).lowest);
    const T half = height / 2 + base / 2;
    const auto crossing = [&](int direction) {
      const int64 outer = terrain.walk(peak, direction, [&](Extremes<T> next) { return next.low > half; }).at;
      const int64 inner = outer - direction;
      const double from = positions != nullptr ? positions[inner] : double(inner);
      if (outer < 0 || outer >= count) return from;
      const double step = positions != nullptr ? positions[outer] - from : double(direction);
      return from + step * ((samples[inner] - half) / (samples[inner] - samples[outer]));
    };
    prominences[k] = height - base;
    widths[k] = T(crossing(1) - crossing(-1));
  }
}
