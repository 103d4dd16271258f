// The private folder through which a pool's client and workers meet. The client is no rank of the pool's
// job, so nothing that befalls the job can reach it, and workers take their next task while it is busy.
#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <filesystem>

#include "ranks/parcel.hpp"

namespace gpulab::ranks {

using TaskNumber = std::int64_t;

// The queue has one for each task, in order: the worker that must run it, from 1, or this.
using Assignee = std::int32_t;
constexpr Assignee any_worker = 0;

struct PoolFolder {
  std::filesystem::path path;

  // The client holds a lock on it, which ends with the client however that ends.
  std::filesystem::path lifeline() const { return path / "lifeline"; }
  // There once the client has closed the pool. It then removes the folder itself.
  std::filesystem::path closed() const { return path / "closed"; }
  std::filesystem::path queue() const { return path / "queue"; }
  std::filesystem::path ready(int worker) const { return path / fmt::format("worker-{}", worker); }

  // A worker summaries a task by renaming the first to the second. The outcome is written last.
  std::filesystem::path queued(TaskNumber task) const { return path / fmt::format("{}.queued", task); }
  std::filesystem::path running(TaskNumber task) const { return path / fmt::format("{}.running", task); }
  std::filesystem::path results(TaskNumber task) const { return path / fmt::format("{}.results", task); }
  std::filesystem::path outcome(TaskNumber task) const { return path / fmt::format("{}.outcome", task); }

  // With all that it holds, even while workers write to it.
  void remove() const;
};

// The file appears whole or not at all.
void write_parcel(const std::filesystem::path& file, const Parcel& parcel);
Parcel read_parcel(const std::filesystem::path& file);

// Fails with errno's reason.
void require_file_call(bool succeeded, const std::filesystem::path& file);

}  // namespace gpulab::ranks
