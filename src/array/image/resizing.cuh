// Resizes planes along one dimension or both. An axis gives each result's taps: a pixel's position and
// weight. Its `fixed` is their number, or 0 where that is known only at run time.

template <class Weight>
struct alignas(2 * sizeof(Weight)) TabledTap {
  Weight weight;
  int32 position;
};

template <class Weight>
struct ComputedTap {
  Weight weight;
  int64 position;
};

// The extents of the result and the source, the number of taps, and the bits of three doubles.
using AxisNumbers = Numbers<6>;

struct Unchanged {
  static constexpr int fixed = 1;
  static constexpr bool is_cheap = true;
  int64 index;

  __device__ Unchanged(const void*, const AxisNumbers&, int64 result) : index(result) {}
  __device__ ComputedTap<float> operator[](int64) const { return {1, index}; }
};

template <class Weight, int count>
struct Tabled {
  static constexpr int fixed = count;
  static constexpr bool is_cheap = true;
  const TabledTap<Weight>* first;
  int64 stride;

  __device__ Tabled(const void* table, const AxisNumbers& axis, int64 result)
      : first(static_cast<const TabledTap<Weight>*>(table) + result), stride(axis[0]) {}
  __device__ TabledTap<Weight> operator[](int64 tap) const { return first[tap * stride]; }
};

template <class Weight, int count, Kernel kernel>
struct Computed {
  using Entry = TabledTap<Weight>;
  static constexpr int fixed = count;
  static constexpr bool is_cheap = false;
  const double* values;
  int64 source_extent, first;
  double squeeze, centre, total = 0;

  __device__ Computed(const void* listed, const AxisNumbers& axis, int64 result)
      : values(static_cast<const double*>(listed)), source_extent(axis[1]) {
    double scale, width;
    memcpy(&scale, &axis.at[3], sizeof scale);
    memcpy(&squeeze, &axis.at[4], sizeof squeeze);
    memcpy(&width, &axis.at[5], sizeof width);
    // In this form a centre that lies between two pixels rounds to the side that it does in MATLAB.
    centre = double(result + 1) / scale + (1 - 1 / scale) / 2;
    first = int64(floor(centre - width / 2));
    if constexpr (kernel == Kernel::listed) {
      values += result * axis[2];
    } else {
      // Of the two pixels more than the kernel spans, those at the ends have no weight but for rounding.
      int64 last = first + axis[2] + 1;
      for (int spare = 0; spare < 2; ++spare) {
        const bool is_lighter = fabs(weight_of(0)) <= fabs(weight_of(last - first));
        first += is_lighter;
        last -= !is_lighter;
      }
    }
#pragma unroll 1
    for (int64 tap = 0; tap < axis[2]; ++tap) total += weight_of(tap);
  }

  __device__ double weight_of(int64 tap) const {
    if constexpr (kernel == Kernel::listed) {
      return squeeze * values[tap];
    } else {
      return squeeze * kernel_at<kernel>(squeeze * (centre - double(first + tap)));
    }
  }

  __device__ ComputedTap<Weight> operator[](int64 tap) const {
    const int64 position = first + tap - 1;
    const int64 phase = (position < 0 ? -1 - position : position) % (2 * source_extent);
    return {Weight(weight_of(tap) / total), phase < source_extent ? phase : 2 * source_extent - 1 - phase};
  }
};

template <class Axis>
__device__ void tabulate(typename Axis::Entry* table, const void* listed, AxisNumbers axis) {
  for (const int64 result : each_of(axis[0])) {
    const Axis taps(listed, axis, result);
#pragma unroll 1
    for (int64 k = 0; k < axis[2]; ++k) {
      const auto tap = taps[k];
      table[k * axis[0] + result] = {tap.weight, int32(tap.position)};
    }
  }
}

// Keeps a few taps in registers.
template <class Axis, int count = Axis::fixed>
struct Held {
  static constexpr int fixed = count;
  decltype(static_cast<const Axis*>(nullptr)->operator[](0)) taps[count];

  __device__ Held(const void* data, const AxisNumbers& axis, int64 result) {
    const Axis source(data, axis, result);
#pragma unroll
    for (int k = 0; k < count; ++k) taps[k] = source[k];
  }
  __device__ auto operator[](int64 tap) const { return taps[tap]; }
};

template <class Axis>
struct Held<Axis, 0> : Axis {
  __device__ Held(const void* data, const AxisNumbers& axis, int64 result) : Axis(data, axis, result) {}
};

template <class T, class Work, class Axis, class Pixel>
__device__ __forceinline__ T blend_along(const Axis& taps, int64 count, Pixel pixel) {
  if constexpr (Axis::fixed == 1) {
    return pixel(taps[0].position);
  } else {
    Work sum(0);
    const auto add = [&](int64 k) {
      const auto tap = taps[k];
      sum = with_pixel(sum, Work(pixel(tap.position)), tap.weight);
    };
    if constexpr (Axis::fixed > 0) {
#pragma unroll
      for (int k = 0; k < Axis::fixed; ++k) add(k);
    } else {
#pragma unroll 4
      for (int64 k = 0; k < count; ++k) add(k);
    }
    return convert<T>(sum);
  }
}

// A thread makes a run of results across the columns, which share their taps down the rows.
template <class T, class Work, class Down, class Across, bool is_down_first>
__device__ void resize(T* results, const T* source, const void* down_data, AxisNumbers down,
                       const void* across_data, AxisNumbers across, int64 runs) {
  constexpr int run = 8;
  const int64 strips = (across[0] + run - 1) / run;
  for (const int64 number : each_of(runs)) {
    const int64 row = number % down[0];
    const int64 left = number / down[0] % strips * run;
    const int64 plane = number / down[0] / strips;
    const T* pixels = source + plane * down[1] * across[1];
    T* first = results + (plane * across[0] + left) * down[0] + row;
    const Held<Down> rows(down_data, down, row);
    const auto result = [&](int k) {
      const Held<Across> columns(across_data, across, left + k);
      if constexpr (is_down_first) {
        return blend_along<T, Work>(columns, across[2], [&](int64 column) {
          const T* line = pixels + column * down[1];
          return blend_along<T, Work>(rows, down[2], [&](int64 at) { return line[at]; });
        });
      } else {
        return blend_along<T, Work>(rows, down[2], [&](int64 at) {
          return blend_along<T, Work>(columns, across[2],
                                      [&](int64 column) { return pixels[column * down[1] + at]; });
        });
      }
    };
    // Loads cannot pass a store, so a whole run is made before any of it is stored.
    if (Down::is_cheap && Across::is_cheap && left + run <= across[0]) {
      T made[run];
#pragma unroll
      for (int k = 0; k < run; ++k) made[k] = result(k);
#pragma unroll
      for (int k = 0; k < run; ++k) first[k * down[0]] = made[k];
    } else {
#pragma unroll 1
      for (int k = 0; k < run && left + k < across[0]; ++k) first[k * down[0]] = result(k);
    }
  }
}
