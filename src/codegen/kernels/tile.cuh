// A tile is the `lanes` points of the loop that one thread handles at once. The generated text in front of
// this defines Index, rank, lanes and the other constants of the loop's structure.

constexpr int block_threads = 256;

struct Point {
  Index at[rank];
};

template <class T>
struct alignas(sizeof(T) * lanes < 16 ? sizeof(T) * lanes : 16) Pack {
  T lane[lanes];
};

struct Tile {
  // A lane past the end repeats the first, so it needs no branch and fails no check of its own.
  Point points[lanes];
  Index remaining;  // from the first lane to the end
  bool is_whole;

  __device__ bool has(int lane) const { return is_whole || lane * spread < remaining; }

  // Gives every lane the coordinates, from `first` up to `last`, of one number that runs over those axes.
  template <int first, int last>
  __device__ void locate(const Index* extents, Index number) {
#pragma unroll
    for (int lane = 0; lane < lanes; ++lane) locate_lane<first, last>(lane, extents, number);
  }

  // The same for the axes before `last`, along which the lanes lie.
  template <int last>
  __device__ void lay_out(const Index* extents, Index number, Index count, bool whole) {
    remaining = count - number;
    is_whole = whole;
#pragma unroll
    for (int lane = 0; lane < lanes; ++lane) {
      const Index distance = has(lane) ? lane * spread : 0;
      locate_lane<0, last>(lane, extents, crosses_rows ? number + distance : number);
      if (!crosses_rows) points[lane].at[0] += distance;
    }
  }

  template <int first, int last>
  __device__ void locate_lane(int lane, const Index* extents, Unsigned number) {
#pragma unroll
    for (int axis = first; axis < last - 1; ++axis) {
      points[lane].at[axis] = number % Unsigned(extents[axis]);
      number /= Unsigned(extents[axis]);
    }
    if constexpr (first < last) points[lane].at[last - 1] = number;
  }
};

// Where a load is of no use it may lie outside its array, and then reads the last element instead.
__device__ __forceinline__ Unsigned within(Index element, Index last) {
  return Unsigned(element) < Unsigned(last) ? Unsigned(element) : Unsigned(last);
}

template <class T>
__device__ __forceinline__ Pack<T>& pack_at(const T* memory) {
  return *reinterpret_cast<Pack<T>*>(const_cast<T*>(memory));
}

// The compiler would move each load down to its use, and past the branch of a division the thread would wait
// for memory again.
__device__ __forceinline__ void keep_loads_above() {
#ifdef __CUDACC_RTC__
  asm volatile("" ::: "memory");
#endif
}

// Kernels take turns at starting from either end of their data, since the cache still holds where the last
// stopped.
template <class Body>
__device__ __forceinline__ unsigned block_of(const Body& body) {
  return body.backwards ? gridDim.x - 1 - blockIdx.x : blockIdx.x;
}
