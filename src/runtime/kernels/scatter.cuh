// Writes values at listed positions. A `step` of 0 writes one value everywhere.

template <class T, class Position>
__device__ void scatter(T* target, const Position* positions, const T* values, int64 count, int64 step) {
  for (int64 i : each_of(count)) target[positions[i]] = values[i * step];
}
