// Turns and moves planes. A block makes a tile of 32 by 32 results. A warp takes 8 rows by 4 columns at a
// time, so that at any angle its loads fall into few lines of the cache.

template <class T, class Index>
struct FramedPlane {
  const T* pixels;
  Index rows, columns;
  T outside;

  __device__ T at(Index row, Index column) const {
    return row >= 0 && row < rows && column >= 0 && column < columns ? pixels[row + column * rows] : outside;
  }

  // The position counts from 1.
  template <class Work, Kernel kernel, int width>
  __device__ __forceinline__ T sample(double row, double column) const {
    if constexpr (width == 1) {
      return at(Index(floor(row + 0.5)) - 1, Index(floor(column + 0.5)) - 1);
    } else {
      using Weight = decltype(real(Work()));
      const double top = floor(row), left = floor(column);
      const Weight down = Weight(row - top), across = Weight(column - left);
      const Index first_row = Index(top) - width / 2, first_column = Index(left) - width / 2;
      Work sum(0);
#pragma unroll
      for (int j = 0; j < width; ++j) {
        Work line(0);
#pragma unroll
        for (int i = 0; i < width; ++i) {
          line = with_pixel(line, Work(at(first_row + i, first_column + j)),
                            kernel_at<kernel>(down - Weight(i + 1 - width / 2)));
        }
        sum = with_pixel(sum, line, kernel_at<kernel>(across - Weight(j + 1 - width / 2)));
      }
      return convert<T>(sum);
    }
  }
};

template <class T, class Work, class Index, Kernel kernel, int width>
__device__ void move_plane(T* results, const T* source, const T* outsides, int64 listed, T outside,
                           Numbers<3> tiles, Numbers<2> extents, Numbers<2> source_extents, double centre_row,
                           double centre_column, double source_row, double source_column, double cosine,
                           double sine) {
  constexpr int run = 4;
  const unsigned strip = blockIdx.x / unsigned(tiles[0]);
  const int64 plane = strip / unsigned(tiles[1]);
  const Index row = Index(blockIdx.x % unsigned(tiles[0])) * 32 + threadIdx.x % 8 + threadIdx.x / 32 % 4 * 8;
  const Index left = Index(strip % unsigned(tiles[1])) * 32 + threadIdx.x / 8 % 4 + threadIdx.x / 128 * 16;
  if (row >= extents[0]) return;
  const FramedPlane<T, Index> framed{source + plane * source_extents[0] * source_extents[1],
                                     Index(source_extents[0]), Index(source_extents[1]),
                                     listed == 0 ? outside : outsides[listed > 1 ? plane : 0]};
  const double down = double(row + 1) - centre_row;
  const double first_across = double(left + 1) - centre_column;
  T made[run];
#pragma unroll
  for (int k = 0; k < run; ++k) {
    const double across = first_across + 4 * k;
    made[k] = framed.template sample<Work, kernel, width>((down * cosine + source_row) + across * sine,
                                                          (across * cosine + source_column) - down * sine);
  }
  T* first = results + (plane * extents[1] + left) * extents[0] + row;
#pragma unroll
  for (int k = 0; k < run; ++k) {
    if (left + 4 * k < extents[1]) first[4 * k * extents[0]] = made[k];
  }
}
