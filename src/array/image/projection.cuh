// Parallel projections. A direction is an angle's cosine and sine. The pixel that lies x to the right of the
// middle one and y above it falls at x * cosine + y * sine.

// A thread gathers one bin, so that the order of its sum is fixed. It crosses the lines of pixels, rows or
// columns, that its ray meets most steeply.
template <class T>
__device__ void project(double* bins, const T* image, const Complex<double>* directions, Numbers<2> extents,
                        int64 reach, int64 total) {
  for (const int64 number : each_of(total)) {
    const Complex<double> direction = directions[number / (2 * reach + 1)];
    const bool by_rows = fabs(direction.re) > fabs(direction.im);
    const int64 lines = by_rows ? extents[0] : extents[1], length = by_rows ? extents[1] : extents[0];
    const int64 line_stride = by_rows ? 1 : extents[0], stride = by_rows ? extents[0] : 1;
    const double per_line = by_rows ? -direction.im : direction.re;
    const double per_pixel = by_rows ? direction.re : -direction.im;
    const double one = (direction.re + direction.im) / 4, other = (direction.re - direction.im) / 4;
    const double origin = -double(number % (2 * reach + 1) - reach) - double((length - 1) / 2) * per_pixel;
    const double reciprocal = -1 / per_pixel;
    const auto share = [](double distance) { return fmax(1 - fabs(distance), 0.0); };
    double sum = 0;
    for (int64 line = 0; line < lines; ++line) {
      const double start = origin + double(line - (lines - 1) / 2) * per_line;
      // A pixel reaches under 1.36 bins, and the next lies at least 0.7 further on.
      const int64 first = int64(floor(start * reciprocal)) - 1;
#pragma unroll
      for (int k = 0; k < 4; ++k) {
        const int64 at = first + k;
        if (at < 0 || at >= length) continue;
        const double t = start + double(at) * per_pixel;
        const double weight = (share(t - one) + share(t + one)) + (share(t - other) + share(t + other));
        if (weight > 0) sum += weight * double(image[line * line_stride + at * stride]);
      }
    }
    bins[number] = sum / 4;
  }
}

template <class T, bool takes_nearest>
__device__ void back_project(T* image, const T* bins, const Complex<double>* directions, Numbers<2> extents,
                             int64 side) {
  for (const int64 number : each_of(side * side)) {
    const double x = double(number / side - (side - 1) / 2);
    const double y = double((side - 1) / 2 - number % side);
    double sum = 0;
#pragma unroll 4
    for (int64 angle = 0; angle < extents[1]; ++angle) {
      const double t = x * directions[angle].re + y * directions[angle].im;
      const double below = takes_nearest ? round(t) : floor(t);
      const int64 position = int64(below) + (extents[0] - 1) / 2;
      const auto bin = [&](int64 at) {
        return at >= 0 && at < extents[0] ? bins[angle * extents[0] + at] : 0;
      };
      sum +=
          takes_nearest ? bin(position) : (t - below) * bin(position + 1) + (below + 1 - t) * bin(position);
    }
    image[number] = T(sum);
  }
}
