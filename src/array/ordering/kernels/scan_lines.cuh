// Inclusive scans along any dimension. Lines are cut into chunks, and `width` lanes of a warp share a chunk.

struct Walk {
  int64 inner, length, outer, chunk, chunks, width, reverse;

  __device__ Walk(Numbers<7> n)
      : inner(n[0]), length(n[1]), outer(n[2]), chunk(n[3]), chunks(n[4]), width(n[5]), reverse(n[6]) {}
};

template <class Scan>
__device__ inline Scan from_lane(Scan own, int lane) {
  uint32 words[(sizeof(Scan) + 3) / 4] = {};
  memcpy(words, &own, sizeof(Scan));
#pragma unroll
  for (uint32& word : words) word = __shfl_sync(~0U, word, lane);
  memcpy(&own, words, sizeof(Scan));
  return own;
}

// `before` holds what precedes each chunk but the first of a line; `totals` gets each chunk's own.
template <class Scan, class Input, class Lift, class Store>
__device__ inline void walk_chunks(Walk walk, const Input* input, const Scan* before, Scan* totals, Lift lift,
                                   Store store) {
  constexpr int steps = sizeof(Input) <= 8 ? 8 : 2;  // loads in flight
  const int width = int(walk.width), across = 32 / width;
  const int lane = threadIdx.x % 32, rank = lane / across;
  const int64 tasks = walk.inner * walk.chunks * walk.outer;
  for (int64 thread : each_of((tasks * width + 31) / 32 * 32)) {
    const int64 task = thread / 32 * across + lane % across;
    const int64 column = task / walk.inner, page = column / walk.chunks, chunk = column - page * walk.chunks;
    const int64 origin = task - column * walk.inner + page * walk.inner * walk.length;
    const int64 first = chunk * walk.chunk + rank, end = task < tasks ? walk.length : 0;
    const auto position_of = [&](int64 count) { return walk.reverse ? walk.length - 1 - count : count; };
    Scan carry = before != nullptr && chunk > 0 && task < tasks ? before[task - walk.inner] : Scan::start();
    for (int64 done = 0; done < walk.chunk; done += steps * width) {
      Input loaded[steps];
#pragma unroll
      for (int step = 0; step < steps; ++step) {
        const int64 count = first + done + step * width;
        if (count < end) loaded[step] = input[origin + position_of(count) * walk.inner];
      }
#pragma unroll
      for (int step = 0; step < steps; ++step) {
        if (done + step * width >= walk.chunk) break;
        const int64 count = first + done + step * width, position = position_of(count);
        Scan own = count < end ? lift(loaded[step], position) : Scan::start();
#pragma unroll 1
        for (int gap = across; gap < 32; gap *= 2) {
          const Scan earlier = from_lane(own, (lane - gap) & 31);
          if (lane >= gap) own = earlier.then(own);
        }
        own = carry.then(own);
        if (count < end) store(origin + position * walk.inner, own);
        carry = width > 1 ? from_lane(own, lane | (32 - across)) : own;
      }
    }
    if (totals != nullptr && task < tasks && rank == 0) totals[task] = carry;
  }
}

// Any of the last four may be null, and `output` may be `input`.
template <class Scan, class T = typename Scan::Element>
__device__ void scan_elements(Walk walk, const typename Scan::Element* input, const Scan* before,
                              Scan* totals, typename Scan::Element* output, double* positions) {
  walk_chunks<Scan>(
      walk, input, before, totals, [](T element, int64 position) { return Scan::of(element, position); },
      [=](int64 at, Scan scan) {
        if (output != nullptr) output[at] = scan.value();
        if (positions != nullptr) positions[at] = double(scan.position() + 1);
      });
}

template <class Scan>
__device__ void scan_totals(Walk walk, Scan* totals) {
  walk_chunks<Scan>(
      walk, totals, nullptr, nullptr, [](Scan scan, int64) { return scan; },
      [=](int64 at, Scan scan) { totals[at] = scan; });
}
