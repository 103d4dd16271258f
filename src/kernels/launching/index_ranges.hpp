// How many values each index of a kernel must take, for the arguments of one launch.
#pragma once

#include <bitset>
#include <optional>
#include <span>

#include "kernels/launching/kernel_instance.hpp"
#include "runtime/launch.hpp"

namespace gpulab {

class IndexRanges {
 public:
  IndexRanges(const KernelInstance& instance, std::span<const LaunchArgument> arguments)
      : instance_(instance), arguments_(arguments) {}

  // Empty if neither the kernel's tests nor its subscripts tell. `which` counts the instance's indices.
  std::optional<std::int64_t> extent(std::size_t which) const;

  // The values of the largest array, as rows by columns by pages if there are that many dimensions.
  std::int64_t largest_extent(int axis, int dimensions) const;

  // Whether the kernel tests `index` in a way that can stop the threads past `extent`.
  static bool can_stop(const source::ThreadIndex& index, std::int64_t extent);

  // Whether an answer so far rests on the value of this argument. It may say so of others too.
  bool has_read(std::size_t place) const { return read_[place % read_.size()]; }

 private:
  const Array* array_at(std::size_t place) const;
  double evaluate(const source::Polynomial& value) const;
  std::optional<std::int64_t> by_limits(const source::ThreadIndex& index) const;
  std::optional<std::int64_t> by_access(const source::Access& access, std::size_t which) const;

  const KernelInstance& instance_;
  std::span<const LaunchArgument> arguments_;
  mutable std::bitset<64> read_;
};

}  // namespace gpulab
