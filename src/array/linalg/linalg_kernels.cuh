// What the libraries of linear algebra lack. Matrices are column-major with no gaps.

// Sets bits for: something below the diagonal, something above it, no Hermitian symmetry, an element that
// is not finite, a zero on the diagonal, and something there that is not positive.
template <class T>
__device__ void find_structure(const T* a, int64 order, unsigned* bits) {
  const unsigned known = *static_cast<volatile unsigned*>(bits);
  unsigned found = known;
  for (int64 at : each_of(order * order)) {
    const int64 column = at / order;
    const int64 row = at - column * order;
    const T element = a[at];
    if (element != 0) found |= row > column ? 1 : row < column ? 2 : 0;
    if (!(found & 4) && row >= column && element != conjugated(a[column + row * order])) found |= 4;
    if (!isfinite(real(element)) || !isfinite(imaginary(element))) found |= 8;
    if (row == column) found |= (element == 0 ? 16 : 0) | (real(element) > 0 ? 0 : 32);
  }
  if (found != known && (found & ~*static_cast<volatile unsigned*>(bits)) != 0) atomicOr(bits, found);
}

// Copies the lower triangle over the upper.
template <class T>
__device__ void make_hermitian(T* a, int64 order) {
  for (int64 at : each_of(order * order)) {
    const int64 column = at / order;
    const int64 row = at - column * order;
    if (row < column) a[at] = conjugated(a[column + row * order]);
    if (is_complex<T> && row == column) a[at] = T(real(a[at]));
  }
}

// Follows each zero-based row through getrf's exchanges, `forwards` or back.
__device__ inline void trace_exchanges(const int64* pivots, int64 exchanges, int64 rows, int64 forwards,
                                       int64* ends) {
  for (int64 row : each_of(rows)) {
    int64 position = row;
    for (int64 done = 0; done < exchanges; ++done) {
      const int64 step = forwards ? done : exchanges - 1 - done;
      const int64 other = pivots[step] - 1;
      position = position == step ? other : position == other ? step : position;
    }
    ends[row] = position;
  }
}

// geev keeps a conjugate pair of vectors as two real columns.
template <class T>
__device__ void unpack_pairs(const T* packed, const Complex<T>* values, int64 order, Complex<T>* vectors) {
  for (int64 at : each_of(order * order)) {
    const T side = values[at / order].im;
    vectors[at] = side > 0   ? Complex<T>(packed[at], packed[at + order])
                  : side < 0 ? Complex<T>(packed[at - order], -packed[at])
                             : Complex<T>(packed[at]);
  }
}

// Gives every thread of the block `combine` of all their values. Blocks have a power of two up to 256.
template <class T, class Combine>
__device__ T across_block(T own, Combine combine) {
  __shared__ T posted[256];
  posted[threadIdx.x] = own;
  for (unsigned half = blockDim.x / 2; half > 0; half /= 2) {
    __syncthreads();
    if (threadIdx.x < half) posted[threadIdx.x] = combine(posted[threadIdx.x], posted[threadIdx.x + half]);
  }
  __syncthreads();
  own = posted[0];
  __syncthreads();
  return own;
}

template <class T>
__device__ T block_sum(T own) {
  return across_block(own, [](T a, T b) { return a + b; });
}

// One block moves the longest of the remaining columns to position `step` of `order`; the first of equals
// wins.
__device__ inline void choose_column(int64* order, const double* lengths, int64 step, int64 columns) {
  const auto longer = [&](int64 a, int64 b) {
    const double first = lengths[order[a]];
    const double second = lengths[order[b]];
    return second > first || (second == first && b < a) ? b : a;
  };
  int64 best = step;
  for (int64 position = step + threadIdx.x; position < columns; position += blockDim.x)
    best = longer(best, position);
  best = across_block(best, longer);
  if (threadIdx.x != 0) return;
  const int64 chosen = order[best];
  order[best] = order[step];
  order[step] = chosen;
}

// A block for each column after position `step` takes away its part along the column there, and measures
// what is left. Step -1 only measures. Lengths are squared.
template <class T>
__device__ void project_out_column(T* a, int64 rows, const int64* order, double* lengths, int64 step) {
  const int64 own = order[step + 1 + blockIdx.x];
  const int64 chosen = order[step < 0 ? 0 : step];
  T* column = a + own * rows;
  const T* pivot = a + chosen * rows;
  const bool projects = step >= 0 && RealOf<T>(lengths[chosen]) > 0;
  T share(0);
  if (projects) {
    for (int64 row = threadIdx.x; row < rows; row += blockDim.x)
      share = share + conjugated(pivot[row]) * column[row];
    share = block_sum(share) / RealOf<T>(lengths[chosen]);
  }
  double length = 0;
  for (int64 row = threadIdx.x; row < rows; row += blockDim.x) {
    if (projects) column[row] = column[row] - share * pivot[row];
    length += squared_magnitude(convert<Complex<double>>(column[row]));
  }
  length = block_sum(length);
  if (threadIdx.x == 0) lengths[own] = length;
}
