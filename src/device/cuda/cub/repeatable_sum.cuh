// A running sum of floats in one pass, grouped alike in every run; CUB's grouping depends on timing.
// Each block takes a tile and posts its total. The last of 32 tiles also posts theirs, the last of 32 such
// groups theirs, and so on, so what precedes a tile is at most 31 totals from each level.
#pragma once

#include <cstdint>

namespace repeatable_sum {

constexpr int threads = 256;
constexpr int rounds = 24;  // loads in flight, which must hide the wait for earlier tiles

template <class T>
struct alignas(16) Pack {
  static constexpr int size = 16 / sizeof(T);
  T items[size];
};

template <class T>
constexpr int tile_size = threads* rounds* Pack<T>::size;

// The inverted bits of a double, so that zero means not yet posted.
using Slot = unsigned long long;

__device__ inline void post(volatile Slot* slot, double total) {
  const Slot bits = ~static_cast<Slot>(__double_as_longlong(total));
  *slot = bits == 0 ? 1 : bits;
}

template <class T>
__device__ inline T scan_warp(T own, int lane) {
#pragma unroll
  for (int gap = 1; gap < 32; gap *= 2) {
    const T earlier = __shfl_up_sync(~0U, own, gap);
    if (lane >= gap) own = earlier + own;
  }
  return own;
}

// A whole warp calls it. A total is posted before any higher level is waited for, so no waits form a chain.
__device__ inline double sum_before(volatile Slot* slots, double total, int lane) {
  double before = -0.0;
  bool ends_group = true;
  unsigned position = blockIdx.x;
  for (unsigned count = gridDim.x; ends_group || position > 0; slots += count, count /= 32, position /= 32) {
    if (ends_group && lane == 0) post(slots + position, total);
    const int earlier = static_cast<int>(position % 32);
    Slot bits = lane < earlier ? 0 : ~static_cast<Slot>(__double_as_longlong(-0.0));
    while (bits == 0) bits = slots[position - earlier + lane];
    const double part = __shfl_sync(~0U, scan_warp(__longlong_as_double(~bits), lane), 31);
    before = part + before;
    total = part + total;
    ends_group = ends_group && earlier == 31;
  }
  return before;
}

template <class T>
__global__ void __launch_bounds__(threads, 2)
    sum_tiles(const T* input, T* output, std::int64_t count, Slot* slots) {
  constexpr int size = Pack<T>::size;
  __shared__ T warp_totals[threads / 32];
  __shared__ T before_tile;
  const int lane = threadIdx.x % 32;
  const int warp = threadIdx.x / 32;
  const std::int64_t start = std::int64_t{blockIdx.x} * tile_size<T>;
  const std::int64_t first = start + (warp * rounds * 32 + lane) * size;
  const bool is_whole =
      start + tile_size<T> <= count &&
      (reinterpret_cast<std::uintptr_t>(input) | reinterpret_cast<std::uintptr_t>(output)) % 16 == 0;
  Pack<T> packs[rounds];
#pragma unroll
  for (int round = 0; round < rounds; ++round) {
    const std::int64_t at = first + round * 32 * size;
    if (is_whole) {
      packs[round] = *reinterpret_cast<const Pack<T>*>(input + at);
      continue;
    }
#pragma unroll
    for (int item = 0; item < size; ++item)
      packs[round].items[item] = at + item < count ? input[at + item] : -T(0);
  }

  T carry = -T(0);
#pragma unroll
  for (Pack<T>& pack : packs) {
#pragma unroll
    for (int item = 1; item < size; ++item) pack.items[item] += pack.items[item - 1];
    const T through_own = carry + scan_warp(pack.items[size - 1], lane);
    const T through_previous = __shfl_up_sync(~0U, through_own, 1);
#pragma unroll
    for (T& item : pack.items) item += lane == 0 ? carry : through_previous;
    carry = __shfl_sync(~0U, through_own, 31);
  }
  if (lane == 0) warp_totals[warp] = carry;
  __syncthreads();

  T before = -T(0);
  const int earlier_warps = warp == 0 ? threads / 32 : warp;
  for (int other = 0; other < earlier_warps; ++other) before += warp_totals[other];
  if (warp == 0) {
    const double earlier_tiles = sum_before(slots, before, lane);
    if (lane == 0) before_tile = T(earlier_tiles);
    before = -T(0);
  }
  __syncthreads();
  const T offset = before_tile;

#pragma unroll
  for (int round = 0; round < rounds; ++round) {
    const std::int64_t at = first + round * 32 * size;
#pragma unroll
    for (T& item : packs[round].items) item = offset + (before + item);
    if (is_whole) {
      *reinterpret_cast<Pack<T>*>(output + at) = packs[round];
      continue;
    }
#pragma unroll
    for (int item = 0; item < size; ++item) {
      if (at + item < count) output[at + item] = packs[round].items[item];
    }
  }
}

// As in CUB, a call with no memory only sets `bytes`. `output` may be `input`.
template <class T>
cudaError_t run(void* memory, std::size_t& bytes, const T* input, T* output, std::int64_t count) {
  const auto tiles = static_cast<unsigned>((count + tile_size<T> - 1) / tile_size<T>);
  bytes = (tiles + tiles / 31) * sizeof(Slot);
  if (memory == nullptr) return cudaSuccess;
  const cudaError_t status = cudaMemsetAsync(memory, 0, bytes);
  if (status != cudaSuccess) return status;
  sum_tiles<<<tiles, threads>>>(input, output, count, static_cast<Slot*>(memory));
  return cudaPeekAtLastError();
}

}  // namespace repeatable_sum
