// Connected regions, by union and find. The nodes are runs of pixels within one word and one column, numbered
// 32 * word + their order in it. A parent precedes its child, so whatever the threads' timing, a region's
// root is its first run.

struct alignas(8) RunWord {
  uint32 pixels, starts;

  __device__ int run_at(int bit) const { return __popc(starts & bits_through(bit)) - 1; }
};

// A root with a label holds that in place of its parent, with this bit.
constexpr uint32 labelled = 1U << 31;

struct Forest {
  uint32* parents;
  int words;

  // All first runs lie together, then all second ones: most words have few, and these stay in the cache.
  __device__ uint32* slot(uint32 run) const { return parents + (run % 32 * words + run / 32); }
  __device__ volatile uint32& parent(uint32 run) const { return *slot(run); }

  // It shortens the path as it goes. Another thread may undo that, but only ever writes an ancestor.
  __device__ uint32 root(uint32 run) const {
    uint32 above = parent(run);
    while (above != run) {
      const uint32 next = parent(above);
      if (next != above) parent(run) = next;
      run = above;
      above = next;
    }
    return run;
  }

  __device__ void join(uint32 one, uint32 other) const {
    one = root(one);
    other = root(other);
    while (one != other) {
      const uint32 later = max(one, other);
      other = min(one, other);
      const uint32 found = atomicCAS(slot(later), later, other);
      if (found == later) return;
      one = root(found);
    }
  }

  // Once no more are joined: the label with its bit, or else the root.
  __device__ uint32 top(uint32 run) const {
    for (uint32 above = *slot(run); above != run; above = *slot(run)) {
      if (above >= labelled) return above;
      run = above;
    }
    return run;
  }
};

// Which of the 33 pixels from `first` on are at the top of a column.
__device__ inline uint64 column_tops(int first, int rows) {
  uint64 tops = 0;
  for (uint32 bit = (rows - first % rows) % rows; bit <= 32; bit += rows) tops |= 1ULL << bit;
  return tops;
}

__device__ void find_runs(RunWord* image, uint32* parents, const bool* pixels, int64 rows, int64 count,
                          int64 words) {
  const Forest forest{parents, int(words)};
  for (const int word : each_of(words)) {
    const uint32 bits = packed_word(pixels, word, int(count));
    const uint32 starts = bits & (~(bits << 1) | uint32(column_tops(32 * word, int(rows))));
    image[word] = {bits, starts};
    for (int run = 32 * word; run < 32 * word + __popc(starts); ++run) *forest.slot(run) = run;
  }
}

// The 32 pixels from `first` on, which may be negative.
__device__ inline uint32 pixels_from(const RunWord* image, int first, int words) {
  const auto at = [&](int word) { return uint64(word >= 0 && word < words ? image[word].pixels : 0); };
  return uint32((at(first >> 5) | at((first >> 5) + 1) << 32) >> (first & 31));
}

// Joins each run to those that it touches above and to the left, unless a neighbour's contact implies that.
// With `only_first`, a run joins only what its first pixel touches first.
__device__ void join_runs(const RunWord* image, uint32* parents, int64 rows, int64 words, int64 falling,
                          int64 rising, int64 only_first) {
  const Forest forest{parents, int(words)};
  for (const int word : each_of(words)) {
    const RunWord own = image[word];
    if (own.pixels == 0) continue;
    const int first = 32 * word;
    const uint64 tops = column_tops(first, int(rows));
    const auto shifted = [&](int offset) { return pixels_from(image, first + offset, int(words)); };
    const uint32 above = shifted(-1) & ~uint32(tops);
    const uint32 below = shifted(1) & ~uint32(tops >> 1);
    const uint32 left = shifted(-int(rows));
    const uint32 above_left = shifted(-int(rows) - 1) & ~uint32(tops);
    const uint32 below_left = shifted(1 - int(rows)) & ~uint32(tops >> 1);
    const uint32 sideways = left & ~(only_first ? above : above & above_left);
    const uint32 downwards = below_left & ~left & ~(only_first ? above | above_left : below);
    const uint32 contacts[] = {above & 1, sideways, falling ? above_left & ~left & ~above : 0,
                               rising ? downwards : 0};
    // One loop takes all four kinds, so that a warp's threads stay together.
    uint64 straight = (own.pixels & contacts[0]) | uint64(own.pixels & contacts[1]) << 32;
    uint64 slanted = (own.pixels & contacts[2]) | uint64(own.pixels & contacts[3]) << 32;
    while ((straight | slanted) != 0) {
      const bool is_straight = straight != 0;
      const int position = __ffsll(is_straight ? straight : slanted) - 1;
      if (is_straight) {
        straight &= straight - 1;
      } else {
        slanted &= slanted - 1;
      }
      const int back = is_straight ? (position < 32 ? 1 : int(rows)) : int(rows) + (position < 32 ? 1 : -1);
      const int other = first + position % 32 - back;
      forest.join(first + own.run_at(position % 32), other / 32 * 32 + image[other / 32].run_at(other % 32));
    }
  }
}

// The sum over the block's 256 threads, and in `earlier` that over those before this one.
__device__ inline uint32 block_total(uint32 own, uint32& earlier) {
  __shared__ uint32 warps[8];
  uint32 running = own;
  for (int gap = 1; gap < 32; gap *= 2) {
    const uint32 other = __shfl_up_sync(~0U, running, gap);
    if (threadIdx.x % 32 >= gap) running += other;
  }
  __syncthreads();
  if (threadIdx.x % 32 == 31) warps[threadIdx.x / 32] = running;
  __syncthreads();
  uint32 total = 0;
  earlier = running - own;
  for (int warp = 0; warp < 8; ++warp) {
    total += warps[warp];
    if (warp < threadIdx.x / 32) earlier += warps[warp];
  }
  return total;
}

// Points each run at its root, and notes the roots of each word. A block takes `share` words and counts
// theirs.
__device__ void find_roots(uint32* roots, uint32* totals, const RunWord* image, uint32* parents, int64 words,
                           int64 share) {
  const Forest forest{parents, int(words)};
  const int end = int(min(words, (blockIdx.x + 1) * share));
  uint32 count = 0;
  for (int word = int(blockIdx.x * share) + threadIdx.x; word < end; word += 256) {
    uint32 own = 0;
    for (int k = 0, runs = __popc(image[word].starts); k < runs; ++k) {
      const uint32 root = forest.root(32 * word + k);
      forest.parent(32 * word + k) = root;
      own |= uint32(root == 32 * word + k) << k;
    }
    roots[word] = own;
    count += __popc(own);
  }
  uint32 earlier;
  const uint32 total = block_total(count, earlier);
  if (threadIdx.x == 0) totals[blockIdx.x] = total;
}

__device__ void number_roots(double* count, uint32* parents, const uint32* roots, const uint32* totals,
                             int64 words, int64 share) {
  const Forest forest{parents, int(words)};
  uint32 part = 0;
  for (int block = threadIdx.x; block < blockIdx.x; block += 256) part += totals[block];
  uint32 earlier;
  uint32 used = block_total(part, earlier);
  const int end = int(min(words, (blockIdx.x + 1) * share));
  for (int first = int(blockIdx.x * share); first < end; first += 256) {
    const int word = first + threadIdx.x;
    uint32 own = word < end ? roots[word] : 0;
    const uint32 total = block_total(__popc(own), earlier);
    for (; own != 0; own &= own - 1) *forest.slot(32 * word + __ffs(own) - 1) = labelled | (used + ++earlier);
    used += total;
  }
  if (blockIdx.x == gridDim.x - 1 && threadIdx.x == 0) *count = used;
}

__device__ void mark_roots(uint32* parents, const RunWord* image, const bool* marker, int64 count,
                           int64 words) {
  const Forest forest{parents, int(words)};
  for (const int word : each_of(words)) {
    const RunWord own = image[word];
    int last = -1;
    for (uint32 marks = own.pixels & packed_word(marker, word, int(count)); marks != 0; marks &= marks - 1) {
      const int run = own.run_at(__ffs(marks) - 1);
      if (run == last) continue;
      last = run;
      const uint32 top = forest.top(32 * word + run);
      if (top < labelled) forest.parent(top) = labelled | 1;
    }
  }
}

// A region with no label is left as background.
template <class T>
__device__ void paint_regions(T* results, const RunWord* image, uint32* parents, int64 count, int64 words) {
  const Forest forest{parents, int(words)};
  for (const int group : each_of((count + 3) / 4)) {
    const RunWord own = image[group / 8];
    FourPixels<T> pixels;
    T label = 0;
#pragma unroll
    for (int k = 0; k < 4; ++k) {
      const int bit = group % 8 * 4 + k;
      const bool is_set = own.pixels >> bit & 1;
      if (is_set && (k == 0 || (own.starts >> bit & 1))) {
        const uint32 top = forest.top(group / 8 * 32 + own.run_at(bit));
        label = T(top >= labelled ? top - labelled : 0);
      }
      pixels.at[k] = is_set ? label : T(0);
    }
    store_pixels(results, 4 * group, int(count), pixels);
  }
}
