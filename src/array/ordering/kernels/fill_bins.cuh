// Combines values into bins. Atomics on one address take turns, so each block collects the bins that it
// meets first in shared memory, in several copies; bins that most elements hit are surely among those.

// A bin with every bit set takes nothing. Each block has `share` consecutive elements.
// Where lines have bins of their own, `lines` is the stride along one, and the sizes of a page of elements
// and of a page of bins; otherwise it is zeros.
template <class Rule, class Stored, class Bin, int slot_bits>
__device__ void fill_bins(const Stored* __restrict__ bins, const typename Rule::Input* __restrict__ values,
                          int64 count, int64 share, Numbers<3> lines, int64 bin_count, int copy_bits,
                          typename Rule::Total* totals) {
  using Partial = typename Rule::Partial;
  constexpr Bin none = ~Bin(0);
  constexpr int steps = 4;  // loads in flight
  __shared__ Bin owners[1 << slot_bits];
  __shared__ Partial partials[1 << slot_bits];
  for (int slot = threadIdx.x; slot < 1 << slot_bits; slot += blockDim.x) {
    owners[slot] = none;
    partials[slot] = 0;
  }
  __syncthreads();

  // Blocks hash differently, so that two busy bins want the same position in few of them.
  const int position_bits = slot_bits - copy_bits, copy = threadIdx.x & ((1 << copy_bits) - 1);
  const uint32 multiplier = 0x9E3779B1 * (2 * blockIdx.x + 1);
  const bool all_fit = bin_count <= 1 << position_bits;
  const int64 begin = blockIdx.x * share, end = begin + share < count ? begin + share : count;
  for (int64 first = begin + threadIdx.x; first < end; first += steps * blockDim.x) {
    Stored stored[steps];
    Partial terms[steps];
#pragma unroll
    for (int step = 0; step < steps; ++step) {
      const int64 at = first + step * blockDim.x;
      stored[step] = at < end ? bins[at] : Stored(none);
      terms[step] = at < end ? Rule::read(values, at) : 0;
    }
#pragma unroll
    for (int step = 0; step < steps; ++step) {
      if (stored[step] == Stored(none)) continue;
      const int64 at = first + step * blockDim.x;
      const Bin bin =
          lines[0] == 0 ? stored[step] : at % lines[0] + stored[step] * lines[0] + at / lines[1] * lines[2];
      const uint32 position = all_fit ? uint32(bin) : uint32(bin) * multiplier >> (32 - position_bits);
      Bin owner = *static_cast<volatile Bin*>(owners + position);
      if (owner == none) owner = atomicCAS(owners + position, none, bin);
      if (owner == none || owner == bin) {
        Rule::add(partials + (position << copy_bits) + copy, terms[step]);
      } else {
        Rule::add(totals + bin, terms[step]);
      }
    }
  }
  __syncthreads();

  for (int position = threadIdx.x; position < 1 << position_bits; position += blockDim.x) {
    if (owners[position] == none) continue;
    Partial total = 0;
    for (int each = 0; each < 1 << copy_bits; ++each)
      total = Rule::join(total, partials[(position << copy_bits) + each]);
    Rule::add(totals + owners[position], total);
  }
}
