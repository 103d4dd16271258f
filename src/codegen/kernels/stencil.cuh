// Runs the stages of a generated body on one patch of a periodic grid, which stays on the chip meanwhile.
//
// A thread has `rows` points, one above the other, and keeps their values in registers. At the end of a stage
// it publishes in shared memory those that the next reads from other points. What is computed near the
// patch's edge lacks its neighbours, so only the inner part is stored.

constexpr int patch_width = 64;
constexpr int patch_height = 32;
constexpr int rows = patch_width * patch_height / block_threads;
constexpr int patch_points = patch_width * patch_height;

// Room for what points at the edge read of the widest type.
constexpr int shared_margin = 4 * (patch_width + 1) * 16;

struct SharedPatch {
  char* memory;
  int row;

  __device__ bool is_own(int dx, int dy) const { return dx == 0 && row + dy >= 0 && row + dy < rows; }

  // `before` is the bytes for each point of the values that are published before this one.
  template <class T>
  __device__ T& at(int before, int dx = 0, int dy = 0) const {
    T* const own =
        reinterpret_cast<T*>(memory + before * patch_points) + threadIdx.y * rows * patch_width + threadIdx.x;
    return own[(row + dy) * patch_width + dx];
  }
};

struct Strip {
  Index x, y;  // of the first point, before wrapping
  bool has_inner_column;
  int inner_row;  // of the first point, counted from the patch's first inner row
};

__device__ __forceinline__ Index wrapped(Index at, Index extent) {
  return at < 0 ? at + extent : at >= extent ? at - extent : at;
}

template <int stage, class Body>
__device__ __forceinline__ void run_stages(const Body& body, const Strip& strip, char* memory,
                                           typename Body::ThreadState& state, typename Body::Kept* kept) {
#pragma unroll
  for (int row = 0; row < rows; ++row) {
    const bool is_inner = strip.has_inner_column &&
                          unsigned(strip.inner_row + row) < unsigned(inner_height) &&
                          strip.y + row < body.extents[1];
    const Tile tile{
        {{{wrapped(strip.x, body.extents[0]), wrapped(strip.y + row, body.extents[1])}}}, is_inner, false};
    SharedPatch shared{memory, row};
    body.template run<stage>(tile, state, kept + row, shared);
  }
  if constexpr (stage + 1 < stages) {
    if (stage > 0) __syncthreads();
#pragma unroll
    for (int row = 0; row < rows; ++row) body.template publish<stage>(kept[row], SharedPatch{memory, row});
    __syncthreads();
    run_stages<stage + 1>(body, strip, memory, state, kept);
  }
}

template <class Body>
__device__ __forceinline__ void run_skeleton(const Body& body) {
  __shared__ Complex<double> shared[(published_bytes * patch_points + 2 * shared_margin) / 16];
  const unsigned patch_row = block_of(body) / unsigned(body.block_columns);
  const unsigned patch_column = block_of(body) - patch_row * body.block_columns;
  const int column = int(threadIdx.x) - halo_left;
  const int row = int(threadIdx.y) * rows - halo_above;
  const Index x = patch_column * inner_width + column;
  const Strip strip{x, Index(patch_row * inner_height + row),
                    unsigned(column) < unsigned(inner_width) && x < body.extents[0], row};
  typename Body::ThreadState state{};
  typename Body::Kept kept[rows];
  run_stages<0>(body, strip, reinterpret_cast<char*>(shared) + shared_margin, state, kept);
  body.report(state);
}
