// Incomplete LU factorisations by rows: one that keeps the matrix's pattern, and one that fills.

// For what another multiprocessor has written, which this one's cache may not show.
template <class T>
__device__ inline T freshly_read(const T* element) {
  if constexpr (is_complex<T>) {
    return {freshly_read(&element->re), freshly_read(&element->im)};
  } else {
    return *static_cast<const volatile T*>(element);
  }
}

// A thread takes a row, and eliminates with each earlier one as soon as that is finished. Rows are handed
// out in order, so those that it waits for are always being worked on. `progress` starts as zeros. It gets,
// for each finished row, the position after its diagonal, and then has the count of rows handed out.
template <class T, class I>
__device__ void eliminate_in_pattern(const I* starts, const I* indices, T* values, int64 rows,
                                     int64 keeps_sums, uint64* progress) {
  const int64 row = atomicAdd(progress + rows, 1ULL);
  bool is_working = row < rows;
  I at = is_working ? starts[row] : 0;
  const I end = is_working ? starts[row + 1] : 0;
  T dropped(0);
  // The vote keeps a warp together, so that no thread waits for one of its own that cannot run.
  while (__any_sync(~0U, is_working)) {
    if (!is_working) continue;
    const I earlier = indices[at];
    if (earlier == row) {
      if (keeps_sums) values[at] = values[at] - dropped;
      __threadfence();
      *static_cast<volatile uint64*>(progress + row) = at + 1;
      is_working = false;
    } else if (const I past_pivot = freshly_read(progress + earlier); past_pivot != 0) {
      __threadfence();
      const T multiple = values[at] / freshly_read(values + past_pivot - 1);
      values[at++] = multiple;
      for (I from = past_pivot, to = at; from < starts[earlier + 1]; ++from) {
        while (to < end && indices[to] < indices[from]) ++to;
        const T term = multiple * freshly_read(values + from);
        if (to < end && indices[to] == indices[from]) {
          values[to] = values[to] - term;
        } else {
          dropped = dropped + term;
        }
      }
    }
  }
}

// incomplete.cpp reads these.
enum Trouble : uint64 { row_too_long = 1, pool_too_small = 2, bad_pivot = 4 };
struct Tally {
  uint64 rows_taken, entries, troubles;
};

// Where a finished row's pivot lies in the pool, and where the row ends. The end is zero until then.
struct Finished {
  uint64 pivot, end;
};

// One thread's row, with ascending columns. Its multipliers lie before `kept`, and what is still to be looked
// at between `at` and `end`.
template <class T>
struct OpenRow {
  int64* columns;
  T* values;
  int64 width;
  int64 kept = 0, at = 0, end = 0;

  __device__ void keep(int64 from) {
    columns[kept] = columns[from];
    values[kept++] = values[from];
  }

  // Subtracts a multiple of `count` entries, whose columns are their positions less `offset`. False if the
  // result would not fit.
  __device__ bool subtract(T multiple, const int64* positions, const T* entries, int64 count, int64 offset) {
    int64 added = 0;
    for (int64 from = 0, own = at; from < count; ++from) {
      const int64 column = freshly_read(positions + from) - offset;
      while (own < end && columns[own] < column) ++own;
      added += own == end || columns[own] != column;
    }
    if (end + added > width) return false;
    int64 own = end - 1;
    end += added;
    for (int64 from = count - 1, to = end - 1; from >= 0; --from, --to) {
      const int64 column = freshly_read(positions + from) - offset;
      for (; own >= at && columns[own] > column; --own, --to) {
        columns[to] = columns[own];
        values[to] = values[own];
      }
      const T before = own >= at && columns[own] == column ? values[own--] : T(0);
      columns[to] = column;
      values[to] = before - multiple * freshly_read(entries + from);
    }
    return true;
  }
};

// As above, but rows fill, and entries under a limit are dropped. Finished rows go to a pool in any order, as
// positions in the whole matrix. `sizes` are the rows, the room in an open row, and that in the pool.
// `limits` has one for each column of L, and then one for each row of U.
template <class T, class I>
__device__ void eliminate_by_size(const I* starts, const I* indices, const T* values, const double* limits,
                                  Numbers<3> sizes, int64 keeps_sums, int64 is_hermitian, int64* open_columns,
                                  T* open_values, int64* positions, T* pool, Finished* finished,
                                  Tally* tally) {
  const int64 rows = sizes[0];
  const int64 first = (int64(blockIdx.x) * blockDim.x + threadIdx.x) * sizes[1];
  OpenRow<T> open{open_columns + first, open_values + first, sizes[1]};
  int64 row = -1;
  T dropped(0);
  const auto drops = [&](int64 at) {
    const int64 column = open.columns[at];
    if (!(magnitude(open.values[at]) < limits[column < row ? column : rows + row])) return false;
    dropped = dropped + open.values[at];
    return true;
  };
  const auto start_row = [&]() -> uint64 {
    row = atomicAdd(&tally->rows_taken, 1ULL);
    if (row >= rows) return 0;
    open.kept = open.at = 0;
    open.end = starts[row + 1] - starts[row];
    dropped = T(0);
    if (open.end > open.width) return row_too_long;
    for (int64 k = 0; k < open.end; ++k) {
      open.columns[k] = indices[starts[row] + k];
      open.values[k] = values[starts[row] + k];
    }
    return 0;
  };
  const auto eliminate = [&]() -> uint64 {
    while (open.columns[open.at] < row && drops(open.at)) ++open.at;
    const int64 earlier = open.columns[open.at];
    const int64 end = earlier < row ? freshly_read(&finished[earlier].end) : 0;
    if (end == 0) return 0;
    __threadfence();
    const int64 pivot = freshly_read(&finished[earlier].pivot);
    const T multiple = open.values[open.at] = open.values[open.at] / freshly_read(pool + pivot);
    open.keep(open.at++);
    const bool fits =
        open.subtract(multiple, positions + pivot + 1, pool + pivot + 1, end - pivot - 1, earlier * rows);
    return fits ? 0 : uint64(row_too_long);
  };
  const auto finish_row = [&]() -> uint64 {
    if (is_hermitian) open.kept = 0;  // L then follows from U
    const int64 pivot = open.kept;
    for (int64 k = open.at; k < open.end; ++k) {
      if (k == open.at || !drops(k)) open.keep(k);
    }
    if (keeps_sums) open.values[pivot] = open.values[pivot] + dropped;
    if (!((is_hermitian ? real(open.values[pivot]) : magnitude(open.values[pivot])) > 0)) return bad_pivot;
    const int64 start = atomicAdd(&tally->entries, uint64(open.kept));
    if (start + open.kept > sizes[2]) return pool_too_small;
    for (int64 k = 0; k < open.kept; ++k) {
      positions[start + k] = row * rows + open.columns[k];
      pool[start + k] = open.values[k];
    }
    finished[row].pivot = start + pivot;
    __threadfence();
    *static_cast<volatile uint64*>(&finished[row].end) = start + open.kept;
    row = -1;
    return 0;
  };
  while (__any_sync(~0U, row < rows)) {
    if (row >= rows) continue;
    const uint64 trouble = row < 0 ? start_row() : open.columns[open.at] < row ? eliminate() : finish_row();
    if (trouble != 0) atomicOr(&tally->troubles, trouble);
    if (trouble != 0 || freshly_read(&tally->troubles) != 0) row = rows;
  }
}
