// Reduces what a generated body computes, in one launch and in the order that schedule/reduction_order.hpp
// gives. Where a team of threads has a whole line, further stages can follow, which see the line's results.
//
// A reducer is an aggregate of at most 32 bytes with these members:
//   static R start();
//   void add(Element value, Index position);
//   void merge(const R& other);
//   Result value() const;
//   int64 position() const;                   // of the element that was chosen, if any was

// The reducers of one stage, as one.
template <class... Reducers>
struct Totals {
  struct Runs {
    __device__ void end(Totals&) {}
  };
  __device__ static Totals start() { return {}; }
};

template <class Reducer>
struct Totals<Reducer> {
  Reducer first;

  struct Runs {
    Run<Reducer> first;

    template <class Element>
    __device__ void add(Totals& totals, Index position, Element element) {
      first.add(totals.first, element, position);
    }
    __device__ void end(Totals& totals) { first.end(totals.first); }
  };
  __device__ static Totals start() { return {Reducer::start()}; }
  __device__ void merge(const Totals& other) { first.merge(other.first); }
};

template <class Reducer, class Second, class... Others>
struct Totals<Reducer, Second, Others...> {
  using Rest = Totals<Second, Others...>;
  Reducer first;
  Rest rest;

  struct Runs {
    Run<Reducer> first;
    typename Rest::Runs rest;

    template <class Element, class... Elements>
    __device__ void add(Totals& totals, Index position, Element element, Elements... others) {
      first.add(totals.first, element, position);
      rest.add(totals.rest, position, others...);
    }
    __device__ void end(Totals& totals) {
      first.end(totals.first);
      rest.end(totals.rest);
    }
  };
  __device__ static Totals start() { return {Reducer::start(), Rest::start()}; }
  __device__ void merge(const Totals& other) {
    first.merge(other.first);
    rest.merge(other.rest);
  }
};

// The generated text gives each stage its Totals, as `Type`.
template <int stage>
struct TotalsOf;

constexpr int results_per_slot = along_first_axis ? 1 : lanes;

template <class Total>
struct Accumulator {
  Total totals[results_per_slot];
  typename Total::Runs runs[results_per_slot];
  Index item;
  bool is_quick = false;  // see quick.cuh
  RareOperands rare_operands;

  __device__ void start() {
#pragma unroll
    for (int result = 0; result < results_per_slot; ++result) {
      totals[result] = Total::start();
      runs[result] = {};
    }
  }

  template <class... Elements>
  __device__ void add(const Tile& tile, int lane, Elements... elements) {
    if constexpr (!along_first_axis) {
      runs[lane].add(totals[lane], item, elements...);
    } else if (tile.has(lane)) {
      runs[0].add(totals[0], item * lanes + lane, elements...);
    }
  }

  __device__ void end_run() {
#pragma unroll
    for (int result = 0; result < results_per_slot; ++result) runs[result].end(totals[result]);
  }
};

// Blocks that share a column count themselves in here, and the last leaves it at zero for the next launch.
__device__ unsigned tickets[2048];

// The team is the threads of a block that share a slot. Neighbours in x always read neighbours in memory.
struct Team {
  Index member, size, slot, block_column, split;
  unsigned thread = threadIdx.y * blockDim.x + threadIdx.x;
  unsigned pitch = along_first_axis ? 1 : blockDim.x;
  bool is_active;

  template <class Body>
  __device__ explicit Team(const Body& body)
      : member(along_first_axis ? threadIdx.x : threadIdx.y),
        size(fixed_team > 0     ? fixed_team
             : along_first_axis ? blockDim.x
                                : blockDim.y) {
    split = is_split ? block_of(body) / unsigned(body.block_columns) : 0;
    block_column = block_of(body) - split * body.block_columns;
    slot =
        along_first_axis ? block_column * blockDim.y + threadIdx.y : block_column * blockDim.x + threadIdx.x;
    is_active = slot < body.slots;
  }

  // Leaves the whole team's results with member 0. Every thread of the block must call it.
  template <class Total, int count>
  __device__ void combine(Total* own, Total (&published)[count][block_threads]) const {
#pragma unroll 1
    for (Index half = size / 2; half > 0; half /= 2) {
#pragma unroll
      for (int k = 0; k < count; ++k) {
        if (member >= half && member < 2 * half) published[k][thread] = own[k];
      }
      __syncthreads();
#pragma unroll
      for (int k = 0; k < count; ++k) {
        if (member < half) own[k].merge(published[k][thread + half * pitch]);
      }
    }
  }

  // Then gives them to every member.
  template <class Total, int count>
  __device__ void announce(Total* own, Total (&published)[count][block_threads]) const {
#pragma unroll
    for (int k = 0; k < count; ++k) {
      if (member == 0) published[k][thread] = own[k];
    }
    __syncthreads();
#pragma unroll
    for (int k = 0; k < count; ++k) own[k] = published[k][thread - member * pitch];
  }
};

template <class Body>
struct Worker {
  const Body& body;
  const Team team;
  Tile tile;
  typename Body::ThreadState state{};
  typename Body::Kept kept[kept_tiles > 0 ? kept_tiles : 1];

  __device__ explicit Worker(const Body& generated) : body(generated), team(generated) {
    if constexpr (along_first_axis) {
      tile.locate<leading_axes, rank>(body.extents, team.slot);
    } else {
      tile.lay_out<leading_axes>(body.extents, team.slot * lanes, body.leading_count, !is_ragged);
    }
  }

  template <int stage, class Total>
  __device__ __forceinline__ void visit(Accumulator<Total>& sum, Index item, int turn, bool is_whole = true) {
    if constexpr (along_first_axis) {
      tile.lay_out<leading_axes>(body.extents, item * lanes, body.leading_count, is_whole);
    } else {
      tile.locate<leading_axes, rank>(body.extents, item);
    }
    sum.item = item;
    body.template run<stage>(tile, state, kept + turn, sum);
  }

  // Parts are contiguous shares of the work; within one the team's members take turns.
  template <int stage, class Total>
  __device__ __forceinline__ void accumulate(Accumulator<Total>& sum, Index part, Index parts) {
    if constexpr (kept_tiles > 0) {
#pragma unroll
      for (int turn = 0; turn < kept_tiles; ++turn) {
        const Index item = team.member + turn * team.size;
        if (!fills_kept_tiles && item >= body.work) break;
        visit<stage>(sum, item, turn);
        if (turn % run_length == run_length - 1) sum.end_run();
      }
    } else {
      const Index round = parts * team.size;
      const Index share = (body.work + round - 1) / round * team.size;
      const Index end = (part + 1) * share < body.work ? (part + 1) * share : body.work;
      constexpr bool has_last_part = is_ragged && along_first_axis;
      const Index end_of_whole = has_last_part && end == body.work ? end - 1 : end;
      Index item = part * share + team.member;
#pragma unroll 1
      for (; batch > 1 && sum.is_quick == tries_quickly && item + (run_length - 1) * team.size < end_of_whole;
           sum.end_run()) {
#pragma unroll batch
        for (int turn = 0; turn < run_length; ++turn, item += team.size) visit<stage>(sum, item, 0);
      }
#pragma unroll 1
      while (item < end_of_whole) {
        const Index end_of_run = item + run_length * team.size;
        const Index stop = end_of_run < end_of_whole ? end_of_run : end_of_whole;
#pragma unroll 1
        do visit<stage>(sum, item, 0);
        while ((item += team.size) < stop);
        if (item == end_of_run) sum.end_run();
      }
      if (has_last_part && item < end) visit<stage>(sum, item, 0, false);
    }
    sum.end_run();
  }

  // A thread that meets a rare operand does its part again, in the usual way.
  template <int stage, class Total>
  __device__ __forceinline__ void accumulate_exactly(Accumulator<Total>& sum, Index part, Index parts) {
    if constexpr (tries_quickly) {
      const auto before = state;
      sum.is_quick = true;
      sum.rare_operands = {};
      accumulate<stage>(sum, part, parts);
      if (!sum.rare_operands.are_any()) return;
      state = before;
      sum.is_quick = false;
      sum.start();
    }
    accumulate<stage>(sum, part, parts);
  }

  // A long share goes in two halves, so that going backwards it starts near where the last kernel stopped.
  // They are merged in one order, whichever came first. The first waits as plain words, which keeps it out of
  // the registers, and because CUDA 13.0 miscompiles a second array of a reducer with padding.
  template <int stage, class Total>
  __device__ __forceinline__ void accumulate_share(Accumulator<Total>& sum) {
    constexpr int words = (sizeof(Total) + 3) / 4;
    volatile unsigned waiting[results_per_slot][words];
#pragma unroll 1
    for (int turn = 0; turn < halves; ++turn) {
#pragma unroll
      for (int result = 0; result < results_per_slot && turn > 0; ++result) {
        unsigned copy[words];
        memcpy(copy, sum.totals + result, sizeof(Total));
        for (int word = 0; word < words; ++word) waiting[result][word] = copy[word];
      }
      sum.start();
      const Index half = body.backwards ? halves - 1 - turn : turn;
      if (team.is_active)
        accumulate_exactly<stage>(sum, halves * team.split + half, halves * (is_split ? body.splits : 1));
    }
    if constexpr (halves > 1 && !is_same<Total, Totals<>>) {
#pragma unroll
      for (int result = 0; result < results_per_slot; ++result) {
        unsigned copy[words];
        for (int word = 0; word < words; ++word) copy[word] = waiting[result][word];
        Total other;
        memcpy(&other, copy, sizeof(Total));
        const Total own = sum.totals[result];
        if (!body.backwards) sum.totals[result] = other;
        sum.totals[result].merge(body.backwards ? other : own);
      }
    }
  }

  // True in the block that is the last of its column to have published its partial results.
  __device__ bool is_last_to_finish() const {
    __shared__ bool last;
    __threadfence();
    __syncthreads();
    const unsigned blocks = body.splits;
    if (team.thread == 0) last = atomicInc(tickets + team.block_column, blocks - 1) == blocks - 1;
    __syncthreads();
    __threadfence();
    return last;
  }

  // False in a block that leaves the results to another.
  template <bool announces, class Total>
  __device__ __forceinline__ bool combine(Total (&totals)[results_per_slot]) {
    // Small reducers are combined all at once, which saves barriers.
    constexpr int together = sizeof(totals) <= 32 ? results_per_slot : 1;
    __shared__ Total published[together][block_threads];

    // Once for the block's own results, and in the last block again for those of all. As a loop, it compiles
    // once.
#pragma unroll 1
    for (bool is_complete = !is_split;; is_complete = true) {
#pragma unroll
      for (int result = 0; result < results_per_slot; result += together) {
        if (result > 0 || stages > 1) __syncthreads();
        team.combine(totals + result, published);
        if constexpr (announces) team.announce(totals + result, published);
      }
      if (is_complete) return true;
      Total* const partials = static_cast<Total*>(body.partials) + team.slot;
#pragma unroll
      for (int result = 0; result < results_per_slot; ++result) {
        if (team.is_active && team.member == 0)
          partials[(team.split * results_per_slot + result) * body.slots] = totals[result];
      }
      if (!is_last_to_finish()) return false;
#pragma unroll
      for (int result = 0; result < results_per_slot; ++result) {
        totals[result] = Total::start();
#pragma unroll 1
        for (Index from = team.member; team.is_active && from < body.splits; from += team.size)
          totals[result].merge(partials[(from * results_per_slot + result) * body.slots]);
      }
    }
  }

  template <int stage>
  __device__ __forceinline__ void run_stages() {
    using Total = typename TotalsOf<stage>::Type;
    Accumulator<Total> sum;
    accumulate_share<stage>(sum);
    if constexpr (!is_same<Total, Totals<>>) {
      if (!combine<(stage + 1 < stages)>(sum.totals)) return;
#pragma unroll
      for (int result = 0; result < results_per_slot; ++result) {
        const bool writes = team.is_active && team.member == 0 && (along_first_axis || tile.has(result));
        body.template conclude<stage>(sum.totals[result], state, result,
                                      team.slot * results_per_slot + result, writes);
      }
    }
    if constexpr (stage + 1 < stages) run_stages<stage + 1>();
  }
};

template <class Body>
__device__ __forceinline__ void run_skeleton(const Body& body) {
  Worker<Body> worker(body);
  worker.template run_stages<0>();
  body.report(worker.state);
}
