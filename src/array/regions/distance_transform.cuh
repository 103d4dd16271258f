// Exact distance transforms, an axis at a time. A pixel's cost is its distance so far, squared if Euclidean.
// Along a line, the pixel through which the cost is least never moves back as the line goes on. So that
// source is found for every eighth pixel, from coarse to fine, and each search lies between two earlier
// answers.

enum class PixelMetric { euclidean, cityblock, chessboard, quasi_euclidean };

// The cost where no pixel is set. Any true cost can be added to it.
template <class Cost>
constexpr Cost unreached = Cost(1) << (8 * sizeof(Cost) - 1);

template <PixelMetric metric, class Cost>
__device__ __forceinline__ auto cost_through(Cost source, int offset) {
  if constexpr (metric == PixelMetric::euclidean) {
    return source + Cost(offset) * Cost(offset);
  } else {
    const Cost gap = abs(offset);
    if constexpr (metric == PixelMetric::cityblock) {
      return source + gap;
    } else if constexpr (metric == PixelMetric::chessboard) {
      return max(source, gap);
    } else {
      return double(max(source, gap)) + 0.41421356237309503 * double(min(source, gap));
    }
  }
}

// For each word, the positions of its last and first set pixels, or positions outside the image.
__device__ void pack_with_ends(uint32* bits, int* lasts, int* firsts, const bool* pixels, int64 count,
                               int64 words) {
  for (const int word : each_of(words)) {
    const uint32 own = packed_word(pixels, word, int(count));
    bits[word] = own;
    lasts[word] = own != 0 ? 32 * word + 31 - __clz(own) : -1;
    firsts[word] = own != 0 ? 32 * word + __ffs(own) - 1 : int(count);
  }
}

// `lasts` and `firsts` have become running extremes. `positions` may be null.
template <PixelMetric metric, class Cost>
__device__ void costs_down_columns(Cost* costs, uint32* positions, const uint32* bits, const int* lasts,
                                   const int* firsts, int64 height, int64 count, int64 words) {
  const int rows = int(height);
  for (const int group : each_of((count + 3) / 4)) {
    const int word = group / 8;
    const uint32 own = bits[word];
    const int earlier = word > 0 ? lasts[word - 1] : -1;
    const int later = word + 1 < words ? firsts[word + 1] : int(count);
    int row = 4 * group % rows;
    FourPixels<Cost> least;
    FourPixels<uint32> nearest;
#pragma unroll
    for (int k = 0; k < 4; ++k, row = row + 1 == rows ? 0 : row + 1) {
      const int pixel = 4 * group + k;
      const uint32 above = own << (31 - pixel % 32);
      const uint32 below = own >> pixel % 32;
      const int up = above != 0 ? __clz(above) : pixel - earlier;
      const int down = below != 0 ? __ffs(below) - 1 : later - pixel;
      const bool has_below = down < rows - row;
      const bool goes_up = up <= row && (up <= down || !has_below);
      const int offset = goes_up ? -up : down;
      least.at[k] = goes_up || has_below ? Cost(cost_through<metric>(Cost(0), offset)) : unreached<Cost>;
      nearest.at[k] = goes_up || has_below ? pixel + offset + 1 : 0;
    }
    store_pixels(costs, 4 * group, int(count), least);
    if (positions != nullptr) store_pixels(positions, 4 * group, int(count), nearest);
  }
}

// A thread's line, among those with `inner` pixels between neighbours, and which of its `parts` the thread
// has. A line's posts are every eighth pixel and the last.
struct LinePart {
  int inner, length, posts, across, part, outer;

  __device__ LinePart(int task, int64 stride, int64 extent, int64 parts)
      : inner(int(stride)),
        length(int(extent)),
        posts((length + 6) / 8 + 1),
        across(uint32(task) % inner),
        part(uint32(task) / inner % int(parts)),
        outer(uint32(task) / inner / int(parts)) {}
  __device__ int pixel(int at) const { return across + (outer * length + at) * inner; }
  __device__ int post(int number) const { return across + (outer * posts + number) * inner; }
};

// Finds the sources of every `step`th post and the last. Unless this is the coarsest level, every eighth of
// those is known. The search goes outwards, until the way along the line alone costs too much.
template <PixelMetric metric, class Cost>
__device__ void find_sources(int* sources, const Cost* costs, int64 inner, int64 length, int64 parts,
                             int64 tasks, int64 step, int64 is_coarsest) {
  for (const int task : each_of(tasks)) {
    const LinePart line(task, inner, length, parts);
    const int post = min(line.part * int(step), line.posts - 1);
    int low = 0;
    int high = line.length - 1;
    if (!is_coarsest) {
      if (line.part % 8 == 0 || post == line.posts - 1) continue;
      const int previous = line.part / 8 * 8 * int(step);
      low = sources[line.post(previous)];
      high = sources[line.post(min(previous + 8 * int(step), line.posts - 1))];
    }
    const int at = min(8 * post, line.length - 1);
    int source = min(max(at, low), high);
    auto least = cost_through<metric>(costs[line.pixel(source)], source - at);
    const auto is_open = [&](int from) { return cost_through<metric>(Cost(0), from - at) <= least; };
    for (int left = source - 1, right = source + 1;
         (left >= low && is_open(left)) || (right <= high && is_open(right)); left -= 4, right += 4) {
#pragma unroll
      for (int k = 0; k < 4; ++k) {
        // Of equals, the first is kept.
        const int back = max(left - k, low);
        const int ahead = min(right + k, high);
        const auto behind = cost_through<metric>(costs[line.pixel(back)], back - at);
        const auto beyond = cost_through<metric>(costs[line.pixel(ahead)], ahead - at);
        if (behind <= least) least = behind, source = back;
        if (beyond < least) least = beyond, source = ahead;
      }
    }
    sources[line.post(post)] = source;
  }
}

// A thread takes the eight pixels from a post on. Short lines have no `sources`. `Result` is float for the
// last axis.
template <PixelMetric metric, class Cost, class Result, bool with_positions>
__device__ void costs_along_lines(Result* results, uint32* nearest, const Cost* costs,
                                  const uint32* positions, const int* sources, int64 inner, int64 length,
                                  int64 parts, int64 tasks) {
  for (const int task : each_of(tasks)) {
    const LinePart line(task, inner, length, parts);
    const int low = sources != nullptr ? sources[line.post(line.part)] : 0;
    const int high =
        sources != nullptr ? sources[line.post(min(line.part + 1, line.posts - 1))] : line.length - 1;
    const int first = 8 * line.part;
    decltype(cost_through<metric>(Cost(), 0)) least[8];
    int source[8];
#pragma unroll
    for (int k = 0; k < 8; ++k) least[k] = unreached<Cost>, source[k] = low;
#pragma unroll 4
    for (int from = low; from <= high; ++from) {
      const Cost cost = costs[line.pixel(from)];
#pragma unroll
      for (int k = 0; k < 8; ++k) {
        const auto through = cost_through<metric>(cost, from - first - k);
        if (with_positions && through < least[k]) source[k] = from;
        least[k] = min(least[k], through);
      }
    }
#pragma unroll
    for (int k = 0; k < 8; ++k) {
      if (first + k >= line.length) break;
      Result result = Result(least[k]);
      if constexpr (is_float<Result>) {
        if constexpr (metric == PixelMetric::euclidean) {
          result = least[k] < (1 << 24) ? sqrtf(result) : float(sqrt(double(least[k])));
        }
        if (least[k] >= unreached<Cost>) result = __int_as_float(0x7f800000);
      }
      results[line.pixel(first + k)] = result;
      if (with_positions) nearest[line.pixel(first + k)] = positions[line.pixel(source[k])];
    }
  }
}
