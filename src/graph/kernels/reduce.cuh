// Reduces what a generated body computes, in one launch and in the same order on every run.
//
// A reducer is an aggregate of at most 32 bytes with these members:
//   static R start();
//   void add(Element value, Index position);
//   void merge(const R& other);
//   Result value() const;
//   int64 position() const;                   // of the element that was chosen, if any was

struct ReductionMemory {
  void* values;
  double* positions;  // one-based
  void* partials;
};

// Blocks that share a column count themselves in here, and the last leaves it at zero for the next launch.
__device__ unsigned tickets[2048];

// The team is the threads of a block that share a slot. Neighbours in x always read neighbours in memory.
struct Team {
  Index member, size, slot;
  unsigned thread = threadIdx.y * blockDim.x + threadIdx.x;

  __device__ explicit Team(Index block_column)
      : member(first_axis_reduced ? threadIdx.x : threadIdx.y),
        size(first_axis_reduced ? blockDim.x : blockDim.y),
        slot(first_axis_reduced ? block_column * blockDim.y + threadIdx.y
                                : block_column * blockDim.x + threadIdx.x) {}

  // Leaves the whole team's results with member 0. Every thread of the block must call it.
  template <class Reducer, int count>
  __device__ void combine(Reducer* own, Reducer (&posted)[count][block_threads]) const {
    const unsigned pitch = first_axis_reduced ? 1 : blockDim.x;
#pragma unroll 1
    for (Index half = size / 2; half > 0; half /= 2) {
#pragma unroll
      for (int k = 0; k < count; ++k) {
        if (member >= half && member < 2 * half) posted[k][thread] = own[k];
      }
      __syncthreads();
#pragma unroll
      for (int k = 0; k < count; ++k) {
        if (member < half) own[k].merge(posted[k][thread + half * pitch]);
      }
    }
    if (size > 1) __syncthreads();
  }
};

constexpr int first_kept_axis = 1 + other_reduced_axes;
constexpr int results_per_slot = first_axis_reduced ? 1 : lanes;

// Moves `tile` to a slot's item of work, and returns its place along the other reduced axes.
__device__ __forceinline__ Index move_to_item(Tile& tile, const Geometry& geometry, Index item) {
  Index outer = item;
  if constexpr (first_axis_reduced) {
    outer = other_reduced_axes > 0 ? item / geometry.tiles : 0;
    tile.move_to_tile(geometry, item - outer * geometry.tiles);
  }
  tile.move_along<1, first_kept_axis>(geometry, outer);
  return outer;
}

// Blocks take contiguous shares of the work; within a share the team's members take turns.
template <class Reducer, class Body>
__device__ __forceinline__ void accumulate(const Body& body, const Team& team, Index part, Index parts,
                                           Tile& tile, Reducer (&totals)[results_per_slot]) {
  using Values = Pack<typename Body::Element>;
  const Geometry& geometry = body.geometry;
  const auto add = [&](const Values& values, const Tile& at, Index outer) {
#pragma unroll
    for (int lane = 0; lane < lanes; ++lane) {
      if constexpr (first_axis_reduced) {
        if (at.has(lane)) totals[0].add(values.lane[lane], outer * geometry.extents[0] + at.row(lane));
      } else {
        totals[lane].add(values.lane[lane], outer);
      }
    }
  };
  const Index round = parts * team.size;
  const Index share = (geometry.work + round - 1) / round * team.size;
  const Index end = (part + 1) * share < geometry.work ? (part + 1) * share : geometry.work;
  Index item = part * share + team.member;

  if constexpr (batch > 1) {
#pragma unroll 1
    for (; item + (batch - 1) * team.size < end; item += batch * team.size) {
      Tile tiles[batch];
      Index outer[batch];
      Values values[batch];
      bool are_whole = true;
#pragma unroll
      for (int k = 0; k < batch; ++k) {
        outer[k] = move_to_item(tiles[k] = tile, geometry, item + k * team.size);
        are_whole &= tiles[k].is_whole;
      }
      if (!are_whole) break;
#pragma unroll
      for (int k = 0; k < batch; ++k) body(tiles[k].known_whole(), values[k]);
#pragma unroll
      for (int k = 0; k < batch; ++k) add(values[k], tiles[k].known_whole(), outer[k]);
    }
  }
#pragma unroll 1
  for (; item < end; item += team.size) {
    const Index outer = move_to_item(tile, geometry, item);
    if (tile.remaining <= 0) continue;
    Values values;
    body(tile, values);
    add(values, tile, outer);
  }
}

// True in the block that is the last of its column to have posted its partial results.
__device__ inline bool is_last_to_finish(unsigned* ticket, unsigned blocks) {
  __shared__ bool last;
  __threadfence();
  __syncthreads();
  if (threadIdx.x == 0 && threadIdx.y == 0) last = atomicInc(ticket, blocks - 1) == blocks - 1;
  __syncthreads();
  __threadfence();
  return last;
}

template <class Reducer, class Body>
__device__ __forceinline__ void reduce(const Body& body) {
  static_assert(sizeof(Reducer) <= 32);
  const Geometry& geometry = body.geometry;
  const Index split = geometry.block() / unsigned(geometry.block_columns);
  const Index block_column = geometry.block() - split * geometry.block_columns;
  const Team team(block_column);

  Tile tile;
  Index kept = team.slot;
  bool active = team.slot < geometry.slots;
  if constexpr (!first_axis_reduced) {
    kept = team.slot / geometry.tiles;
    tile.move_to_tile(geometry, team.slot - kept * geometry.tiles);
    active = active && tile.remaining > 0;
  }
  tile.move_along<first_kept_axis, rank>(geometry, kept);

  Reducer totals[results_per_slot];
  // Small reducers are combined all at once, which saves barriers.
  constexpr int together = sizeof(totals) <= 32 ? results_per_slot : 1;
  __shared__ Reducer posted[together][block_threads];

  // A light reduction takes a long share in two halves, so that going backwards it starts near where the last
  // kernel stopped. They are merged in one order, whichever came first. The first waits in shared memory: in
  // a second array, a reducer with padding is miscompiled by CUDA 13.0.
  constexpr bool can_halve = batch > 1 && together > 1;
  const int halves = can_halve && geometry.work >= 16 * geometry.splits * team.size ? 2 : 1;
#pragma unroll 1
  for (int turn = 0; turn < halves; ++turn) {
#pragma unroll
    for (int result = 0; result < results_per_slot; ++result) {
      if (can_halve && turn > 0) posted[result][team.thread] = totals[result];
      totals[result] = Reducer::start();
    }
    const Index half = geometry.backwards ? halves - 1 - turn : turn;
    if (active) accumulate(body, team, halves * split + half, halves * geometry.splits, tile, totals);
  }
#pragma unroll
  for (int result = 0; result < together; ++result) {
    if (halves == 1) break;
    Reducer& other = posted[result][team.thread];
    if (!geometry.backwards) {
      const Reducer second = totals[result];
      totals[result] = other;
      other = second;
    }
    totals[result].merge(other);
  }

  // Once for the block's own results, and in the last block again for those of all. As a loop, it compiles
  // once.
#pragma unroll 1
  for (bool is_complete = geometry.splits == 1;; is_complete = true) {
    for (int result = 0; result < results_per_slot; result += together) team.combine(totals + result, posted);
    if (is_complete) break;
    const auto partial = [&](Index from, int result) -> Reducer& {
      return static_cast<Reducer*>(
          body.reduction.partials)[(from * results_per_slot + result) * geometry.slots + team.slot];
    };
#pragma unroll
    for (int result = 0; result < results_per_slot; ++result) {
      if (active && team.member == 0) partial(split, result) = totals[result];
    }
    if (!is_last_to_finish(tickets + block_column, geometry.splits)) return;
#pragma unroll
    for (int result = 0; result < results_per_slot; ++result) {
      totals[result] = Reducer::start();
#pragma unroll 1
      for (Index from = team.member; active && from < geometry.splits; from += team.size) {
        totals[result].merge(partial(from, result));
      }
    }
  }

  if (!active || team.member != 0) return;
  auto* values = static_cast<decltype(totals[0].value())*>(body.reduction.values);
#pragma unroll
  for (int result = 0; result < results_per_slot; ++result) {
    if (!first_axis_reduced && !tile.has(result)) break;
    const Index element = first_axis_reduced ? kept : kept * geometry.extents[0] + tile.row(result);
    if (values != nullptr) values[element] = totals[result].value();
    if (body.reduction.positions != nullptr)
      body.reduction.positions[element] = totals[result].position() + 1;
  }
}
