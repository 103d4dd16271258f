// Eigenvalues of a real symmetric tridiagonal matrix, and solutions of shifted systems. `beside[i]` joins
// rows i and i + 1.

// Whole numbers in the order of the reals, so that halving an interval ends at two neighbours.
template <class T>
__device__ inline T real_at(int64 rank) {
  const int64 size = rank < 0 ? -rank : rank;
  const T value = sizeof(T) == 4 ? T(__int_as_float(int(size))) : T(__longlong_as_double(size));
  return rank < 0 ? -value : value;
}

// Each thread closes in on one, by Sturm's count of the eigenvalues at or under a point. It counts at three
// points at once, since each count is one long chain of divisions. The elements are far from overflow.
template <class T>
__device__ void bisect(const T* diagonal, const T* beside, int64 order, int64 first, int64 count, T* values) {
  constexpr int points = 3;
  constexpr int64 outermost = sizeof(T) == 4 ? int64(127 + 60) << 23 : int64(1023 + 60) << 52;
  for (const int64 wanted : each_of(count)) {
    int64 low = -outermost;
    int64 high = outermost;
    while (low + 1 < high) {
      const int64 step = max(int64((uint64(high) - uint64(low)) / (points + 1)), int64(1));
      int64 rank[points];
      T point[points], pivot[points];
      int64 under[points];
#pragma unroll
      for (int k = 0; k < points; ++k) {
        rank[k] = (k > 0 ? rank[k - 1] : low) + step;
        point[k] = real_at<T>(rank[k]);
        pivot[k] = 1;
        under[k] = 0;
      }
      T square = 0;
#pragma unroll 1
      for (int64 row = 0; row < order; ++row) {
#pragma unroll
        for (int k = 0; k < points; ++k) {
          pivot[k] = (diagonal[row] - point[k]) - (square == 0 ? T(0) : square / pivot[k]);
          if (pivot[k] == 0) pivot[k] = T(-0.0);
          under[k] += pivot[k] <= 0;
        }
        square = beside[row] * beside[row];
      }
#pragma unroll
      for (int k = 0; k < points; ++k) {
        if (rank[k] < high) (under[k] > first + wanted ? high : low) = rank[k];
      }
    }
    values[wanted] = real_at<T>(high);
  }
}

template <class T>
__device__ inline Complex<double> widened(T value) {
  if constexpr (is_complex<T>) {
    return {value.re, value.im};
  } else {
    return value;
  }
}

// The diagonal is zero, and the right side is `sides` in the odd rows. Each thread solves for one column and
// one shift, which is radius * exp(i pi (2 k + 1) / (2 * all_shifts)), and keeps the even rows. No pivot can
// be smaller than the shift's imaginary part. `sizes` are: rows of `sides`, columns, first k, shifts,
// all_shifts.
template <class T>
__device__ void solve_shifted(const RealOf<T>* beside, const T* sides, Numbers<5> sizes, double radius,
                              Complex<double>* scratch, Complex<double>* solutions) {
  using Wide = Complex<double>;
  const int64 rows = sizes[0];
  const int64 shifts = sizes[3];
  const int64 threads = shifts * sizes[1];
  for (const int64 thread : each_of(threads)) {
    const double half_turns = (2.0 * (sizes[2] + thread % shifts) + 1) / (2.0 * sizes[4]);
    const Wide shift(radius * cospi(half_turns), radius * sinpi(half_turns));
    const T* side = sides + thread / shifts * rows;
    Wide* ratios = scratch + thread;
    Wide* partial = ratios + 2 * rows * threads;
    Wide ratio(0), value(0), before(0);
    for (int64 row = 0; row < 2 * rows; ++row) {
      const Wide pivot = Wide(0) - shift - before * ratio;
      const Wide given = row % 2 == 1 ? widened(side[row / 2]) : Wide(0);
      partial[row * threads] = value = (given - before * value) / pivot;
      before = Wide(beside[row]);
      ratios[row * threads] = ratio = before / pivot;
    }
    value = Wide(0);
    for (int64 row = 2 * rows - 1; row >= 0; --row) {
      value = partial[row * threads] - ratios[row * threads] * value;
      if (row % 2 == 0) solutions[row / 2 * threads + thread] = value;
    }
  }
}

// Rotates neighbouring columns of a square matrix, with a thread for each row. `turns` lists sweeps: the
// first column, the number of rotations, and then each one's cosine and sine.
template <class T>
__device__ void turn_columns(T* matrix, int64 order, const double* __restrict__ turns, int64 length) {
  constexpr int batch = 16;  // loads that are under way together
  for (const int64 row : each_of(order)) {
    for (const double* turn = turns; turn < turns + length;) {
      T* element = matrix + row + int64(turn[0]) * order;
      int64 left = int64(turn[1]);
      turn += 2;
      T carried = *element;
      const auto rotate = [&](T next, T cosine, T sine) {
        *element = cosine * carried + sine * next;
        carried = cosine * next - sine * carried;
        element += order;
        turn += 2;
      };
      for (; left >= batch; left -= batch) {
        T next[batch], cosine[batch], sine[batch];
#pragma unroll
        for (int k = 0; k < batch; ++k) {
          next[k] = element[(k + 1) * order];
          cosine[k] = T(turn[2 * k]);
          sine[k] = T(turn[2 * k + 1]);
        }
#pragma unroll
        for (int k = 0; k < batch; ++k) rotate(next[k], cosine[k], sine[k]);
      }
      for (; left > 0; --left) rotate(element[order], T(turn[0]), T(turn[1]));
      *element = carried;
    }
  }
}
