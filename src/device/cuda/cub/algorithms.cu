// Every instance here costs seconds of compiling for each architecture, so callers map their types and
// directions onto these few.
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/discard_iterator.h>
#include <thrust/iterator/transform_iterator.h>

#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_scan.cuh>
#include <cub/device/device_segmented_radix_sort.cuh>
#include <cub/device/device_select.cuh>
#include <cub/version.cuh>
#include <type_traits>

#include "interface.hpp"
#include "repeatable_sum.cuh"

namespace {

const char* outcome(cudaError_t status) {
  cudaGetLastError();  // or CUB would report it again from the next call
  return status == cudaSuccess ? nullptr : cudaGetErrorString(status);
}

// Older scans and selections count in an int.
constexpr std::int64_t most_items = CUB_VERSION >= 200800 ? INT64_MAX : INT32_MAX;
constexpr const char* too_many = "2^31 elements or more need gpulab built with CUDA 12.9 or later";

struct SegmentStart {
  int length;

  __host__ __device__ int operator()(int segment) const { return segment * length; }
};

template <class T>
cudaError_t return_to_first(const cub::DoubleBuffer<T>& buffers, std::int64_t count) {
  if (buffers.selector == 0) return cudaSuccess;
  return cudaMemcpyAsync(buffers.d_buffers[0], buffers.d_buffers[1], count * sizeof(T),
                         cudaMemcpyDeviceToDevice);
}

template <class Key, bool has_payload>
cudaError_t sort(CubWorkspace& workspace, const CubSort& problem) {
  using Flat = cub::DeviceRadixSort;
  using Segmented = cub::DeviceSegmentedRadixSort;
  auto& [memory, bytes] = workspace;
  cub::DoubleBuffer<Key> keys(static_cast<Key*>(problem.keys[0]), static_cast<Key*>(problem.keys[1]));
  cub::DoubleBuffer<std::uint32_t> payload(problem.payload[0], problem.payload[1]);
  const std::int64_t count = problem.length * problem.segments;
  const int segments = static_cast<int>(problem.segments);
  const auto starts = thrust::make_transform_iterator(thrust::counting_iterator<int>(0),
                                                      SegmentStart{static_cast<int>(problem.length)});
  cudaError_t status = cudaSuccess;
  if constexpr (has_payload) {
    status = segments == 1 ? Flat::SortPairs(memory, bytes, keys, payload, count, 0, problem.bits)
                           : Segmented::SortPairs(memory, bytes, keys, payload, static_cast<int>(count),
                                                  segments, starts, starts + 1, 0, problem.bits);
  } else {
    status = segments == 1 ? Flat::SortKeys(memory, bytes, keys, count, 0, problem.bits)
                           : Segmented::SortKeys(memory, bytes, keys, static_cast<int>(count), segments,
                                                 starts, starts + 1, 0, problem.bits);
  }
  if (memory == nullptr) return status;
  if (status == cudaSuccess) status = return_to_first(keys, count);
  return status == cudaSuccess ? return_to_first(payload, count) : status;
}

template <class Key>
cudaError_t sort(CubWorkspace& workspace, const CubSort& problem) {
  return (problem.payload[0] == nullptr ? sort<Key, false> : sort<Key, true>)(workspace, problem);
}

template <class T>
cudaError_t inclusive_sum(CubWorkspace& workspace, const void* input, void* output, std::int64_t count) {
  const auto* terms = static_cast<const T*>(input);
  auto* sums = static_cast<T*>(output);
  if constexpr (std::is_floating_point_v<T>) {
    return repeatable_sum::run(workspace.memory, workspace.bytes, terms, sums, count);
  } else {
    return cub::DeviceScan::InclusiveSum(workspace.memory, workspace.bytes, terms, sums, count);
  }
}

template <class Position>
cudaError_t select_positions_as(CubWorkspace& workspace, const bool* mask, std::int64_t count,
                                void* positions) {
  return cub::DeviceSelect::Flagged(workspace.memory, workspace.bytes, thrust::counting_iterator<Position>(0),
                                    mask, static_cast<Position*>(positions), thrust::make_discard_iterator(),
                                    count);
}

}  // namespace

const char* gpulab_cub_sort(CubWorkspace* workspace, const CubSort* problem) {
  switch (problem->type) {
    case CubType::uint8: return outcome(sort<std::uint8_t, false>(*workspace, *problem));
    case CubType::uint16: return outcome(sort<std::uint16_t, false>(*workspace, *problem));
    case CubType::uint32: return outcome(sort<std::uint32_t>(*workspace, *problem));
    case CubType::uint64: return outcome(sort<std::uint64_t>(*workspace, *problem));
    case CubType::float32: return outcome(sort<float>(*workspace, *problem));
    default: return outcome(sort<double>(*workspace, *problem));
  }
}

const char* gpulab_cub_inclusive_sum(CubWorkspace* workspace, CubType type, const void* input, void* output,
                                     std::int64_t count) {
  if (type == CubType::uint64 && count > most_items) return too_many;
  switch (type) {
    case CubType::uint64: return outcome(inclusive_sum<std::uint64_t>(*workspace, input, output, count));
    case CubType::float32: return outcome(inclusive_sum<float>(*workspace, input, output, count));
    default: return outcome(inclusive_sum<double>(*workspace, input, output, count));
  }
}

const char* gpulab_cub_select_positions(CubWorkspace* workspace, const bool* mask, std::int64_t count,
                                        CubType type, void* positions) {
  if (count > most_items) return too_many;
  return outcome(type == CubType::uint32
                     ? select_positions_as<std::uint32_t>(*workspace, mask, count, positions)
                     : select_positions_as<std::int64_t>(*workspace, mask, count, positions));
}
