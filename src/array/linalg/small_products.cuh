// Products too small in some direction to fill a library's tiles. A factor's `steps` lead to its next row,
// column and page, and the last says whether to conjugate it. `sizes` are rows, columns and inner.

template <class T>
__device__ inline T element_at(const T* factor, const Numbers<4>& steps, int64 row, int64 column) {
  const T element = factor[row * steps[0] + column * steps[1]];
  return steps[3] ? conjugated(element) : element;
}

// A thread makes `width` neighbours in a row of the result. There are `count` such runs.
template <class T, class Index, int width>
__device__ void multiply_small_pages(const T* left, Numbers<4> left_steps, const T* right,
                                     Numbers<4> right_steps, Numbers<3> sizes, int64 count, T* result) {
  const Index rows = sizes[0], columns = sizes[1], runs = (columns + width - 1) / width;
  for (int64 at : each_of(count)) {
    const Index line = Index(at) / rows, row = Index(at) - line * rows;
    const Index page = line / runs, first = (line - page * runs) * width;
    const T* own_row = left + row * left_steps[0] + page * left_steps[2];
    const T* own_columns[width];
    T totals[width];
#pragma unroll
    for (int position = 0; position < width; ++position) {
      own_columns[position] = right +
                              (first + position < columns ? first + position : first) * right_steps[1] +
                              page * right_steps[2];
      totals[position] = T(0);
    }
#pragma unroll 4
    for (int k = 0; k < int(sizes[2]); ++k) {
      const T factor = element_at(own_row, left_steps, 0, k);
#pragma unroll
      for (int position = 0; position < width; ++position)
        totals[position] = totals[position] + factor * element_at(own_columns[position], right_steps, k, 0);
    }
#pragma unroll
    for (int position = 0; position < width; ++position) {
      if (first + position < columns)
        result[(int64(page) * columns + first + position) * rows + row] = totals[position];
    }
  }
}

// Only rows are many: a thread keeps one in registers.
template <class T, int limit>
__device__ void multiply_many_rows(const T* __restrict__ left, Numbers<4> left_steps,
                                   const T* __restrict__ right, Numbers<4> right_steps, Numbers<3> sizes,
                                   T* __restrict__ result, Numbers<2> result_steps) {
  for (int64 row : each_of(sizes[0])) {
    T own[limit];
#pragma unroll
    for (int k = 0; k < limit; ++k) own[k] = k < sizes[2] ? element_at(left, left_steps, row, k) : T(0);
    for (int column = 0; column < sizes[1]; ++column) {
      T total(0);
#pragma unroll
      for (int k = 0; k < limit; ++k) {
        if (k < sizes[2]) total = total + own[k] * element_at(right, right_steps, k, column);
      }
      result[row * result_steps[0] + column * result_steps[1]] = total;
    }
  }
}

// Only the inner size is large: each block posts the whole product of its share.
template <class T, int limit>
__device__ void multiply_long_inner(const T* left, Numbers<4> left_steps, const T* right,
                                    Numbers<4> right_steps, Numbers<3> sizes, T* shares) {
  T totals[limit][limit] = {};
  for (int64 k : each_of(sizes[2])) {
    T column[limit], row[limit];
#pragma unroll
    for (int i = 0; i < limit; ++i) {
      column[i] = i < sizes[0] ? element_at(left, left_steps, i, k) : T(0);
      row[i] = i < sizes[1] ? element_at(right, right_steps, k, i) : T(0);
    }
#pragma unroll
    for (int at = 0; at < limit * limit; ++at) {
      totals[at % limit][at / limit] = totals[at % limit][at / limit] + column[at % limit] * row[at / limit];
    }
  }
#pragma unroll
  for (int at = 0; at < limit * limit; ++at) {
    if (at % limit >= sizes[0] || at / limit >= sizes[1]) continue;
    const T total = block_sum(totals[at % limit][at / limit]);
    if (threadIdx.x == 0) shares[(at % limit + at / limit * sizes[0]) * gridDim.x + blockIdx.x] = total;
  }
}

// Where a row and a column have no imaginary part, 0 * Inf must not give their product one, nor spoil its
// real part. The factors' first elements show nearly all complex data to be so, and then no more is read.
template <class T>
__device__ void redo_real_products(const T* left, Numbers<4> left_steps, const T* right,
                                   Numbers<4> right_steps, Numbers<3> sizes, int64 count, T* result) {
  const auto is_imaginary = [](T element) { return element.im != 0 && element.re == element.re; };
  const int64 own = threadIdx.x;
  const T of_left = element_at(left, left_steps, own % sizes[0], own / sizes[0] % sizes[2]);
  const T of_right = element_at(right, right_steps, own % sizes[2], own / sizes[2] % sizes[1]);
  if (__syncthreads_or(is_imaginary(of_left) || is_imaginary(of_right))) return;
  for (int64 at : each_of(count)) {
    if (result[at] == result[at]) continue;
    const int64 line = at / sizes[0];
    const int64 page = line / sizes[1];
    const T* row = left + (at - line * sizes[0]) * left_steps[0] + page * left_steps[2];
    const T* column = right + (line - page * sizes[1]) * right_steps[1] + page * right_steps[2];
    decltype(result->re) total = 0;
    bool is_real = true;
    for (int64 k = 0; k < sizes[2] && is_real && total == total; ++k) {
      const T a = element_at(row, left_steps, 0, k);
      const T b = element_at(column, right_steps, k, 0);
      is_real = !is_imaginary(a) && !is_imaginary(b);
      total += a.re * b.re;
    }
    if (is_real) result[at] = T(total);
  }
}

// A block for each element of the result.
template <class T>
__device__ void add_shares(const T* shares, int64 count, T* result) {
  T total(0);
  for (int64 share = threadIdx.x; share < count; share += blockDim.x)
    total = total + shares[blockIdx.x * count + share];
  total = block_sum(total);
  if (threadIdx.x == 0) result[blockIdx.x] = total;
}
