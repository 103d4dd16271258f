// Finds and makes conjugate symmetry. `Place` is the narrowest type that holds an element's number.

// The element of the opposite frequency in each transformed dimension.
template <class Place, int rank>
__device__ inline Place opposite(Place place, int64 stride, const Numbers<rank>& lengths) {
  Place rest = stride == 1 ? place : place / Place(stride);
  for (int dimension = 0; dimension < rank; ++dimension) {
    const Place length = Place(lengths[dimension]);
    const Place frequency = rest % length;
    if (frequency != 0) place += (length - 2 * frequency) * Place(stride);
    rest /= length;
    stride *= length;
  }
  return place;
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
      const int64 place = first + turn * threads + threadIdx.x;
      if (place < count) own |= test(place);
    }
    found = __syncthreads_or(own) != 0;
  }
  if (threadIdx.x == 0 && (found || gridDim.x == 1)) *answer = found;
}

template <class T, class Place>
__device__ inline void find_imaginary_part(bool* answer, const T* elements, int64 count, int64, Numbers<0>) {
  find_any(answer, count,
           [=](int64 place) { return elements[place].im != 0 && elements[place].re == elements[place].re; });
}

template <class T, class Place, int rank>
__device__ inline void find_asymmetry(bool* answer, const T* elements, int64 count, int64 stride,
                                      Numbers<rank> lengths) {
  find_any(answer, count, [=](int64 place) {
    const Place other = opposite(Place(place), stride, lengths);
    if (other < Place(place)) return false;
    const T one = elements[place];
    const T two = elements[other];
    return real(one) != real(two) || imaginary(one) != -imaginary(two);
  });
}

template <class T, class Place, int rank>
__device__ inline void make_symmetric(T* elements, const bool* is_complex, int64 count, int64 stride,
                                      Numbers<rank> lengths) {
  if (*is_complex) return;
  for (const int64 place : each_of(count)) {
    const Place other = opposite(Place(place), stride, lengths);
    if (other == Place(place)) elements[place].im = 0;
    if (other < Place(place)) elements[place] = T(elements[other].re, -elements[other].im);
  }
}
