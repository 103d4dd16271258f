// Linear recurrences, parallel in time. What a chunk makes from rest can exceed the true result by the
// whole gain of a narrow filter and must then cancel. So chunks run in twice a double's precision, and
// the scan, whose errors meet that gain once more, in three times.

// Item k is chunk k / lines of line k % lines. In the first pass it starts at rest and leaves its final
// state, and the last `order` items find what becomes of each unit state with no input.
template <class T>
struct Chunk {
  WideOf<T, 3>* states;
  int64 item, order, lines;
  bool is_first_pass;
  int64 unit;  // negative for a true chunk
  int64 steps, position;

  __device__ Chunk(int64 number, bool first_pass, WideOf<T, 3>* all_states, const Numbers<6>& sizes)
      : states(all_states), item(number), order(sizes[0]), lines(sizes[1]), is_first_pass(first_pass) {
    const int64 stride = sizes[2], length = sizes[3], chunk = sizes[4], count = sizes[5];
    unit = is_first_pass ? item - (count - order) : -1;
    const int64 line = item % lines;
    const int64 first = unit >= 0 ? 0 : item / lines * chunk;
    steps = length - first < chunk ? length - first : chunk;
    position = line % stride + (line / stride * length + first) * stride;
  }

  __device__ WideOf<T, 2> initial(int64 k) const {
    const bool inherits = !is_first_pass && item >= lines && k < order;
    return inherits ? widened<2>(states[(item - lines) * order + k]) : widened<2>(T(k == unit ? 1 : 0));
  }

  __device__ void leave(int64 k, WideOf<T, 2> state) const {
    if (is_first_pass && k < order) states[item * order + k] = widened<3>(state);
  }
};

// A thread runs a chunk, with the state in its registers. The first pass has no `output`.
// `sizes` are the order, the lines, their stride and length, a chunk's length, and the items.
template <class T, int capacity>
__device__ void run_by_threads(T* output, const T* input, const T* a, WideOf<T, 3>* states, void*,
                               Numbers<6> sizes) {
  // Threads are a chunk apart in memory, so each takes whole sectors at a time.
  constexpr int batch = capacity <= 4 ? 8 : capacity <= 8 ? 4 : 1;
  const int64 stride = sizes[2];
  T feedback[capacity];
#pragma unroll
  for (int k = 0; k < capacity; ++k) feedback[k] = k < sizes[0] ? -a[k + 1] : T(0);

  for (const int64 item : each_of(sizes[5])) {
    const Chunk<T> chunk(item, output == nullptr, states, sizes);
    WideOf<T, 2> state[capacity];
#pragma unroll
    for (int k = 0; k < capacity; ++k) state[k] = chunk.initial(k);
    for (int64 step = 0, position = chunk.position; step < chunk.steps;
         step += batch, position += batch * stride) {
      T samples[batch];
#pragma unroll
      for (int s = 0; s < batch; ++s) {
        samples[s] = chunk.unit < 0 && step + s < chunk.steps ? input[position + s * stride] : T(0);
      }
#pragma unroll
      for (int s = 0; s < batch; ++s) {
        const auto y = multiply_add(widened<1>(samples[s]), widened<2>(T(1)), state[0]);
#pragma unroll
        for (int k = 0; k < capacity; ++k) {
          state[k] =
              multiply_add(widened<1>(feedback[k]), y, k + 1 < capacity ? state[k + 1] : widened<2>(T(0)));
        }
        samples[s] = convert<T>(narrowed(y));
      }
#pragma unroll
      for (int s = 0; s < batch; ++s) {
        if (output != nullptr && step + s < chunk.steps) output[position + s * stride] = samples[s];
      }
    }
#pragma unroll
    for (int k = 0; k < capacity; ++k) chunk.leave(k, state[k]);
  }
}

// The same for a longer state, which the threads of a block share as a ring.
template <class T>
__device__ void run_by_blocks(T* output, const T* input, const T* a, WideOf<T, 3>* states,
                              WideOf<T, 2>* rings, Numbers<6> sizes) {
  const int64 order = sizes[0];
  WideOf<T, 2>* ring = rings + blockIdx.x * (order + 1);
  for (int64 item = blockIdx.x; item < sizes[5]; item += gridDim.x) {
    const Chunk<T> chunk(item, output == nullptr, states, sizes);
    int64 head = 0;
    const auto slot = [&](int64 k) { return head + k <= order ? head + k : head + k - order - 1; };
    for (int64 k = threadIdx.x; k < order; k += blockDim.x) ring[k] = chunk.initial(k);
    __syncthreads();
    for (int64 step = 0, position = chunk.position; step < chunk.steps;
         ++step, position += sizes[2], head = slot(1)) {
      const auto y =
          multiply_add(widened<1>(chunk.unit < 0 ? input[position] : T(0)), widened<2>(T(1)), ring[head]);
      for (int64 k = threadIdx.x + 1; k <= order; k += blockDim.x) {
        ring[slot(k)] = multiply_add(widened<1>(-a[k]), y, k < order ? ring[slot(k)] : widened<2>(T(0)));
      }
      __syncthreads();
      // Only now, since `output` may be `input`.
      if (output != nullptr && threadIdx.x == 0) output[position] = convert<T>(narrowed(y));
    }
    for (int64 k = threadIdx.x; k < order; k += blockDim.x) chunk.leave(k, ring[slot(k)]);
    __syncthreads();
  }
}

// One step of the scan: each state takes in the one `distance` items before it, and the matrix is squared.
template <class T>
__device__ void double_reach(WideOf<T, 3>* next, const WideOf<T, 3>* states, int64 order, int64 known,
                             int64 distance) {
  const WideOf<T, 3>* matrix = states + known * order;
  for (const int64 element : each_of((known + order) * order)) {
    const int64 item = element / order;
    const int64 source = item < known ? item - distance : item;
    WideOf<T, 3> sum = item < known ? states[element] : widened<3>(T(0));
    for (int64 k = 0; source >= 0 && k < order; ++k) {
      // An unstable filter's matrix overflows, which must not disturb a state at rest.
      const WideOf<T, 3> earlier = states[source * order + k];
      if (narrowed(earlier) != 0)
        sum = multiply_add(matrix[k * order + element - item * order], earlier, sum);
    }
    next[element] = sum;
  }
}
