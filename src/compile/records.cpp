#include "compile/records.hpp"

#include <algorithm>
#include <cstring>
#include <unordered_map>

#include "compile/modules.hpp"
#include "runtime/runtime.hpp"
#include "trace/counters.hpp"

namespace gpulab::compile {
namespace {

constexpr std::size_t longest_key = 8192;  // in words
constexpr std::size_t most_arrays = 64;
constexpr std::uint32_t most_misses = 2048;  // in a row

// For all records together, and roughly. When it is reached they all go.
constexpr std::size_t most_bytes = std::size_t{64} << 20;
constexpr std::size_t bytes_per_key = 64;

}  // namespace

void Key::add(const void* memory, std::size_t bytes) {
  const std::size_t start = words_.size();
  words_.resize(start + (bytes + sizeof(std::int64_t) - 1) / sizeof(std::int64_t));
  if (bytes > 0) std::memcpy(&words_[start], memory, bytes);
}

void Key::add(const Shape& shape) {
  words_.push_back(std::ssize(shape.extents()));
  for (const std::int64_t extent : shape.extents()) words_.push_back(extent);
}

void Key::add(const Scalar& scalar) {
  words_.push_back(static_cast<std::int64_t>(scalar.type()));
  add(scalar.data(), size_of(scalar.type()));
}

bool Key::add(const Value& value) {
  if (const auto* array = std::get_if<Array>(&value)) {
    const auto same =
        std::ranges::find(arrays_, &array->node(), [](const Array* other) { return &other->node(); });
    const Scalar* constant = array->constant();
    words_.push_back((same - arrays_.begin()) << 16 | static_cast<int>(array->type()) << 2 |
                     (array->stays_complex() ? 2 : 0) | (constant != nullptr ? 1 : 0));
    add(array->shape());
    if (constant != nullptr) add(*constant);
    arrays_.push_back(array);
    return arrays_.size() <= most_arrays;
  }
  if (const auto* scalar = std::get_if<Scalar>(&value)) return add(*scalar), true;
  if (const auto* range = std::get_if<Range>(&value)) return add(range, sizeof *range), true;
  const auto* host = std::get_if<HostArray>(&value);
  const auto* text = std::get_if<std::string>(&value);
  if (host == nullptr && text == nullptr) return false;
  const std::size_t bytes = host != nullptr ? host->shape.count() * size_of(host->type) : text->size();
  if (bytes > longest_key * sizeof(std::int64_t)) return false;
  words_.push_back(host != nullptr ? static_cast<std::int64_t>(host->type) : std::ssize(*text));
  if (host != nullptr) add(host->shape);
  add(host != nullptr ? host->elements : text->data(), bytes);
  return true;
}

bool Key::add(const Structure& structure) {
  words_.push_back(std::ssize(structure.fields));
  return std::ranges::all_of(structure.fields,
                             [&](const auto& field) { return add(Value(field.first)) && add(field.second); });
}

bool Key::add(const Item& item) {
  words_.push_back(static_cast<std::int64_t>(item.value.index() << 8) | static_cast<int>(item.kind));
  if (words_.size() > longest_key) return false;
  switch (item.kind) {
    case Item::Kind::unset: return true;
    case Item::Kind::value: return is_plain_argument(item) && add(item.value);
    case Item::Kind::cells:
      add(payload_of<CellArray>(item).shape);
      return std::ranges::all_of(payload_of<CellArray>(item).items,
                                 [&](const Item& part) { return add(part); });
    case Item::Kind::structure: return add(payload_of<Structure>(item));
    case Item::Kind::function: {
      const auto& closure = payload_of<Closure>(item);
      if (closure.instance == nullptr) return false;
      words_.push_back(reinterpret_cast<std::intptr_t>(&closure.instance->bound));
      return add(closure.captured);
    }
    default: return false;
  }
}

struct RecordCache::Records : UnlinkingHook {
  struct Hash : std::hash<std::string_view> {
    using is_transparent = void;
  };

  // Never destroyed, as caches may outlive it otherwise.
  struct All {
    IntrusiveList<Records> members;
    std::size_t bytes = 0;
    std::uint64_t resets = 0;
  };
  static All& all() {
    static All& only = *new All;
    return only;
  }

  Records() { all().members.push_back(*this); }
  ~Records() { all().bytes -= bytes; }

  // How work is divided may depend on the card, which a reset may change.
  static void drop_if_due() {
    if (all().bytes <= most_bytes && all().resets == runtime().resets) return;
    for (Records& member : all().members) {
      member.by_key = {};
      member.bytes = 0;
    }
    all().bytes = 0;
    all().resets = runtime().resets;
  }

  void count(std::size_t more) {
    bytes += more;
    all().bytes += more;
  }

  std::unordered_map<std::string, std::shared_ptr<const Recording>, Hash, std::equal_to<>> by_key;
  std::size_t bytes = 0;
};

RecordCache::RecordCache() = default;
RecordCache::RecordCache(RecordCache&&) noexcept = default;
RecordCache::~RecordCache() = default;

void RecordCache::back_off() {
  constexpr std::uint32_t most_doublings = 16;
  skips_left_ = 8U << std::min(back_offs_++, most_doublings);
}

std::shared_ptr<const Recording> RecordCache::find(const Key& key, bool& is_worth_making) {
  Records::drop_if_due();
  if (!records_) records_ = std::make_unique<Records>();
  const auto found = records_->by_key.find(key.bytes());
  if (found != records_->by_key.end()) {
    misses_ = 0;
    is_worth_making = !found->second;
    return found->second;
  }
  if (++misses_ <= most_misses) {
    records_->by_key.emplace(key.bytes(), nullptr);
    records_->count(key.bytes().size() + bytes_per_key);
  } else {
    records_ = nullptr;
    misses_ = 0;
    back_offs_ += 4;
    back_off();
  }
  return nullptr;
}

void RecordCache::keep(const Key& key, std::shared_ptr<const Recording> recording) {
  if (!records_) return;
  records_->count(recording->bytes);
  records_->by_key.insert_or_assign(std::string(key.bytes()), std::move(recording));
  ++counters().records;
  back_offs_ = 0;
}

}  // namespace gpulab::compile
