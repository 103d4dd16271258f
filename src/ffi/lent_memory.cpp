#include "ffi/lent_memory.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <cstring>
#include <new>
#include <set>

#include "runtime/foreign.hpp"

namespace gpulab::ffi {
namespace {

constexpr std::byte filler{0xA5};
constexpr std::size_t least_alignment = 16;
constexpr std::size_t most_pooled_pages = 16;
constexpr std::size_t most_pooled_mappings = 16;
// Linux allows a process about 65,000 mappings, and memory with a guard takes two.
constexpr std::size_t most_guarded_blocks = 8192;

const auto page_bytes = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));

// Never destroyed, because pointers may be freed during exit.
std::multimap<const std::byte*, LentMemory*>& live_blocks() {
  static auto& others = *new std::multimap<const std::byte*, LentMemory*>;
  return others;
}

// Mapping takes longer than a whole call, so small mappings are used again.
std::vector<std::byte*>* pool_for(std::size_t pages) {
  static auto& pools = *new std::array<std::vector<std::byte*>, most_pooled_pages + 1>;
  return pages <= most_pooled_pages ? &pools[pages] : nullptr;
}

std::byte* map_with_guard(std::size_t pages) {
  void* mapping =
      mmap(nullptr, (pages + 1) * page_bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapping == MAP_FAILED) throw std::bad_alloc();
  mprotect(static_cast<std::byte*>(mapping) + pages * page_bytes, page_bytes, PROT_NONE);
  return static_cast<std::byte*>(mapping);
}

std::size_t rounded_up(std::size_t bytes, std::size_t step) { return (bytes + step - 1) / step * step; }

}  // namespace

LentMemory::LentMemory(std::size_t bytes, std::size_t alignment) : bytes_(bytes) {
  alignment = std::max(alignment, least_alignment);
  const std::size_t padded = rounded_up(std::max<std::size_t>(bytes, 1), alignment);
  if (live_blocks().size() >= most_guarded_blocks || alignment > page_bytes) {
    data_ = static_cast<std::byte*>(std::aligned_alloc(alignment, padded));
    if (data_ == nullptr) throw std::bad_alloc();
    owner_ = std::shared_ptr<void>(data_, std::free);
    std::memset(data_, 0, bytes);
  } else {
    pages_ = rounded_up(padded, page_bytes) / page_bytes;
    std::vector<std::byte*>* pool = pool_for(pages_);
    const bool is_used = pool != nullptr && !pool->empty();
    mapping_ = is_used ? pool->back() : map_with_guard(pages_);
    data_ = mapping_ + pages_ * page_bytes - padded;
    if (is_used) {
      pool->pop_back();
      std::memset(data_, 0, bytes);
    }
    std::fill(data_ + bytes, data_ + padded, filler);
  }
  enlist();
}

LentMemory::LentMemory(const void* elements, std::size_t bytes, std::shared_ptr<const void> owner)
    : data_(static_cast<std::byte*>(const_cast<void*>(elements))),
      bytes_(bytes),
      is_read_only_(true),
      owner_(std::move(owner)) {
  enlist();
}

LentMemory::LentMemory(Array array, bool for_writing) : bytes_(array.bytes()), is_read_only_(!for_writing) {
  if (for_writing) lend_for_writing(array);
  data_ = static_cast<std::byte*>(expose(array));  // waits, since a library may use a stream of its own
  array_ = std::move(array);
  enlist();
}

LentMemory::~LentMemory() {
  live_blocks().erase(entry_);
  if (mapping_ == nullptr) return;
  std::vector<std::byte*>* pool = pool_for(pages_);
  if (pool != nullptr && pool->size() < most_pooled_mappings) {
    pool->push_back(mapping_);
  } else {
    munmap(mapping_, (pages_ + 1) * page_bytes);
  }
}

void LentMemory::enlist() { entry_ = live_blocks().emplace(data_, this); }

std::shared_ptr<LentMemory> LentMemory::containing(const void* address) {
  const auto* place = static_cast<const std::byte*>(address);
  const auto after = live_blocks().upper_bound(place);
  if (place == nullptr || after == live_blocks().begin()) return nullptr;
  LentMemory& lent = *std::prev(after)->second;
  if (lent.array_ && !lent.array_->exists()) return nullptr;
  const std::byte* end = lent.data_ + lent.bytes_;
  return place < end || (place == end && lent.mapping_ != nullptr) ? lent.shared_from_this() : nullptr;
}

bool LentMemory::was_overrun() {
  if (mapping_ == nullptr) return false;
  std::byte* end = mapping_ + pages_ * page_bytes;
  if (std::all_of(data_ + bytes_, end, [](std::byte byte) { return byte == filler; })) return false;
  std::fill(data_ + bytes_, end, filler);
  return true;
}

bool LentMemory::is_guarded_by(const std::byte* address) const {
  return mapping_ != nullptr && address >= mapping_ + pages_ * page_bytes &&
         address < mapping_ + (pages_ + 1) * page_bytes;
}

void LentMemory::keep(const KeptMemory& others) {
  if (kept_.empty()) {
    kept_ = others;
    return;
  }
  // Every byte may start an address, since a struct may be packed.
  std::set<std::shared_ptr<LentMemory>> wanted;
  for (std::size_t offset = 0; offset + sizeof(void*) <= bytes_; ++offset) {
    void* address = nullptr;
    std::memcpy(&address, data_ + offset, sizeof address);
    if (auto lent = containing(address); lent && lent.get() != this) wanted.insert(std::move(lent));
  }
  kept_.assign(wanted.begin(), wanted.end());
}

}  // namespace gpulab::ffi
