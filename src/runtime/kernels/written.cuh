// What every hand-written kernel can use: its argument types, and a loop over the whole grid.

struct Pointer {
  void* address;

  template <class T>
  __device__ operator T*() const {
    return static_cast<T*>(address);
  }
};

template <int count>
struct Numbers {
  int64 at[count > 0 ? count : 1];

  __device__ int64 operator[](int index) const { return at[index]; }
};

// This thread's share of 0 to count - 1, as in `for (int64 i : each_of(count))`.
struct each_of {
  struct Cursor {
    int64 at;

    __device__ int64 operator*() const { return at; }
    __device__ void operator++() { at += int64(gridDim.x) * blockDim.x; }
    __device__ bool operator!=(Cursor end) const { return at < end.at; }
  };

  int64 count;

  __device__ explicit each_of(int64 total) : count(total) {}
  __device__ Cursor begin() const { return {int64(blockIdx.x) * blockDim.x + threadIdx.x}; }
  __device__ Cursor end() const { return {count}; }
};
