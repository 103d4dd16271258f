// When a Runner replays a whole call from its transcript, and when it makes one.
//
// A replay builds no nodes and runs no source, but it ends the window. So only a call of several tasks has a
// transcript, or a short one whose results are always read at once. Its functions, sizes, classes and host
// values must be the same again, and it may not have waited, drawn, or called arrayfun or a user's kernel.
#include <algorithm>
#include <ranges>

#include "array/random.hpp"
#include "compile/interpreter.hpp"
#include "compile/runner.hpp"
#include "runtime/runtime.hpp"
#include "runtime/transcript.hpp"
#include "trace/counters.hpp"
#include "trace/watch.hpp"

namespace gpulab::compile {
namespace {

using Kind = Item::Kind;

// In operations. Within the first no window ends, and past the second it pays to store the arguments first.
constexpr std::uint64_t short_call = 64;
constexpr std::uint64_t long_call = 512;

constexpr int deepest_capture = 16;

// Moves the arrays to `arrays`, and leaves their places unset. False if the rest cannot outlive this call.
bool take_arrays(Item& item, std::vector<Array>& arrays, std::size_t& bytes) {
  bytes += sizeof item;
  const auto take = [&](Item& part) { return take_arrays(part, arrays, bytes); };
  if (item.kind == Kind::cells) return std::ranges::all_of(own_payload_of<CellArray>(item).items, take);
  if (item.kind == Kind::structure)
    return std::ranges::all_of(own_payload_of<Structure>(item).fields, take,
                               &std::pair<std::string, Item>::second);
  if (const auto* array = item.as<Array>()) {
    arrays.push_back(*array);
    item = {};
    return true;
  }
  if (const auto* host = item.as<HostArray>()) bytes += host->shape.count() * size_of(host->type);
  return item.kind == Kind::value && has_elements(item.value) &&
         (!item.payload || interpreter().has_lasting_values());
}

void put_arrays(Item& item, std::vector<Array>::iterator& next) {
  if (item.kind == Kind::unset) {
    item = Value(std::move(*next++));
  } else if (item.kind == Kind::cells) {
    for (Item& part : own_payload_of<CellArray>(item).items) put_arrays(part, next);
  } else if (item.kind == Kind::structure) {
    for (auto& field : own_payload_of<Structure>(item).fields) put_arrays(field.second, next);
  }
}

struct WholeCall final : Recording {
  Transcript transcript;
  Resolutions resolutions;
  Items results;  // less their arrays
  bool is_long = false;
};

bool is_pending(const Array* array) { return array->node().kind > NodeKind::constant; }

bool replay_whole(const WholeCall& record, const Key& key, Items& results) {
  try {
    std::vector<Array> arrays = record.transcript.replay(key.arrays());
    auto next = arrays.begin();
    for (const Item& result : record.results) put_arrays(results.emplace_back(result), next);
  } catch (const OutOfMemory&) {
    return false;  // A run from the source can do with less.
  }
  ++counters().replays;
  return true;
}

std::shared_ptr<WholeCall> finish(Transcriber& transcriber, const Items& results) {
  auto record = std::make_shared<WholeCall>();
  record->results = results;
  record->is_long = transcriber.is_long();
  std::vector<Array> arrays;
  const auto take = [&](Item& result) { return take_arrays(result, arrays, record->bytes); };
  std::optional<Transcript> transcript =
      std::ranges::all_of(record->results, take) ? transcriber.finish(arrays) : std::nullopt;
  if (!transcript) return nullptr;
  record->bytes += transcript->bytes();
  record->transcript = *std::move(transcript);
  return record;
}

}  // namespace

// False if a function among them is not one of the user's.
bool Runner::find_functions(const Item& item, int depth) {
  const auto find = [&](const Item& part) { return find_functions(part, depth); };
  const auto find_in = [&](const Structure& fields) {
    return std::ranges::all_of(fields.fields, find, &std::pair<std::string, Item>::second);
  };
  if (item.kind == Kind::cells) return std::ranges::all_of(payload_of<CellArray>(item).items, find);
  if (item.kind == Kind::structure) return find_in(payload_of<Structure>(item));
  if (item.kind != Kind::function) return true;
  try {
    return ++depth <= deepest_capture && resolve(item).instance != nullptr &&
           find_in(payload_of<Closure>(item).captured);
  } catch (const Refusal&) {
    return false;  // It may never be called.
  }
}

// Whether it is ready for a transcript.
bool Runner::make_key(std::span<const Item> given, int outputs, Key& key) {
  const BoundFunction& bound = payload_of<Closure>(given.front()).instance->bound;
  const auto add = [&](const Item& item) { return find_functions(item) && key.add(item); };
  const auto arrays = [&] { return std::views::filter(key.arrays(), is_pending); };
  if (!key.add(Item(whole(outputs))) || !std::ranges::all_of(given, add))
    return bound.calls.back_off(), false;
  if (arrays().empty()) return true;
  if (bound.last_operations < long_call) return false;
  std::vector<Array> pending;
  for (const Array* array : arrays()) pending.push_back(*array);
  gpulab::evaluate(pending);
  // That may have stored a constant too.
  key = {};
  return make_key(given, outputs, key);
}

void Runner::call_whole(std::span<Item> given, int outputs, Items& results) {
  const auto run_directly = [&] { call(given.front(), given.subspan(1), outputs, results); };
  const Instance* instance = resolve(given.front()).instance;
  Runtime& state = runtime();
  // Observers are told of each operation as it is made.
  if (instance == nullptr || trace::is_watching || trace::is_synchronous || state.transcriber != nullptr)
    return run_directly();
  const BoundFunction& bound = instance->bound;
  const bool is_first = bound.operations_at_end == 0;
  bound.read_at_once = bound.operations_at_end == state.operations_at_read ? bound.read_at_once + 1 : 0;
  // Once shows nothing, since the last step of any loop is.
  const bool is_read_at_once = bound.read_at_once > 1;
  Key key;
  std::optional<Transcriber> transcriber;
  if (bound.calls.is_due() && make_key(given, outputs, key)) {
    bool is_worth_making = false;
    const auto found = std::static_pointer_cast<const WholeCall>(bound.calls.find(key, is_worth_making));
    const bool is_current = found && modules_.still_has(found->resolutions);
    if (is_current && (found->is_long || is_read_at_once) && replay_whole(*found, key, results)) {
      bound.operations_at_end = state.operations;
      return;
    }
    const bool may_pay = is_read_at_once || bound.last_operations > short_call;
    if (is_first || (may_pay && (is_worth_making || (found && !is_current))))
      transcriber.emplace(key.arrays());
  }
  const RandomStreams streams = random_streams;
  const std::uint64_t first_operation = state.operations;
  run_directly();
  bound.last_operations = state.operations - first_operation;
  bound.operations_at_end = state.operations;
  if (!transcriber) return;
  // Short work gains more by fusing with what follows, if anything does.
  const bool is_worth_ending = transcriber->is_long() || is_read_at_once;
  const auto record = is_worth_ending && random_streams == streams ? finish(*transcriber, results) : nullptr;
  if (record) {
    record->resolutions = modules_.resolutions();
    bound.calls.keep(key, record);
  } else if (!is_first) {
    bound.calls.back_off();
  }
}

}  // namespace gpulab::compile
