#include "device/cuda/cub.hpp"

#include <algorithm>
#include <climits>

#include "device/buffer.hpp"
#include "device/cuda/cub/interface.hpp"
#include "device/cuda/driver.hpp"
#include "toolchain/locations.hpp"
#include "trace/counters.hpp"
#include "trace/watch.hpp"

namespace gpulab::cuda {
namespace {

SharedLibrary cub_library() {
  constexpr std::string_view feature = "sorting, scanning or selecting on the GPU";
  const std::filesystem::path file = installation_root() / "lib" / "libgpulab_cub.so";
  if (std::filesystem::exists(file)) return {file, feature};
  fail("device:missingLibrary", "{} needs gpulab built with nvcc. Run {} compiler, and build gpulab again",
       feature, fetch_command());
}

struct Cub {
  SharedLibrary library = cub_library();
  GPULAB_IMPORT(gpulab_cub_sort);
  GPULAB_IMPORT(gpulab_cub_inclusive_sum);
  GPULAB_IMPORT(gpulab_cub_select_positions);
};

const Cub& cub() {
  static const Cub functions;
  return functions;
}

void check(const char* problem) {
  if (problem == nullptr) return;
  wait_for_main_stream();  // raises an earlier kernel's fault, if that is the cause
  fail("device:cub", "CUB failed: {}", problem);
}

template <class Algorithm, class... Arguments>
Buffer workspace_for(Algorithm algorithm, Arguments... arguments) {
  CubWorkspace query{};
  check(algorithm(&query, arguments...));
  return Buffer(std::max<std::size_t>(query.bytes, 1));
}

template <class Algorithm, class... Arguments>
void run(const Buffer& memory, Algorithm algorithm, Arguments... arguments) {
  CubWorkspace workspace{memory.data(), memory.bytes()};
  check(algorithm(&workspace, arguments...));
}

template <class Algorithm, class... Arguments>
void run_once(Algorithm algorithm, Arguments... arguments) {
  run(workspace_for(algorithm, arguments...), algorithm, arguments...);
  ++counters().launches;
}

CubType cub_type(ElementType type) {
  if (is_float(type)) return is_single(type) ? CubType::float32 : CubType::float64;
  if (size_of(type) == 1) return CubType::uint8;
  return size_of(type) == 2 ? CubType::uint16 : size_of(type) == 4 ? CubType::uint32 : CubType::uint64;
}

// A segmented sort gives each segment one block, so a few long ones are better sorted one by one.
std::int64_t segments_at_once(const RadixSort& problem) {
  constexpr std::int64_t keys_worth_a_launch = 16384;  // what a block sorts in the time of a whole small sort
  constexpr std::int64_t keys_that_fill_a_gpu = 1 << 21;
  if (problem.length > std::min(problem.segments * keys_worth_a_launch, keys_that_fill_a_gpu)) return 1;
  return std::min(problem.segments, INT_MAX / problem.length);
}

class CubOrdering final : public OrderingRoutines {
 public:
  void sort(const RadixSort& problem) override {
    const trace::Span span(trace::Work::routine, "sort");
    const std::int64_t batch = segments_at_once(problem);
    const std::size_t key_bytes = size_of(problem.type);
    const Buffer spare_keys(batch * problem.length * key_bytes);
    const Buffer spare_payload(problem.payload ? batch * problem.length * sizeof(std::uint32_t) : 0);
    // The last batch ends with the last segment, so that all are alike; sorting twice does no harm.
    const auto batch_from = [&](std::int64_t segment) {
      const std::int64_t first = std::min(segment, problem.segments - batch) * problem.length;
      return CubSort{cub_type(problem.type),
                     problem.bits,
                     problem.length,
                     batch,
                     {static_cast<std::byte*>(problem.keys) + first * key_bytes, spare_keys.data()},
                     {problem.payload ? problem.payload + first : nullptr,
                      static_cast<std::uint32_t*>(spare_payload.data())}};
    };
    CubSort part = batch_from(0);
    const Buffer workspace = workspace_for(cub().gpulab_cub_sort, &part);
    for (std::int64_t segment = 0; segment < problem.segments; segment += batch) {
      part = batch_from(segment);
      run(workspace, cub().gpulab_cub_sort, &part);
    }
    ++counters().launches;
  }

  void inclusive_sum(ElementType type, const void* input, void* output, std::int64_t count) override {
    const trace::Span span(trace::Work::routine, "scan");
    run_once(cub().gpulab_cub_inclusive_sum, cub_type(type), input, output, count);
  }

  void select_positions(const bool* mask, std::int64_t count, ElementType type, void* positions) override {
    const trace::Span span(trace::Work::routine, "select");
    run_once(cub().gpulab_cub_select_positions, mask, count, cub_type(type), positions);
  }
};

}  // namespace

OrderingRoutines& cub_ordering() {
  static CubOrdering routines;
  return routines;
}

}  // namespace gpulab::cuda
