// Replays what an expression added to the graph the last time that it met values like these.
//
// An expression's work follows from its arrays' sizes and classes, and from the host values that it reads.
// Those make the key of a record. What waits for the device, draws, or calls the user's functions is never
// recorded, and a key that does not come again is not either; the parts of such an expression have records of
// their own. A whole call has a record in the same way, and that may call the user's functions.
#pragma once

#include <cstdint>
#include <memory>

#include "compile/pure_calls.hpp"
#include "runtime/tape.hpp"

namespace gpulab::compile {

// All that an expression's work depends on.
class Key {
 public:
  // False if no record can rest on it.
  bool add(const Item& item);

  std::span<const Array* const> arrays() const { return {arrays_.data(), arrays_.size()}; }
  std::string_view bytes() const {
    return {reinterpret_cast<const char*>(words_.data()), words_.size() * sizeof(std::int64_t)};
  }

 private:
  void add(const Shape& shape);
  void add(const Scalar& scalar);
  void add(const void* memory, std::size_t bytes);
  bool add(const Value& value);
  bool add(const Structure& structure);

  SmallVector<std::int64_t, 64> words_;
  SmallVector<const Array*, 12> arrays_;
};

// The functions that were called, by the numbers of their names.
using Calls = SmallVector<std::pair<int, const PureFunction*>, 4>;

// A tape or a transcript, with what must hold for it to be replayed.
struct Recording {
  virtual ~Recording() = default;

  std::size_t bytes = 0;  // roughly
};

// The records of one expression, or of one function.
class RecordCache {
 public:
  RecordCache();
  RecordCache(RecordCache&&) noexcept;
  ~RecordCache();

  // Keys cost time, so one that has not paid is left alone for a while.
  bool is_due() { return skips_left_ == 0 || --skips_left_ == 0; }
  void back_off();

  // Null if there is no record. Then `is_worth_making` says whether the key has come before.
  std::shared_ptr<const Recording> find(const Key& key, bool& is_worth_making);

  void keep(const Key& key, std::shared_ptr<const Recording> recording);

 private:
  struct Records;

  std::unique_ptr<Records> records_;
  std::uint32_t skips_left_ = 0;
  std::uint32_t back_offs_ = 0;
  std::uint32_t misses_ = 0;
};

}  // namespace gpulab::compile
