// Binary search in a sorted table, in which NaN is the largest value.

// The length of the table's first part, whose entries all satisfy `holds`.
template <class T, class Predicate>
__device__ inline int64 count_leading(const T* table, int64 entries, Predicate holds) {
  int64 found = 0;
  while (entries > 0) {
    const int64 half = entries >> 1;
    if (holds(table[found + half])) found += entries - half;
    entries = half;
  }
  return found;
}

template <class T>
__device__ inline int64 count_not_above(const T* table, int64 entries, T value) {
  return value != value ? entries : count_leading(table, entries, [=](T entry) { return entry <= value; });
}

template <class T>
__device__ inline int64 count_below(const T* table, int64 entries, T value) {
  return count_leading(table, entries, [=](T entry) { return entry < value; });
}

// How many entries equal the first. A NaN is a run of its own.
template <class T>
__device__ inline int64 run_length(const T* table, int64 entries) {
  return entries == 0 ? 0
                      : 1 + count_leading(table + 1, entries - 1, [=](T entry) { return entry == table[0]; });
}

// The table's ends say whether it ascends or descends.
template <class T>
__device__ inline int64 count_not_after(const T* table, int64 entries, T value) {
  const bool descends =
      entries > 1 && table[entries - 1] == table[entries - 1] && !(table[0] <= table[entries - 1]);
  if (!descends || value != value) return count_not_above(table, entries, value);
  return count_leading(table, entries, [=](T entry) { return entry != entry || entry >= value; });
}

enum class Closed : int64 { left, left_and_last, right };

// The one-based bin between two edges that holds `value`, or 0. With `left` the last edge is a bin of its
// own; otherwise the outer bins hold both their edges.
template <class T>
__device__ inline int64 bin_between(const T* edges, int64 entries, T value, Closed closed) {
  if (!(value >= edges[0] && value <= edges[entries - 1])) return 0;
  if (closed == Closed::right) return 1 + count_below(edges + 1, entries - 1, value);
  return count_not_above(edges, closed == Closed::left ? entries : entries - 1, value);
}
