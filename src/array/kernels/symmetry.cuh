// Finds and makes conjugate symmetry. `Position` is the narrowest type that holds an element's number.

// The element of the opposite frequency in each transformed dimension.
template <class Position, int rank>
__device__ inline Position opposite(Position position, int64 stride, const Numbers<rank>& lengths) {
  Position rest = stride == 1 ? position : position / Position(stride);
  for (int dimension = 0; dimension < rank; ++dimension) {
    const Position length = Position(lengths[dimension]);
    const Position frequency = rest % length;
    if (frequency != 0) position += (length - 2 * frequency) * Position(stride);
    rest /= length;
    stride *= length;
  }
  return position;
}

// A block stops when any of its threads has found one. All look at the first elements before their own, so
// for most complex data hardly any memory is read.
template <class Test>
__device__ inline void find_any(bool* answer, int64 count, Test test) {
  constexpr int batch = 4;
  const int64 threads = int64(gridDim.x) * blockDim.x;
  bool found = __syncthreads_or(threadIdx.x < count && test(threadIdx.x)) != 0;
  for (int64 first = int64(blockIdx.x) * blockDim.x; first < count && !found; first += batch * threads) {
    bool own = false;
    for (int turn = 0; turn < batch; ++turn) {
      const int64 position = first + turn * threads + threadIdx.x;
      if (position < count) own |= test(position);
    }
    found = __syncthreads_or(own) != 0;
  }
  if (threadIdx.x == 0 && (found || gridDim.x == 1)) *answer = found;
}

template <class T, class Position>
__device__ inline void find_imaginary_part(bool* answer, const T* elements, int64 count, int64, Numbers<0>) {
  find_any(answer, count, [=](int64 position) {
    return elements[position].im != 0 && elements[position].re == elements[position].re;
  });
}

template <class T, class Position, int rank>
__device__ inline void find_asymmetry(bool* answer, const T* elements, int64 count, int64 stride,
                                      Numbers<rank> lengths) {
  find_any(answer, count, [=](int64 position) {
    const Position other = opposite(Position(position), stride, lengths);
    if (other < Position(position)) return false;
    const T one = elements[position];
    const T two = elements[other];
    return real(one) != real(two) || imaginary(one) != -imaginary(two);
  });
}

template <class T, class Position, int rank>
__device__ inline void make_symmetric(T* elements, const bool* is_complex, int64 count, int64 stride,
                                      Numbers<rank> lengths) {
  if (*is_complex) return;
  for (const int64 position : each_of(count)) {
    const Position other = opposite(Position(position), stride, lengths);
    if (other == Position(position)) elements[position].im = 0;
    if (other < Position(position)) elements[position] = T(elements[other].re, -elements[other].im);
  }
}
