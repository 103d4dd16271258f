// A step of Lanczos's method that keeps the basis V orthogonal, and reads it only once. The vector u that the
// operator was applied to still has small parts c along V. The pass that removes them also measures those of
// the next vector, so each correction comes one step late.

// What is kept of each step; krylov_basis.cpp reads these.
struct Note {
  double diagonal;  // with `beside`, the step's row of the tridiagonal matrix T
  double beside;
  double length;  // of u
  double gain;    // the operator's, on u; the next vector is divided by it
  double drift;   // the squared length of c, relative to u's
};

// The pieces of one workspace, for a basis of `width` columns.
template <class T>
struct Work {
  T* parts;    // c
  T* carried;  // what c has put along V into the next vector
  T* shares;   // each warp's share of each column's product with the next vector

  __device__ Work(T* memory, int64 width)
      : parts(memory), carried(memory + width), shares(memory + 2 * width) {}
};

constexpr int rows_per_lane = 4;
constexpr int most_measuring_blocks = 1024;

__device__ unsigned blocks_finished;
__device__ double block_products[3][most_measuring_blocks];

__device__ inline double reciprocal(double value) { return value > 0 ? 1 / value : 0; }

template <class T>
__device__ inline T warp_sum(T value) {
  if constexpr (is_complex<T>) {
    return {warp_sum(value.re), warp_sum(value.im)};
  } else {
    for (int gap = 16; gap > 0; gap /= 2) value += __shfl_xor_sync(~0U, value, gap);
    return value;
  }
}

template <class T>
__device__ inline T block_sum(T value) {
  __shared__ T of_warps[32];
  value = warp_sum(value);
  __syncthreads();
  if (threadIdx.x % 32 == 0) of_warps[threadIdx.x / 32] = value;
  __syncthreads();
  value = of_warps[0];
  for (unsigned warp = 1; warp < blockDim.x / 32; ++warp) value = value + of_warps[warp];
  return value;
}

template <class T>
__device__ inline T sum_in_block(const T* terms, int64 count) {
  T total(0);
#pragma unroll 8
  for (int64 i = threadIdx.x; i < count; i += blockDim.x) total = total + terms[i];
  return block_sum(total);
}

template <class T>
__device__ inline double real_product(T one, T other) {
  if constexpr (is_complex<T>) {
    return double(one.re) * other.re + double(one.im) * other.im;
  } else {
    return double(one) * other;
  }
}

// The first `step` blocks each add up an element of c, and the others the products of u and its image. The
// last to finish writes the step's note. `sizes` are the rows, the columns and the warps of a pass.
template <class T>
__device__ void lanczos_measure(const T* u, const T* image, Numbers<3> sizes, int64 step, int64 is_first,
                                T* memory, Note* notes) {
  const Work<T> work(memory, sizes[1]);
  const int64 block = blockIdx.x - step;
  const int64 blocks = gridDim.x - step;
  if (block < 0) {
    const int64 column = blockIdx.x;
    const T part =
        is_first ? T(0) : sum_in_block(work.shares + column * sizes[2], sizes[2]) - work.carried[column];
    if (threadIdx.x == 0) work.parts[column] = part;
  } else {
    double products[3] = {0, 0, 0};
#pragma unroll 4
    for (int64 i = block * blockDim.x + threadIdx.x; i < sizes[0]; i += blocks * blockDim.x) {
      products[0] += real_product(u[i], u[i]);
      products[1] += real_product(u[i], image[i]);
      products[2] += real_product(image[i], image[i]);
    }
#pragma unroll
    for (int k = 0; k < 3; ++k) {
      const double total = block_sum(products[k]);
      if (threadIdx.x == 0) block_products[k][block] = total;
    }
  }
  __shared__ bool is_last;
  if (threadIdx.x == 0) {
    __threadfence();
    is_last = atomicInc(&blocks_finished, gridDim.x - 1) == gridDim.x - 1;
    __threadfence();
  }
  __syncthreads();
  if (!is_last) return;

  const double square = sum_in_block(block_products[0], blocks);
  const double diagonal = sum_in_block(block_products[1], blocks) * reciprocal(square);
  const double image_length = sqrt(sum_in_block(block_products[2], blocks));
  double drift = 0;
  for (int64 k = threadIdx.x; k < step; k += blockDim.x) {
    const double scale = reciprocal(image_length);
    T carried = work.parts[k] * RealOf<T>((notes[k].diagonal - diagonal) * scale);
    if (k > 0) carried = carried + work.parts[k - 1] * RealOf<T>(notes[k].beside * scale);
    if (k + 1 < step) carried = carried + work.parts[k + 1] * RealOf<T>(notes[k + 1].beside * scale);
    work.carried[k] = carried;
    drift += real_product(work.parts[k], work.parts[k]);
  }
  drift = block_sum(drift);
  if (threadIdx.x > 0) return;
  const double length = sqrt(square);
  work.carried[step] = T(0);
  notes[step] = {diagonal, is_first ? notes[step].beside : notes[step - 1].gain * length, length,
                 image_length * reciprocal(length), drift / square};
}

// Writes column `step` of the basis, and the next vector.
template <class T>
__device__ void lanczos_pass(T* basis, const T* __restrict__ u, const T* __restrict__ image, Numbers<3> sizes,
                             int64 step, T* memory, const Note* notes, T* __restrict__ next) {
  using Real = RealOf<T>;
  constexpr int columns_at_once = sizeof(T) > 8 ? 2 : 4;
  const Work<T> work(memory, sizes[1]);
  const int64 rows = sizes[0];
  const int64 warp = (int64(blockIdx.x) * blockDim.x + threadIdx.x) / 32;
  if (warp >= sizes[2]) return;
  const int64 first = warp * 32 * rows_per_lane + threadIdx.x % 32;
  const auto load = [&](const T* column, int k) {
    return first + 32 * k < rows ? column[first + 32 * k] : T(0);
  };
  const auto share = [&](int64 column, const T* elements, const T* vector) {
    T total(0);
#pragma unroll
    for (int k = 0; k < rows_per_lane; ++k) total = total + conjugated(elements[k]) * vector[k];
    total = warp_sum(total);
    if (threadIdx.x % 32 == 0) work.shares[column * sizes[2] + warp] = total;
  };

  const Note note = notes[step];
  const Real shrink = reciprocal(note.length);
  const Real damp = reciprocal(note.gain);
  T settled[rows_per_lane], rough[rows_per_lane], refined[rows_per_lane];
#pragma unroll
  for (int k = 0; k < rows_per_lane; ++k) {
    settled[k] = load(u, k);
    rough[k] = (load(image, k) - settled[k] * Real(note.diagonal)) * shrink;
    if (step > 0) rough[k] = rough[k] - load(basis + (step - 1) * rows, k) * Real(note.beside);
    refined[k] = rough[k] = rough[k] * damp;
  }
  // The newest columns come first, since the cache may still hold them.
  for (int64 top = step - 1; top >= 0; top -= columns_at_once) {
    T elements[columns_at_once][rows_per_lane], parts[columns_at_once], carried[columns_at_once];
#pragma unroll
    for (int back = 0; back < columns_at_once; ++back) {
      const int64 column = top >= back ? top - back : 0;
      parts[back] = work.parts[column];
      carried[back] = work.carried[column];
#pragma unroll
      for (int k = 0; k < rows_per_lane; ++k) elements[back][k] = load(basis + column * rows, k);
    }
#pragma unroll
    for (int back = 0; back < columns_at_once; ++back) {
      if (back > top) break;
#pragma unroll
      for (int k = 0; k < rows_per_lane; ++k) {
        settled[k] = settled[k] - elements[back][k] * parts[back];
        refined[k] = refined[k] - elements[back][k] * carried[back];
      }
      share(top - back, elements[back], rough);
    }
  }
#pragma unroll
  for (int k = 0; k < rows_per_lane; ++k) {
    settled[k] = settled[k] * shrink;
    if (first + 32 * k >= rows) continue;
    basis[step * rows + first + 32 * k] = settled[k];
    next[first + 32 * k] = refined[k];
  }
  share(step, settled, refined);
}

// Replaces the leading columns of the basis by its product with `weights`, a row at a time. `sizes` are: the
// rows of the basis, the rows and columns of `weights`, and the threads, each with a row of `scratch`.
template <class T>
__device__ void combine_in_place(T* basis, const T* __restrict__ weights, Numbers<4> sizes, T* scratch) {
  constexpr int together = 12;
  const int64 rows = sizes[0], terms = sizes[1], columns = sizes[2], threads = sizes[3];
  for (const int64 thread : each_of(threads)) {
    for (int64 row = thread; row < rows; row += threads) {
      for (int64 first = 0; first < columns; first += together) {
        T totals[together];
#pragma unroll
        for (int k = 0; k < together; ++k) totals[k] = T(0);
#pragma unroll 4
        for (int64 term = 0; term < terms; ++term) {
          const T element = basis[row + term * rows];
#pragma unroll
          for (int k = 0; k < together; ++k) {
            if (first + k < columns) totals[k] = totals[k] + element * weights[term + (first + k) * terms];
          }
        }
        // Once the last totals are known, the row is free.
        const bool is_last = first + together >= columns;
#pragma unroll
        for (int k = 0; k < together; ++k) {
          const int64 column = first + k;
          if (column < columns)
            (is_last ? basis[row + column * rows] : scratch[thread + column * threads]) = totals[k];
        }
        for (int64 column = 0; is_last && column < first; ++column)
          basis[row + column * rows] = scratch[thread + column * threads];
      }
    }
  }
}
