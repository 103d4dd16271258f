// Windows that slide across a padded array. The enumerations are in the order of sliding.hpp's.

enum class Blend { sum, least, greatest };
enum class Edge { value, replicate, symmetric, circular };

template <Blend blend, class Work, class Weight>
__device__ __forceinline__ Work blended(Work so_far, Work value, Weight weight) {
  if constexpr (blend == Blend::sum && is_complex<Work>) {
    return {fma(value.re, weight, so_far.re), fma(value.im, weight, so_far.im)};
  } else if constexpr (blend == Blend::sum) {
    return fma(value, weight, so_far);
  } else if constexpr (is_float<Work>) {
    return blend == Blend::least ? fmin(so_far, value) : fmax(so_far, value);
  } else {
    return (blend == Blend::least ? value < so_far : value > so_far) ? value : so_far;
  }
}

// The subscript whose element also lies at `at`, or -1 for the value outside.
template <Edge edge>
__device__ __forceinline__ int64 folded(int64 at, int64 extent) {
  if (at >= 0 && at < extent) return at;
  if constexpr (edge == Edge::value) {
    return -1;
  } else if constexpr (edge == Edge::replicate) {
    return at < 0 ? 0 : extent - 1;
  } else {
    const int64 period = edge == Edge::circular ? extent : 2 * extent;
    const int64 phase = at % period + (at % period < 0 ? period : 0);
    return phase < extent ? phase : period - 1 - phase;
  }
}

template <class Work, class Source>
__device__ __forceinline__ Work element_or(Work outside, const Source* line, int64 at, int64 stride) {
  return line == nullptr || at < 0 ? outside : Work(line[at * stride]);
}

// Each load serves the whole run. `next` gives the line's elements in turn.
template <Blend blend, class Work, int run, class Weight, class Next>
__device__ __forceinline__ void add_stretch(Work (&sums)[run], const Weight* weights, int length, Next next) {
  Work window[run];
#pragma unroll
  for (int k = 1; k < run; ++k) window[k] = next();
#pragma unroll 4
  for (int tap = 0; tap < length; ++tap) {
#pragma unroll
    for (int k = 1; k < run; ++k) window[k - 1] = window[k];
    window[run - 1] = next();
    const Weight weight = blend == Blend::sum ? weights[tap] : Weight(1);
#pragma unroll
    for (int k = 0; k < run; ++k) sums[k] = blended<blend>(sums[k], window[k], weight);
  }
}

// Any window. A thread makes a run of results along `axis`; its odd length spreads a warp's loads over the
// cache's banks. `stretches` has the subscripts and then the length of each stretch of taps along that axis.
template <Blend blend, Edge edge, class Result, class Work, class Source, int axis, int rank>
__device__ void slide_runs(Result* results, const Source* source, const int64* stretches, int64 entries,
                           const decltype(real(Work()))* all_weights, Numbers<rank> extents,
                           Numbers<rank> source_extents, Numbers<rank> before, Work outside, Work neutral,
                           int64 runs) {
  constexpr int run = 7;
  int64 stride[rank], source_stride[rank];
#pragma unroll
  for (int k = 0; k < rank; ++k) {
    stride[k] = k == 0 ? 1 : stride[k - 1] * extents[k - 1];
    source_stride[k] = k == 0 ? 1 : source_stride[k - 1] * source_extents[k - 1];
  }
  const int64 step = source_stride[axis];
  for (int64 rest : each_of(runs)) {
    int64 position[rank];
    Result* first = results;
#pragma unroll
    for (int k = 0; k < rank; ++k) {
      const int64 count = k == axis ? (extents[k] + run - 1) / run : extents[k];
      position[k] = (k + 1 < rank ? rest % count : rest) * (k == axis ? run : 1);
      rest /= count;
      first += position[k] * stride[k];
    }
    Work sums[run];
#pragma unroll
    for (int k = 0; k < run; ++k) sums[k] = neutral;
    auto* weights = all_weights;
    for (const int64* stretch = stretches; stretch != stretches + entries; stretch += rank + 1) {
      const Source* line = source;
      bool exists = true;
#pragma unroll
      for (int k = 0; k < rank; ++k) {
        if (k == axis) continue;
        const int64 at = folded<edge>(position[k] + stretch[k] - before[k], source_extents[k]);
        exists &= at >= 0;
        line += at * source_stride[k];
      }
      const int length = int(stretch[rank]);
      int64 at = position[axis] + stretch[axis] - before[axis];
      if (exists && at >= 0 && at + length + run - 1 <= source_extents[axis]) {
        line += (at - 1) * step;
        add_stretch<blend>(sums, weights, length, [&] { return Work(*(line += step)); });
      } else {
        add_stretch<blend>(sums, weights, length, [&] {
          return element_or(outside, exists ? line : nullptr, folded<edge>(at++, source_extents[axis]), step);
        });
      }
      if (blend == Blend::sum) weights += length;
    }
#pragma unroll
    for (int k = 0; k < run; ++k) {
      if (position[axis] + k < extents[axis]) first[k * stride[axis]] = convert<Result>(sums[k]);
    }
  }
}

template <class Work>
__device__ __forceinline__ Work weight_from(int64 bits) {
  Work weight;
  memcpy(&weight, &bits, sizeof weight);
  return weight;
}

// A column of taps times a row, in one pass. A block of 128 by 2 threads blends across the columns into
// shared memory, and from there down the rows.
template <Blend blend, Edge edge, class Result, class Work, class Source, int tile_rows, int height,
          int width>
__device__ void slide_tiles(Result* results, const Source* source, Numbers<height> down,
                            Numbers<width> across, Numbers<3> tiles, Numbers<2> extents,
                            Numbers<2> source_extents, Numbers<2> before, Work outside, Work neutral) {
  constexpr int run = 16;
  __shared__ Work staged[2 * run][128];
  const unsigned strip = blockIdx.x / unsigned(tiles[0]);
  const int64 plane = strip / unsigned(tiles[1]);
  const int64 row = int64(blockIdx.x % unsigned(tiles[0])) * tile_rows + threadIdx.x;
  const int64 left = (int64(strip % unsigned(tiles[1])) * 2 + threadIdx.y) * run;

  const int step = int(source_extents[0]);
  const int64 source_row = folded<edge>(row - before[0], step);
  const int64 first = left - before[1];
  const Source* line = source_row < 0 ? nullptr : source + plane * source_extents[1] * step + source_row;
  Work window[run + width - 1];
  if (line != nullptr && first >= 0 && first + run + width - 1 <= source_extents[1]) {
    line += first * step;
#pragma unroll
    for (int k = 0; k < run + width - 1; ++k) window[k] = Work(line[int64(k) * step]);
  } else {
#pragma unroll
    for (int k = 0; k < run + width - 1; ++k)
      window[k] = element_or(outside, line, folded<edge>(first + k, source_extents[1]), step);
  }
  Work(*own)[128] = staged + threadIdx.y * run;
#pragma unroll
  for (int k = 0; k < run; ++k) {
    Work sum = neutral;
#pragma unroll
    for (int tap = 0; tap < width; ++tap)
      sum = blended<blend>(sum, window[k + tap], weight_from<Work>(across[tap]));
    own[k][threadIdx.x] = sum;
  }
  __syncthreads();

  if (threadIdx.x >= tile_rows || row >= extents[0]) return;
  const int count = extents[1] - left < run ? int(extents[1] - left) : run;
  Result* result = results + (plane * extents[1] + left) * extents[0] + row;
#pragma unroll 4
  for (int k = 0; k < count; ++k, result += extents[0]) {
    Work sum = neutral;
#pragma unroll
    for (int tap = 0; tap < height; ++tap)
      sum = blended<blend>(sum, own[k][threadIdx.x + tap], weight_from<Work>(down[tap]));
    *result = convert<Result>(sum);
  }
}
