#include "device/device.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <optional>
#include <string>

#include "device/buffer.hpp"
#include "device/debugging.hpp"
#include "device/output.hpp"
#include "device/refusals.hpp"
#include "trace/counters.hpp"
#include "trace/watch.hpp"

namespace gpulab {
namespace {

std::string describe_bytes(std::size_t bytes) {
  if (bytes < 1024) return fmt::format("{} bytes", bytes);
  constexpr std::array units = {"KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
  double scaled = static_cast<double>(bytes) / 1024;
  std::size_t unit = 0;
  for (; scaled >= 1024; scaled /= 1024) ++unit;
  return fmt::format("{} bytes ({:.4g} {})", bytes, scaled, units.at(unit));
}

struct Refusals {
  std::int64_t to_grant = 0;
  std::int64_t to_refuse = 0;
  std::int64_t refused = 0;

  bool refuses_next() {
    if (refused == to_refuse || to_grant-- > 0) return false;
    ++refused;
    return true;
  }
} refusals;

}  // namespace

std::int64_t plan_refusals(std::int64_t granted, std::int64_t refused) {
  return std::exchange(refusals, {granted, refused}).refused;
}

OutOfMemory::OutOfMemory(std::size_t bytes)
    : Error("device:outOfMemory",
            fmt::format("out of device memory: asked for {}, while gpulab holds {} of {} in all. "
                        "Clear arrays that are no longer needed, or work on smaller pieces",
                        describe_bytes(bytes), describe_bytes(counters().bytes_in_use),
                        describe_bytes(device().properties().total_bytes))) {
  ++count;
}

std::size_t Device::unclaimed_bytes() const {
  return properties().total_bytes - static_cast<std::size_t>(counters().bytes_in_use);
}

void* Device::allocate(std::size_t bytes) {
  const auto attempt = [&] {
    return bytes > unclaimed_bytes() || refusals.refuses_next() ? nullptr : try_allocate(bytes);
  };
  void* memory = attempt();
  if (memory == nullptr) {
    drop_caches();
    memory = attempt();
  }
  if (memory == nullptr) throw OutOfMemory(bytes);
  Counters& totals = counters();
  totals.bytes_in_use += static_cast<std::int64_t>(bytes);
  totals.peak_bytes = std::max(totals.peak_bytes, totals.bytes_in_use);
  return memory;
}

void Device::release(void* memory, std::size_t bytes) noexcept {
  free(memory, bytes);
  counters().bytes_in_use -= static_cast<std::int64_t>(bytes);
}

void Device::upload(void* destination, const void* source, std::size_t bytes) {
  if (bytes == 0) return;
  constexpr std::size_t most_kept = std::size_t{128} << 10;
  if (stream_.is_queueing() && bytes <= most_kept) {
    stream_.add({{}, [=, this, kept = std::string(static_cast<const char*>(source), bytes)] {
                   copy_from_host(destination, kept.data(), bytes);
                 }});
  } else {
    stream_.drain();
    const trace::Span span(trace::Work::upload, {}, bytes);
    copy_from_host(destination, source, bytes);
  }
  counters().uploaded_bytes += static_cast<std::int64_t>(bytes);
}

void Device::download(void* destination, const void* source, std::size_t bytes) {
  if (bytes == 0) return;
  stream_.drain();
  const trace::Span span(trace::Work::download, {}, bytes);
  copy_to_host(destination, source, bytes);
  counters().downloaded_bytes += static_cast<std::int64_t>(bytes);
}

void Device::copy(void* destination, const void* source, std::size_t bytes) {
  if (bytes == 0) return;
  if (stream_.is_queueing())
    return stream_.add(replayable("copy", {static_cast<std::int64_t>(bytes)}, {destination, source},
                                  [=, this] { copy_within(destination, source, bytes); }));
  const trace::Span span(trace::Work::copy, {}, 2 * bytes);
  copy_within(destination, source, bytes);
}

void Device::zero(void* destination, std::size_t bytes) {
  if (bytes == 0) return;
  if (stream_.is_queueing())
    return stream_.add(replayable("zero", {static_cast<std::int64_t>(bytes)}, {destination},
                                  [=, this] { fill_with_zeros(destination, bytes); }));
  const trace::Span span(trace::Work::copy, {}, bytes);
  fill_with_zeros(destination, bytes);
}

void Device::synchronize() {
  stream_.drain();
  wait();
  stream_.note_idle();
}

void Device::drop_caches() {
  stream_.drain();
  give_back_spare_memory();
}

void Device::launch(Kernel& kernel, const LaunchShape& shape, std::span<void* const> arguments) {
  stream_.drain();
  if (trace::is_watching || kernel.prints) [[unlikely]] {
    start_watched(kernel, shape, arguments);
  } else {
    start(kernel, shape, arguments);
  }
  ++counters().launches;
}

void Device::launch(LaunchRequest request) {
  if (stream_.is_queueing() && !request.kernel->prints && request.kernel->is_warm(request.shape)) {
    stream_.add({std::move(request)});
    ++counters().launches;
    return;
  }
  const auto addresses = request.addresses();
  stream_.send_now([&] { launch(*request.kernel, request.shape, {addresses.data(), addresses.size()}); });
}

void Device::start_watched(Kernel& kernel, const LaunchShape& shape, std::span<void* const> arguments) {
  const trace::Span span(
      trace::Work::kernel, kernel.name, 0,
      fmt::format("{} blocks of {}", fmt::join(shape.grid, "x"), fmt::join(shape.block, "x")));
  std::optional<OutputCapture> output;
  if (kernel.prints && !is_checking()) output.emplace();
  start(kernel, shape, arguments);
  is_output_expected |= kernel.prints;
  if (kernel.prints || waits_at_once()) synchronize();
}

}  // namespace gpulab
