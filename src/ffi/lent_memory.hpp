// Memory that gpulab lends to a library, on the host or the device.
#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "runtime/array.hpp"

namespace gpulab::ffi {

// The library that a pointer came from.
struct Origin {
  std::string name;
  bool is_loaded = true;
};

class LentMemory;
using KeptMemory = std::vector<std::shared_ptr<LentMemory>>;

class LentMemory : public std::enable_shared_from_this<LentMemory> {
 public:
  // Zeros on the host. They end at a page that cannot be touched, so that a library which is given too
  // large a count faults there instead of damaging the heap.
  LentMemory(std::size_t bytes, std::size_t alignment);

  // A host array's own elements, only to be read.
  LentMemory(const void* elements, std::size_t bytes, std::shared_ptr<const void> owner);

  // A gpuArray's own elements, or for writing a copy of them.
  LentMemory(Array array, bool for_writing);

  LentMemory(const LentMemory&) = delete;
  ~LentMemory();

  // Null unless `address` is inside lent memory, or just at its end on the host.
  static std::shared_ptr<LentMemory> containing(const void* address);

  std::byte* data() const { return data_; }
  std::size_t bytes() const { return bytes_; }
  std::size_t bytes_from(const std::byte* address) const { return data_ + bytes_ - address; }
  bool is_read_only() const { return is_read_only_; }
  const std::optional<Array>& on_device() const { return array_; }

  // Whether the few bytes between this memory and its last page's end have changed. Sets them again.
  bool was_overrun();
  bool is_guarded_by(const std::byte* address) const;

  // Keeps `others`, and those kept before, alive while an address stored in this memory is inside them.
  void keep(const KeptMemory& others);

  std::shared_ptr<const Origin> last_writer;  // whose addresses may be stored here

 private:
  void enlist();

  std::byte* data_ = nullptr;
  std::size_t bytes_;
  std::byte* mapping_ = nullptr;
  std::size_t pages_ = 0;  // before the guard
  bool is_read_only_ = false;
  std::shared_ptr<const void> owner_;
  std::optional<Array> array_;
  KeptMemory kept_;
  std::multimap<const std::byte*, LentMemory*>::iterator entry_;
};

}  // namespace gpulab::ffi
