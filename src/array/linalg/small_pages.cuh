// Systems and singular values of pages so small that one thread does each.

// Gaussian elimination with partial pivoting. It leaves U's diagonal in `a` and the solution in `b`.
template <class T>
__device__ void eliminate_pages(T* matrices, T* right_sides, int64 order, int64 sides, int64 pages) {
  const int n = order;
  for (int64 page : each_of(pages)) {
    T* a = matrices + page * n * n;
    T* b = right_sides + page * n * sides;
    for (int step = 0; step < n; ++step) {
      const T* lead = a + step * n;
      int best = step;
      for (int row = step + 1; row < n; ++row) {
        if (magnitude(lead[row]) > magnitude(lead[best])) best = row;
      }
      for (int64 position = step; position < n + sides; ++position) {
        T* column = position < n ? a + position * n : b + (position - n) * n;
        const T top = column[best];
        column[best] = column[step];
        column[step] = top;
        for (int row = step + 1; row < n; ++row) {
          if (position > step) {
            column[row] = column[row] - lead[row] * top;
          } else if (top != 0) {
            column[row] = column[row] / top;
          }
        }
      }
    }
    for (T* x = b; x < b + n * sides; x += n) {
      for (int row = n - 1; row >= 0; --row) {
        T rest = x[row];
        for (int k = row + 1; k < n; ++k) rest = rest - a[row + k * n] * x[k];
        x[row] = rest / a[row + row * n];
      }
    }
  }
}

template <class T>
struct Columns {
  T* data;
  int rows;

  __device__ T* operator[](int column) const { return data + column * rows; }

  __device__ T dot(int p, int q) const {
    T total(0);
    for (int row = 0; row < rows; ++row) total = total + conjugated((*this)[p][row]) * (*this)[q][row];
    return total;
  }

  __device__ void rotate(int p, int q, RealOf<T> cosine, T sine) const {
    for (int row = 0; row < rows; ++row) {
      const T first = (*this)[p][row];
      const T second = (*this)[q][row];
      (*this)[p][row] = first * cosine - second * conjugated(sine);
      (*this)[q][row] = first * sine + second * cosine;
    }
  }

  __device__ void normalise(int column) const {
    const RealOf<T> length = sqrt(real(dot(column, column)));
    for (int row = 0; row < rows; ++row) (*this)[column][row] = (*this)[column][row] / length;
  }

  // Makes `column` orthogonal to the orthonormal ones before it, from the axis that those cover least.
  __device__ void complete(int column) const {
    int axis = 0;
    RealOf<T> least = 2;
    for (int row = 0; row < rows; ++row) {
      RealOf<T> covered = 0;
      for (int k = 0; k < column; ++k) covered += squared_magnitude((*this)[k][row]);
      if (covered < least) axis = row;
      least = fmin(least, covered);
    }
    for (int row = 0; row < rows; ++row) (*this)[column][row] = T(row == axis ? 1 : 0);
    for (int k = 0; k < column; ++k) {
      const T share = dot(k, column);
      for (int row = 0; row < rows; ++row)
        (*this)[column][row] = (*this)[column][row] - share * (*this)[k][row];
    }
  }
};

// One-sided Jacobi: rotates pairs of columns until all are orthogonal, and then their lengths are the
// values. No page is wide, and each has a norm of 1 or a little more. `sizes` are the rows, the columns,
// and the columns of U.
template <class T>
__device__ void rotate_pages(const T* a, Numbers<3> sizes, int64 pages, RealOf<T>* values, T* lefts,
                             T* rights) {
  using Real = RealOf<T>;
  const Real epsilon = sizeof(Real) == 4 ? 0x1p-23 : 0x1p-52;
  const Real negligible = square(epsilon / 4);
  const int rows = sizes[0];
  const int n = sizes[1];
  for (int64 page : each_of(pages)) {
    const Columns<T> u{lefts + page * rows * sizes[2], rows};
    const Columns<T> v{rights + page * n * n, n};
    for (int at = 0; at < rows * n; ++at) u.data[at] = a[page * rows * n + at];
    for (int at = 0; at < n * n; ++at) v.data[at] = T(at % (n + 1) == 0 ? 1 : 0);
    bool moved = true;
    for (int sweep = 0; moved && sweep < 40; ++sweep) {
      moved = false;
      for (int p = 0; p < n; ++p) {
        for (int q = p + 1; q < n; ++q) {
          const Real first = real(u.dot(p, p));
          const Real second = real(u.dot(q, q));
          const T overlap = u.dot(p, q);
          const Real size = magnitude(overlap);
          if (fmin(first, second) <= negligible || size <= epsilon * sqrt(first * second * sqrt(Real(rows))))
            continue;
          const Real ratio = (second - first) / (2 * size);
          const Real tangent = copysign(1 / (fabs(ratio) + hypot(Real(1), ratio)), ratio);
          const Real cosine = 1 / sqrt(1 + tangent * tangent);
          u.rotate(p, q, cosine, overlap / size * (cosine * tangent));
          v.rotate(p, q, cosine, overlap / size * (cosine * tangent));
          moved = true;
        }
      }
    }
    for (int p = 0; p < sizes[2]; ++p) {
      for (int q = p + 1; q < n; ++q) {
        // A quarter turn exchanges the two.
        if (real(u.dot(q, q)) <= real(u.dot(p, p))) continue;
        u.rotate(p, q, 0, T(1));
        v.rotate(p, q, 0, T(1));
      }
      const Real squared = p < n ? real(u.dot(p, p)) : 0;
      if (p < n) values[page * n + p] = sqrt(squared);
      if (squared <= negligible) u.complete(p);
      u.normalise(p);
    }
  }
}
