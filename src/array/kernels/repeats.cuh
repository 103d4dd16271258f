// Finds the last occurrence of each value in a list. A slot of a table holds 0, or one more than the place
// of an occurrence of its value.

// For values that are few enough to have a slot each.
template <class Key, class Place>
__device__ void note_last(const Key* keys, int64 count, Place* table) {
  for (int64 i : each_of(count)) {
    Place* slot = table + keys[count - 1 - i];
    if (*static_cast<volatile Place*>(slot) < Place(count - i)) atomicMax(slot, Place(count - i));
  }
}

// These two hash the values, so that the table's size follows the list's and not their range.
template <class Place>
__device__ void claim_slots(const int64* positions, int64 count, Place* table, int64 slots, Place* slot_of) {
  for (int64 i : each_of(count)) {
    // From the end, so that most repeats find a later one already there.
    const int64 place = count - 1 - i;
    const int64 position = positions[place];
    int64 slot = (uint64(position) * 0x9E3779B97F4A7C15 >> 16) % slots;
    for (;; slot = slot + 1 < slots ? slot + 1 : 0) {
      Place held = *static_cast<volatile Place*>(table + slot);
      if (held == 0) held = atomicCAS(table + slot, Place(0), Place(place + 1));
      if (held == 0) break;
      if (positions[held - 1] != position) continue;
      if (held < Place(place + 1)) atomicMax(table + slot, Place(place + 1));
      break;
    }
    slot_of[place] = slot;
  }
}

template <class Place>
__device__ void read_slots(const int64*, int64 count, const Place* table, int64, Place* places) {
  for (int64 i : each_of(count)) places[i] = table[places[i]] - 1;
}
