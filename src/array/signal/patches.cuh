// Interpolation as a weighted sum over a patch of coefficients, which has four (or two) along each axis.

enum class Basis { linear, hermite, spline, convolution };

// One line of samples, with its points.
template <class T, class C>
struct Samples {
  const T* values;
  int64 stride;
  GridAxis<C> x;

  __device__ double operator[](int64 index) const { return values[index * stride]; }
  __device__ double width(int64 from, int64 to) const { return double(x[to]) - double(x[from]); }
  __device__ double secant(int64 from, int64 to) const {
    return ((*this)[to] - (*this)[from]) / width(from, to);
  }

  // The slope at `end` of the parabola through it and the next two points.
  __device__ double parabola(int64 end, int64 inward) const {
    const double near = secant(end, end + inward);
    return near + (near - secant(end + inward, end + 2 * inward)) * width(end, end + inward) /
                      width(end, end + 2 * inward);
  }

  // Fritsch and Butland's harmonic mean, which keeps monotonic data monotonic.
  __device__ double pchip(int64 index) const {
    if (index == 0 || index == x.count - 1) {
      const int64 inward = index == 0 ? 1 : -1;
      const double near = secant(index, index + inward);
      const double slope = parabola(index, inward);
      if (near == 0 || (slope > 0) != (near > 0)) return 0;
      return fabs(slope) > 3 * fabs(near) ? 3 * near : slope;
    }
    const double before = secant(index - 1, index);
    const double after = secant(index, index + 1);
    if (!(before > 0 && after > 0) && !(before < 0 && after < 0)) return 0;
    const double weight = (1 + width(index, index + 1) / width(index - 1, index + 1)) / 3;
    return 1 / (weight / before + (1 - weight) / after);
  }

  // Akima's rule, with weights that keep flat stretches flat. Secants go on linearly past the ends.
  __device__ double makima(int64 index) const {
    double secants[4];
    for (int k = 0; k < 4; ++k) {
      const int64 wanted = index - 2 + k;
      const int64 cell = wanted < 0 ? 0 : wanted > x.count - 2 ? x.count - 2 : wanted;
      const int64 inner = wanted < 0 ? 1 : x.count - 3;
      secants[k] = secant(cell, cell + 1);
      if (cell != wanted) secants[k] += fabs(double(wanted - cell)) * (secants[k] - secant(inner, inner + 1));
    }
    const double left = fabs(secants[1] - secants[0]) + fabs(secants[1] + secants[0]) / 2;
    const double right = fabs(secants[3] - secants[2]) + fabs(secants[3] + secants[2]) / 2;
    return left + right == 0 ? 0 : (right * secants[1] + left * secants[2]) / (left + right);
  }

  // One slope is `offset - factor *` that of its neighbour.
  struct Relation {
    double offset, factor;
  };

  __device__ Relation not_a_knot(int64 end, int64 inward) const {
    const double near = width(end, end + inward);
    const double far = width(end + inward, end + 2 * inward);
    const double sum = (3 * near + 2 * far) * far * secant(end, end + inward) +
                       near * near * secant(end + inward, end + 2 * inward);
    return {sum / ((near + far) * far), (near + far) / far};
  }

  // Eliminates the spline's equations on one side of `index`, coming from there in steps of `toward`.
  // A sample's influence at least halves with each step, so those past the last bit are left out.
  __device__ Relation sweep(int64 index, int64 toward) const {
    const int64 available = toward > 0 ? index : x.count - 1 - index;
    const int64 steps = available < 7 * int64(sizeof(T)) ? available : 7 * int64(sizeof(T));
    int64 at = index - steps * toward;
    double before = secant(at, at + toward);
    Relation relation = steps == available ? not_a_knot(at, toward) : Relation{before, 0};
    for (at += toward; at != index; at += toward) {
      const double back = width(at - toward, at);
      const double ahead = width(at, at + toward);
      const double after = secant(at, at + toward);
      const double inverse = 1 / (2 * (back + ahead) - ahead * relation.factor);
      relation = {(3 * (ahead * before + back * after) - ahead * relation.offset) * inverse, back * inverse};
      before = after;
    }
    return relation;
  }

  __device__ double spline(int64 index) const {
    const int64 inward = index == 0 ? 1 : index == x.count - 1 ? -1 : 0;
    if (x.count == 3 && inward != 0) return parabola(index, inward);
    const int64 at = index + inward;
    const double back = width(at - 1, at);
    const double ahead = width(at, at + 1);
    const double mean = ahead * secant(at - 1, at) + back * secant(at, at + 1);
    if (x.count == 3) return mean / (back + ahead);
    const Relation left = sweep(at, 1);
    const Relation right = sweep(at, -1);
    const double slope = (3 * mean - ahead * left.offset - back * right.offset) /
                         (2 * (back + ahead) - ahead * left.factor - back * right.factor);
    const Relation end = inward > 0 ? left : right;
    return inward == 0 ? slope : end.offset - end.factor * slope;
  }
};

// The lines of an array that has `stride` elements before an axis, as one of the kernels below meets them.
struct Position {
  int64 inner, index, outer, stride;

  __device__ Position(int64 element, int64 before, int64 count)
      : inner(element % before),
        index(element / before % count),
        outer(element / before / count),
        stride(before) {}
  __device__ int64 line(int64 extent) const { return inner + outer * extent * stride; }
};

enum class Slopes { pchip, makima, spline };

// Gives Hermite coefficients: each sample, and then its slope.
template <class T, class C, Slopes rule>
__device__ void add_slopes(T* table, const T* values, const C* points, int64 stride, int64 count,
                           int64 total) {
  for (const int64 element : each_of(total)) {
    const Position position(element, stride, count);
    const Samples<T, C> samples{values + position.line(count), stride, {points, count}};
    T* pair = table + position.line(2 * count) + 2 * position.index * stride;
    pair[0] = values[element];
    pair[stride] = T(count == 2               ? samples.secant(0, 1)
                     : rule == Slopes::pchip  ? samples.pchip(position.index)
                     : rule == Slopes::makima ? samples.makima(position.index)
                                              : samples.spline(position.index));
  }
}

// Turns a spline's Hermite coefficients into count + 2 of B-splines, so that tables do not double with
// each dimension. Each is the blossom at three neighbouring points, taken from the wider cell.
template <class T, class C>
__device__ void to_b_splines(T* table, const T* pairs, const C* points, int64 stride, int64 count,
                             int64 total) {
  for (const int64 element : each_of(total)) {
    const Position position(element, stride, count);
    const Samples<T, C> line{pairs + position.line(2 * count), stride, {points, count}};
    const int64 at = position.index;
    const int64 left = at > 0 ? at - 1 : at;
    const int64 right = at + 1 < count ? at + 1 : at;
    const int64 far = fabs(line.width(at, right)) >= fabs(line.width(left, at)) ? right : left;
    const double width = line.width(at, far);
    const double first = line[2 * at] + width * line[2 * at + 1] / 3;
    const double second = line[2 * far] - width * line[2 * far + 1] / 3;
    T* own = table + position.line(count + 2) + (at + 1) * stride;
    *own = T(first + (second - first) * line.width(at, left + right - far) / width);
    if (left == at || right == at) own[left == at ? -stride : stride] = T(line[2 * at]);
  }
}

// Gives count + 2 samples: each line goes on for one step at both ends, along a parabola.
template <class T, class C>
__device__ void add_margins(T* table, const T* values, const C*, int64 stride, int64 count, int64 total) {
  for (const int64 element : each_of(total)) {
    const Position position(element, stride, count);
    const T* sample = values + element;
    T* own = table + position.line(count + 2) + (position.index + 1) * stride;
    *own = *sample;
    if (position.index > 0 && position.index + 1 < count) continue;
    const int64 inward = position.index == 0 ? stride : -stride;
    own[-inward] =
        count == 2 ? 2 * *sample - sample[inward] : 3 * (*sample - sample[inward]) + sample[2 * inward];
  }
}

// Returns the subscript of the first coefficient.
template <Basis basis, class C>
__device__ inline int64 find_weights(GridAxis<C> x, C query, C (&weights)[4]) {
  const int64 cell = x.cell(query);
  const C t = x.fraction(query, cell);
  const C u = 1 - t;
  const auto set = [&](C first, C second, C third, C fourth) {
    weights[0] = first, weights[1] = second, weights[2] = third, weights[3] = fourth;
  };
  if constexpr (basis == Basis::linear) {
    set(u, t, 0, 0);
  } else if constexpr (basis == Basis::hermite) {
    const C width = x[cell + 1] - x[cell];
    set(u * u * (1 + 2 * t), width * t * u * u, t * t * (1 + 2 * u), -width * t * t * u);
    return 2 * cell;
  } else if constexpr (basis == Basis::convolution) {
    set(-t * u * u / 2, u * (1 + t - C(1.5) * t * t), t * (1 + u - C(1.5) * u * u), -t * t * u / 2);
  } else {
    // Cox and de Boor's recurrence, with the end points repeated.
    set(1, 0, 0, 0);
#pragma unroll
    for (int degree = 1; degree <= 3; ++degree) {
      C carried = 0;
#pragma unroll
      for (int k = 0; k < degree; ++k) {
        const C left = x[cell + 1 + k >= degree ? cell + 1 + k - degree : 0];
        const C right = x[cell + 1 + k < x.count ? cell + 1 + k : x.count - 1];
        const C share = weights[k] / (right - left);
        weights[k] = carried + (right - query) * share;
        carried = (query - left) * share;
      }
      weights[degree] = carried;
    }
  }
  return cell;
}

template <int taps, int axis, class T, class C, int rank>
__device__ __forceinline__ T sum_patch(const T* corner, const Numbers<rank>& strides,
                                       const C (&weights)[rank][4]) {
  if constexpr (axis < 0) {
    return *corner;
  } else {
    T sum(0);
#pragma unroll(axis < 3 ? 4 : 1)
    for (int k = 0; k < taps; ++k) {
      const T inner = sum_patch<taps, axis - 1>(corner + k * strides[axis], strides, weights);
      if constexpr (taps == 2 && is_same<T, float>) {
        if (inner != inner) return inner;  // as in `blend`
      }
      sum = sum + inner * decltype(real(sum))(weights[axis][k]);
    }
    return sum;
  }
}

// `points` and `queries` are addresses. An axis's queries each serve `repeats` results in a row and
// then begin again; the results from `per_page` on are those of the table's later pages.
template <class T, class C, Basis basis, int rank>
__device__ void sum_patches(T* results, const T* table, Numbers<rank> strides, Numbers<rank> points,
                            Numbers<rank> counts, Numbers<rank> queries, Numbers<rank> query_counts,
                            Numbers<rank> repeats, int64 per_page, int64 page_stride, int64 total) {
  for (const int64 element : each_of(total)) {
    const int64 page = per_page == total ? 0 : element / per_page;
    const int64 number = element - page * per_page;
    const T* corner = table + page * page_stride;
    C weights[rank][4];
#pragma unroll
    for (int k = 0; k < rank; ++k) {
      const int64 which = query_counts[k] == per_page ? number : number / repeats[k] % query_counts[k];
      const GridAxis<C> axis{reinterpret_cast<const C*>(points[k]), counts[k]};
      corner +=
          strides[k] * find_weights<basis>(axis, reinterpret_cast<const C*>(queries[k])[which], weights[k]);
    }
    results[element] = sum_patch < basis == Basis::linear ? 2 : 4, rank - 1 > (corner, strides, weights);
  }
}
