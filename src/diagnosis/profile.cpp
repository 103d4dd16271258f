// The table's functions behind gpulab.profile.
#include "trace/profile.hpp"

#include <fmt/ranges.h>

#include "builtins/table.hpp"
#include "device/device.hpp"
#include "device/timeline.hpp"
#include "diagnosis/columns.hpp"
#include "runtime/evaluation.hpp"

namespace gpulab {
namespace {

using trace::Profile;

// Never destroyed, since the driver may be gone by the time that the process ends.
std::optional<Profile>& latest() {
  static auto* const profile = new std::optional<Profile>;
  return *profile;
}

bool is_running = false;

// Work that has been recorded but not run would otherwise be missing.
Profile& finished() {
  if (!latest())
    fail("profile:empty", "gpulab.profile: there is no profile yet. Start one with gpulab.profile('on')");
  if (is_running) evaluate_all_and_wait();
  latest()->catch_up();
  return *latest();
}

void resume(Call& /*call*/) {
  send_started_work();
  if (!latest()) latest().emplace(device_timeline());
  latest()->start();
  is_running = true;
}

void start_profiling(Call& call) {
  latest().reset();
  resume(call);
}

void stop_profiling(Call& /*call*/) {
  is_running = false;
  if (latest()) latest()->stop();
}

// Work that is pending belongs to the profile. If it fails, the profile ends all the same.
void finish(Call& call) {
  try {
    if (is_running) evaluate_all_and_wait();
  } catch (...) {
    stop_profiling(call);
    throw;
  }
  stop_profiling(call);
}

void add_line(Columns& table, const std::string& place, const SourceLine& line,
              const trace::LineTotals& totals) {
  table.add({{"place", place},
             {"file", line.file},
             {"name", line.function},
             {"line", line.number},
             {"operations", fmt::format("{}", fmt::join(totals.operations, ", "))},
             {"seconds", totals.host_seconds + totals.device_seconds + totals.transfer_seconds +
                             totals.fallback_seconds},
             {"host_seconds", totals.host_seconds},
             {"device_seconds", totals.device_seconds},
             {"transfer_seconds", totals.transfer_seconds},
             {"fallback_seconds", totals.fallback_seconds},
             {"compile_seconds", totals.compile_seconds},
             {"is_shared", totals.is_shared},
             {"launches", totals.launches},
             {"compiles", totals.compiles},
             {"fallbacks", totals.fallbacks},
             {"uploaded_bytes", totals.uploaded_bytes},
             {"downloaded_bytes", totals.downloaded_bytes},
             {"peak_bytes", totals.peak_bytes}});
}

void totals(Call& call) {
  const Profile& profile = finished();
  // The first row of each table gives it its columns even when it has no other.
  Columns lines;
  add_line(lines, "", {}, profile.total);
  for (const auto& [place, line] : profile.lines)
    add_line(lines, trace::describe(place), trace::line_at(place), line);
  for (const auto& [ends, seconds] : profile.gaps) {
    trace::LineTotals gap;
    gap.host_seconds = seconds;
    add_line(lines, fmt::format("{} to {}", trace::describe(ends.first), trace::describe(ends.second)), {},
             gap);
  }
  Columns kernels;
  const auto add_kernel = [&](const auto& key, const trace::KernelTotals& kernel) {
    const auto& [work, name, places] = key;
    kernels.add({{"name", name},
                 {"kind", name_of(work)},
                 {"places", places},
                 {"calls", kernel.calls},
                 {"seconds", kernel.seconds},
                 {"least_seconds", kernel.least_seconds},
                 {"most_seconds", kernel.most_seconds},
                 {"bytes", kernel.bytes},
                 {"launch", kernel.launch}});
  };
  add_kernel(decltype(profile.kernels)::key_type(), {});
  for (const auto& [key, kernel] : profile.kernels) add_kernel(key, kernel);
  call.give(Record{{"lines", std::move(lines).record()}, {"kernels", std::move(kernels).record()}});
}

void events(Call& call) {
  const Profile& profile = finished();
  Columns table;
  for (const trace::Event& event : profile.events) {
    table.add({{"name", event.name},
               {"kind", name_of(event.work)},
               {"places", event.lines},
               {"launch", event.launch},
               {"bytes", event.bytes},
               {"bytes_in_use", event.bytes_in_use},
               {"is_on_host", is_on_host(event.work)},
               {"host_start", event.on_host.start},
               {"host_end", event.on_host.end},
               {"device_start", event.on_device.start},
               {"device_end", event.on_device.end}});
  }
  call.give(std::move(table).record());
  call.give(number(static_cast<double>(profile.dropped_events)));
}

const Family profile_family{
    {"profile_start", 0, 0, start_profiling, Reach::internal},
    {"profile_resume", 0, 0, resume, Reach::internal},
    {"profile_finish", 0, 0, finish, Reach::internal},
    {"profile_stop", 0, 0, stop_profiling, Reach::internal},
    {"profile_totals", 0, 0, totals, Reach::internal},
    {"profile_events", 0, 0, events, Reach::internal, 2},
};

}  // namespace
}  // namespace gpulab
