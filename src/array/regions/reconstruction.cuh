// Morphological reconstruction, by tiles that each settle in shared memory and then wake their neighbours.
// Values only rise, towards one fixed point, so the order in which the tiles run changes nothing.

// A position in a stack of volumes.
struct Voxel {
  int64 at[3], volume;

  __device__ Voxel(int64 index, const Numbers<3>& extents) {
#pragma unroll
    for (int axis = 0; axis < 3; ++axis) {
      const int64 rest = extents[axis] == 1 ? index : index / extents[axis];
      at[axis] = index - rest * extents[axis];
      index = rest;
    }
    volume = index;
  }

  // The index of the position so far from this one, or -1 if that is outside.
  __device__ int64 moved(int i, int j, int k, const Numbers<3>& extents) const {
    const int64 x = at[0] + i, y = at[1] + j, z = at[2] + k;
    if (uint64(x) >= extents[0] || uint64(y) >= extents[1] || uint64(z) >= extents[2]) return -1;
    return x + extents[0] * (y + extents[1] * (z + extents[2] * volume));
  }

  __device__ int64 neighbour(int cell, const Numbers<3>& extents) const {
    return moved(cell % 3 - 1, cell / 3 % 3 - 1, cell / 9 - 1, extents);
  }
};

template <class T>
__device__ inline T least_value() {
  if constexpr (is_float<T>) {
    return -infinity<T>();
  } else {
    return Limits<T>::lowest;
  }
}

// A tile has at most 1,024 pixels, and a halo along each axis that is longer than 1. It runs if `wakes` has
// reached this `round`. The last of `wakes` is the latest round for which any tile was woken.
template <class T>
__device__ void settle_tiles(T* values, uint32* wakes, const T* mask, const uint8* gates, Numbers<3> extents,
                             Numbers<3> tile, Numbers<3> tiles, int64 touching, int64 round) {
  __shared__ T patch[4 * 4 * 258];
  __shared__ int steps[28];  // 26 at most, but the compiler reads them in fours
  if (!__syncthreads_or(threadIdx.x == 0 && wakes[blockIdx.x] >= round)) return;
  const Voxel block(blockIdx.x, tiles);
  Voxel corner = block;
  int halo[3], sides[3];
#pragma unroll
  for (int axis = 0; axis < 3; ++axis) {
    corner.at[axis] *= tile[axis];
    halo[axis] = extents[axis] > 1;
    sides[axis] = int(tile[axis]) + 2 * halo[axis];
  }
  const auto offset = [&](int i, int j, int k) { return i + sides[0] * (j + sides[1] * k); };
  for (int cell = threadIdx.x; cell < sides[0] * sides[1] * sides[2]; cell += 256) {
    const int64 index = corner.moved(cell % sides[0] - halo[0], cell / sides[0] % sides[1] - halo[1],
                                     cell / sides[0] / sides[1] - halo[2], extents);
    patch[cell] = index < 0 ? least_value<T>() : values[index];
  }
  const bool is_neighbour = threadIdx.x < 27 && (touching >> threadIdx.x & 1);
  if (is_neighbour) {
    const int i = threadIdx.x % 3 - 1, j = threadIdx.x / 3 % 3 - 1, k = threadIdx.x / 9 - 1;
    const bool exists = abs(i) <= halo[0] && abs(j) <= halo[1] && abs(k) <= halo[2];
    steps[__popc(uint32(touching) & ((1U << threadIdx.x) - 1))] = exists ? offset(i, j, k) : 0;
  }

  int64 indices[4];
  int cells[4];
  uint32 open[4];
  T limits[4], own[4];
#pragma unroll
  for (int n = 0; n < 4; ++n) {
    const int number = threadIdx.x + 256 * n;
    const int i = number % int(tile[0]), j = number / int(tile[0]) % int(tile[1]),
              k = number / int(tile[0] * tile[1]);
    indices[n] = k < tile[2] ? corner.moved(i, j, k, extents) : -1;
    const bool exists = indices[n] >= 0;
    cells[n] = exists ? offset(i + halo[0], j + halo[1], k + halo[2]) : offset(halo[0], halo[1], halo[2]);
    open[n] = !exists ? 0 : gates != nullptr ? gates[indices[n]] : ~0U;
    limits[n] = own[n] = least_value<T>();
    if (exists) limits[n] = mask[indices[n]], own[n] = values[indices[n]];
  }
  __syncthreads();

  uint32 risen = 0;
  for (bool goes_on = true; goes_on;) {
    T highest[4] = {own[0], own[1], own[2], own[3]};
    for (int k = 0; k < __popc(uint32(touching)); ++k) {
#pragma unroll
      for (int n = 0; n < 4; ++n) {
        const T other = patch[cells[n] + steps[k]];
        if ((open[n] >> k & 1) && other > highest[n]) highest[n] = other;
      }
    }
    __syncthreads();
    uint32 rises = 0;
#pragma unroll
    for (int n = 0; n < 4; ++n) {
      const T value = limits[n] < highest[n] ? limits[n] : highest[n];
      if (value > own[n]) patch[cells[n]] = own[n] = value, rises |= 1 << n;
    }
    risen |= rises;
    goes_on = __syncthreads_or(rises);
  }

#pragma unroll
  for (int n = 0; n < 4; ++n) {
    if (risen >> n & 1) values[indices[n]] = own[n];
  }
  if (!__syncthreads_or(risen) || threadIdx.x >= 27 || threadIdx.x == 13) return;
  const int64 other = block.neighbour(threadIdx.x, tiles);
  if (other >= 0) wakes[other] = wakes[gridDim.x] = uint32(round + 1);
}

// With no `peaks`, finds those: the pixels that have no higher neighbour. With them, finds the peaks that are
// level with a neighbour that is none.
template <class T>
__device__ void survey_peaks(bool* results, const T* values, const bool* peaks, Numbers<3> extents,
                             int64 touching, int64 count) {
  for (const int64 index : each_of(count)) {
    const Voxel voxel(index, extents);
    const T own = values[index];
    const bool may_be = peaks != nullptr ? peaks[index] : own == own;
    bool is_found = false;
    for (uint32 cells = may_be ? uint32(touching) : 0; cells != 0 && !is_found; cells &= cells - 1) {
      const int64 other = voxel.neighbour(__ffs(cells) - 1, extents);
      is_found =
          other >= 0 && (peaks != nullptr ? values[other] == own && !peaks[other] : values[other] > own);
    }
    results[index] = may_be && is_found == (peaks != nullptr);
  }
}
