// Finds where a query lies among the points of a grid's axis, which rise or fall.

template <class C>
struct GridAxis {
  const C* points;  // null for 1, 2, 3, ...
  int64 count;

  __device__ C operator[](int64 index) const { return points != nullptr ? points[index] : C(index + 1); }
  __device__ bool rises() const { return points == nullptr || points[0] < points[count - 1]; }
  __device__ C lowest() const { return (*this)[rises() ? 0 : count - 1]; }
  __device__ C highest() const { return (*this)[rises() ? count - 1 : 0]; }
  __device__ bool excludes(C query) const { return query < lowest() || query > highest(); }
  __device__ bool lacks(C query) const { return query != query || excludes(query); }

  // The last point that the query has reached, among those that have a successor. Even spacing, or
  // nearly, needs no search.
  __device__ int64 cell(C query) const {
    const int64 last = count - 2;
    const C guess = points == nullptr
                        ? query - 1
                        : (query - points[0]) * (C(count - 1) / (points[count - 1] - points[0]));
    const int64 start = guess >= C(last) ? last : guess > 0 ? int64(guess) : 0;
    if (points == nullptr) return start;
    const bool rising = rises();
    const auto reached = [&](int64 index) {
      return rising ? points[index] <= query : points[index] >= query;
    };
    int64 low = 0;
    int64 high = last;
    if (reached(start)) {
      if (start == last || !reached(start + 1)) return start;
      low = start + 1;
    } else {
      if (start == 0) return 0;
      high = start - 1;
    }
    while (low < high) {
      const int64 middle = (low + high + 1) / 2;
      reached(middle) ? low = middle : high = middle - 1;
    }
    return low;
  }

  // As `cell`, but never one between repeated points at either end.
  __device__ int64 wide_cell(C query) const {
    int64 index = cell(query);
    if (points == nullptr) return index;
    const int64 inward = index == 0 ? 1 : -1;
    while (points[index] == points[index + 1] && index + inward >= 0 && index + inward < count - 1)
      index += inward;
    return index;
  }

  __device__ C fraction(C query, int64 index) const {
    if (points == nullptr) return query - C(index + 1);
    return (query - points[index]) / (points[index + 1] - points[index]);
  }

  // One of the two points around the query: the higher if `goes_up(lower, higher)`.
  template <class Rule>
  __device__ int64 pick(C query, Rule goes_up) const {
    const int64 index = cell(query);
    const int64 lower = rises() ? index : index + 1;
    const int64 higher = rises() ? index + 1 : index;
    return goes_up((*this)[lower], (*this)[higher]) ? higher : lower;
  }

  // The first two differ by a rounding at the middle of a cell, as the host's interp1 and interp2 do.
  __device__ int64 by_midpoint(C query) const {
    return pick(query, [=](C lower, C higher) { return query >= (lower + higher) / 2; });
  }
  __device__ int64 by_distance(C query) const {
    if (query != query) return rises() ? count - 2 : 1;  // where Octave's search ends
    return pick(query, [=](C lower, C higher) { return query - lower >= higher - query; });
  }
  __device__ int64 previous(C query) const {
    return pick(query, [=](C, C higher) { return query >= higher; });
  }
  __device__ int64 next(C query) const {
    return pick(query, [=](C lower, C) { return query > lower; });
  }

  // Octave's interp1 goes by the points' order rather than their values, and NaN comes after them all.
  __device__ int64 nearest_in_order(C query) const {
    if (query != query) return count - 1;
    return pick(query, [=, rising = rises()](C lower, C higher) {
      return rising ? query >= (lower + higher) / 2 : query > (lower + higher) / 2;
    });
  }
  __device__ int64 previous_in_order(C query) const {
    return query != query ? count - 1 : rises() ? previous(query) : next(query);
  }
  __device__ int64 next_in_order(C query) const {
    return query != query ? 0 : rises() ? next(query) : previous(query);
  }

  // These say whether the step after a point breaks a rule.
  __device__ bool is_disordered(int64 index) const {
    return index + 1 < count &&
           !(rises() ? points[index] < points[index + 1] : points[index] > points[index + 1]);
  }
  __device__ bool is_uneven(int64 index) const {
    const C step = (points[count - 1] - points[0]) / C(count - 1);
    const C rounding =
        (fabs(points[0]) + fabs(points[count - 1])) * (sizeof(C) == 4 ? C(0x1p-21) : C(0x1p-50));
    return is_disordered(index) ||
           fabs(points[index] - points[0] - C(index) * step) > rounding + fabs(step) / 65536;
  }
};

template <class C>
__device__ inline GridAxis<C> grid_axis(C, const void* points, int64 count) {
  return {static_cast<const C*>(points), count};
}

// Exact at both ends, and where the two are equal. An infinite sample gives what the host's formula does,
// which has a slope in interp1 and interp2, and two weights in interp3 and interpn.
template <bool by_weights, class T, class C>
__device__ inline T blend(T first, T second, C fraction) {
  using Real = decltype(real(first));
  const T rise = second - first;
  const bool is_finite = isfinite(real(rise));
  if (by_weights && !is_finite) {
    // A GPU's arithmetic in singles would make a plain NaN of NA.
    if constexpr (is_same<T, float>) {
      if (first != first || second != second) return first != first ? first : second;
    }
    return first * Real(1 - fraction) + second * Real(fraction);
  }
  return fraction < C(0.5) || !is_finite ? first + rise * Real(fraction) : second - rise * Real(1 - fraction);
}
