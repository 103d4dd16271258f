#include "device/backlog.hpp"

#include <algorithm>
#include <deque>
#include <map>
#include <utility>
#include <vector>

#include "device/buffer.hpp"
#include "device/running_compiles.hpp"

namespace gpulab {
namespace {

struct Entry {
  std::function<void()> work;
  std::weak_ptr<Compiling> awaited;
};

struct Contents {
  std::deque<Entry> entries;
  std::multimap<std::size_t, void*> held;
  std::size_t held_bytes = 0;
  std::vector<std::pair<std::uint64_t, std::uint64_t>> abandoned;  // the first ticket and the last
};

// Never destroyed, because arrays may be freed during exit.
Contents& contents() {
  static auto* kept = new Contents;
  return *kept;
}

}  // namespace

constinit Backlog backlog;

void Backlog::add(std::function<void()> work, std::weak_ptr<Compiling> awaited) {
  contents().entries.push_back({std::move(work), std::move(awaited)});
  ++added_;
  is_open_ = true;
}

void Backlog::run(bool waits) {
  std::deque<Entry>& entries = contents().entries;
  const auto settle = [&] {
    is_open_ = !entries.empty();
    if (is_open_) return;
    for (const auto& [bytes, memory] : std::exchange(contents().held, {})) device().free(memory, bytes);
    contents().held_bytes = 0;
  };
  is_open_ = false;  // so that the work's own calls reach the device
  try {
    for (; !entries.empty(); entries.pop_front()) {
      if (!waits && !has_ended(entries.front().awaited)) break;
      entries.front().work();
    }
  } catch (const OutOfMemory&) {
    if (waits) {
      settle();
      throw;
    }
  } catch (const Error&) {
    contents().abandoned.emplace_back(added_ + 1 - entries.size(), added_);
    entries.clear();
    settle();
    throw;
  } catch (...) {
    settle();
    throw;
  }
  settle();
}

bool Backlog::is_among_abandoned(std::uint64_t ticket) {
  return std::ranges::any_of(contents().abandoned, [&](const auto& range) {
    return range.first <= ticket && ticket <= range.second;
  });
}

void Backlog::hold(void* memory, std::size_t bytes) {
  contents().held.emplace(bytes, memory);
  contents().held_bytes += bytes;
}

void* Backlog::reuse(std::size_t bytes) {
  Contents& kept = contents();
  if (const auto block = kept.held.extract(bytes)) {
    kept.held_bytes -= bytes;
    return block.mapped();
  }
  constexpr std::size_t shares = 32;
  if (kept.held_bytes > device().properties().total_bytes / shares) finish();
  return nullptr;
}

}  // namespace gpulab
