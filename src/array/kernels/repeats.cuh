// Finds the last occurrence of each value in a list. A slot of a table holds 0, or one more than the position
// of an occurrence of its value.

// For values that are few enough to have a slot each.
template <class Key, class Position>
__device__ void note_last(const Key* keys, int64 count, Position* table) {
  for (int64 i : each_of(count)) {
    Position* slot = table + keys[count - 1 - i];
    if (*static_cast<volatile Position*>(slot) < Position(count - i)) atomicMax(slot, Position(count - i));
  }
}

// These two hash the values, so that the table's size follows the list's and not their range.
template <class Position>
__device__ void claim_slots(const int64* keys, int64 count, Position* table, int64 slots, Position* slot_of) {
  for (int64 i : each_of(count)) {
    // From the end, so that most repeats find a later one already there.
    const int64 position = count - 1 - i;
    const int64 key = keys[position];
    int64 slot = (uint64(key) * 0x9E3779B97F4A7C15 >> 16) % slots;
    for (;; slot = slot + 1 < slots ? slot + 1 : 0) {
      Position held = *static_cast<volatile Position*>(table + slot);
      if (held == 0) held = atomicCAS(table + slot, Position(0), Position(position + 1));
      if (held == 0) break;
      if (keys[held - 1] != key) continue;
      if (held < Position(position + 1)) atomicMax(table + slot, Position(position + 1));
      break;
    }
    slot_of[position] = slot;
  }
}

template <class Position>
__device__ void read_slots(const int64*, int64 count, const Position* table, int64, Position* positions) {
  for (int64 i : each_of(count)) positions[i] = table[positions[i]] - 1;
}
