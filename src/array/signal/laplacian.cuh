// The discrete Laplacian of del2, whose edges continue the interior's values linearly.

template <class T>
struct Spacing {
  const T* widths;  // null where all are `width`
  T width;

  __device__ T operator[](int64 index) const { return widths != nullptr ? widths[index] : width; }
};

// `widths` holds an address for each dimension, or else 0 and `width_bits` a double. Differences are
// taken in T, and added up in Sum.
template <class T, class Sum, class Index, int rank>
__device__ void laplacian(Sum* results, const T* values, Numbers<rank> extents, Numbers<rank> widths,
                          Numbers<rank> width_bits, int64 total) {
  using Real = decltype(real(T()));
  using Weight = decltype(real(Sum()));
  for (const int64 element : each_of(total)) {
    Sum sum(0);
    Index rest = Index(element);
    Index stride = 1;
#pragma unroll
    for (int k = 0; k < rank; ++k) {
      const Index count = Index(extents[k]);
      const Index index = k + 1 < rank ? rest % count : rest;
      const Spacing<Real> h{reinterpret_cast<const Real*>(widths[k]),
                            Real(__longlong_as_double(width_bits[k]))};
      const auto curvature = [&](Index shift) {
        const T* centre = values + element + shift * stride;
        const Real back = h[index + shift - 1];
        const Real ahead = h[index + shift];
        return convert<Sum>(((centre[-stride] - *centre) / back + (centre[stride] - *centre) / ahead) /
                            (back + ahead));
      };
      const Index inward = index == 0 ? 1 : index == count - 1 ? -1 : 0;
      if (count >= 3) {
        Sum term = curvature(inward);
        if (inward != 0 && count > 3) {
          const Weight near = h[inward > 0 ? 0 : count - 2];
          const Weight far = h[inward > 0 ? 1 : count - 3];
          term = term * ((near + far) / far) - curvature(2 * inward) * (near / far);
        }
        sum = sum + term;
      }
      rest /= count;
      stride *= count;
    }
    results[element] = sum / Weight(rank);
  }
}
