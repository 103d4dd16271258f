// What gpuDevice, wait, reset, gpulab.eval and gpulab.stats call.
#include <chrono>
#include <map>

#include "builtins/arguments.hpp"
#include "core/dialect.hpp"
#include "device/card_facts.hpp"
#include "device/debugging.hpp"
#include "device/refusals.hpp"
#include "device/selection.hpp"
#include "runtime/evaluation.hpp"
#include "trace/counters.hpp"

namespace gpulab {
namespace {

template <class T>
Value count(T value) {
  return number(static_cast<double>(value));
}

// From 0.
int card_named(const Call& call) {
  const std::int64_t index = whole_number(call, call[0], "the index");
  const int most = selectable_cards();
  if (index < 1 || index > most) {
    fail("device:badIndex", "gpuDevice: the index must be {}, since this process sees {} device(s); got {}",
         most == 1 ? "1" : fmt::format("from 1 to {}", most), most, index);
  }
  return static_cast<int>(index - 1);
}

void device_properties(Call& call) {
  const int card = call.size() > 0 ? card_named(call) : selected_card();
  const CardFacts facts = facts_of_card(card);
  const DeviceProperties& properties = facts.properties;
  call.give(Record{
      {"Name", properties.name},
      {"Index", count(card + 1)},
      {"UUID", facts.uuid},
      {"ComputeCapability", fmt::format("{}.{}", properties.compute_major, properties.compute_minor)},
      {"GraphicsDriverVersion", facts.graphics_driver},
      {"DriverVersion", number(properties.driver_version)},
      {"MaxThreadsPerBlock", count(properties.max_threads_per_block)},
      {"MaxShmemPerBlock", count(properties.max_shared_bytes_per_block)},
      {"MaxThreadBlockSize", row_of({properties.max_block.begin(), properties.max_block.end()})},
      {"MaxGridSize", row_of({properties.max_grid.begin(), properties.max_grid.end()})},
      {"TotalMemory", count(properties.total_bytes)},
      {"MultiprocessorCount", count(properties.multiprocessors)},
      {"ClockRateKHz", count(properties.clock_khz)},
      {"SingleDoubleRatio", count(facts.single_double_ratio)},
      {"GPUOverlapsTransfers", truth(facts.overlaps_transfers)},
      {"CanMapHostMemory", truth(facts.maps_host_memory)},
      {"ComputeMode", properties.compute_mode},
      {"KernelExecutionTimeout", truth(properties.kernel_timeout)},
  });
}

std::map<int, std::chrono::steady_clock::time_point> times_of_leaving;

// The index is checked first, so that a slip costs no array.
void select_device(Call& call) {
  const int card = card_named(call);
  if (has_device_started()) {
    reset_arrays();
    times_of_leaving[selected_card()] = std::chrono::steady_clock::now();
  }
  select_card(card);
}

// The seconds since a card was the selected one, or NaN if it never was. It starts no device.
void seconds_unselected(Call& call) {
  const int card = card_named(call);
  const auto left = times_of_leaving.find(card);
  if (has_device_started() && card == selected_card()) return call.give(count(0));
  if (left == times_of_leaving.end()) return call.give(number(std::numeric_limits<double>::quiet_NaN()));
  call.give(number(std::chrono::duration<double>(std::chrono::steady_clock::now() - left->second).count()));
}

void refuse_allocations(Call& call) {
  call.give(count(plan_refusals(whole_number(call, call[0], "the number to grant"),
                                whole_number(call, call[1], "the number to refuse"))));
}

// Lets tests check the answers that other hosts get.
void exchange_release(Call& call) {
  call.give(count(octave_release()));
  if (call.size() > 0) set_octave_release(static_cast<int>(whole_number(call, call[0], "the release")));
}

void available_memory(Call& call) {
  send_started_work();
  call.give(count(device().available_bytes()));
}

void stats(Call& call) {
  send_started_work();
  drop_kept_arrays();
  Counters& totals = counters();
  if (call.size() > 0) {
    if (!is_option(call[0], "reset_peak")) reject_option(call, call[0], "no argument, or 'reset_peak'");
    totals.peak_bytes = totals.bytes_in_use;
  }
  call.give(Record{
      {"launches", count(totals.launches)},
      {"compiles", count(totals.compiles)},
      {"cache_hits", count(totals.cache_hits)},
      {"fallbacks", count(totals.fallbacks)},
      {"bytes_in_use", count(totals.bytes_in_use)},
      {"peak_bytes", count(totals.peak_bytes)},
      {"uploaded_bytes", count(totals.uploaded_bytes)},
      {"downloaded_bytes", count(totals.downloaded_bytes)},
      {"records", count(totals.records)},
      {"replays", count(totals.replays)},
  });
}

void eval(Call& call) {
  std::vector<Array> arrays;
  for (const Value& argument : call.arguments) {
    if (const auto* array = std::get_if<Array>(&argument)) arrays.push_back(*array);
  }
  evaluate(arrays);
  send_started_work();
}

const Family device_control_family{
    {"device_properties", 0, 1, device_properties, Reach::internal},
    {"toolkit_version", 0, 0, [](Call& call) { call.give(number(device().properties().toolkit_version)); },
     Reach::internal},
    {"device_count", 0, 0, [](Call& call) { call.give(count(device_count())); }, Reach::internal},
    {"device_is_lost", 0, 0, [](Call& call) { call.give(truth(is_device_lost())); }, Reach::internal},
    {"select_device", 1, 1, select_device, Reach::internal},
    {"seconds_unselected", 1, 1, seconds_unselected, Reach::internal},
    {"refuse_allocations", 2, 2, refuse_allocations, Reach::internal},
    {"octave_release", 0, 1, exchange_release, Reach::internal},
    {"available_memory", 0, 0, available_memory, Reach::internal},
    {"wait", 0, 0, [](Call&) { evaluate_all_and_wait(); }, Reach::internal},
    {"reset", 0, 0, [](Call&) { reset_arrays(); }, Reach::internal},
    {"eval", 0, any_number, eval, Reach::internal},
    {"stats", 0, 1, stats, Reach::internal},
};

}  // namespace
}  // namespace gpulab
