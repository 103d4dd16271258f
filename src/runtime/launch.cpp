#include "runtime/launch.hpp"

#include <algorithm>
#include <cstring>
#include <exception>

#include "runtime/purposes.hpp"
#include "runtime/retained_memory.hpp"
#include "runtime/routine.hpp"
#include "runtime/runtime.hpp"
#include "runtime/submission.hpp"

namespace gpulab {

class Launch final : public Routine {
 public:
  struct Pointer {
    std::size_t argument;
    bool is_written;
  };

  std::shared_ptr<Kernel> kernel;
  LaunchRequest request;
  SmallVector<Pointer, 8> pointers;  // by input
  bool has_had_turn = false;
  std::exception_ptr failure;  // why it is still waiting, or else the kernel's own error

 private:
  void require_turn() const;
  void compute(Operands& operands) override;
};

namespace {

bool is_wanted(const WaitingLaunch& waiting) {
  return std::ranges::any_of(waiting.results, [](const Pin& result) { return result->is_wanted(); });
}

// Hands the launch the memory of an input that it writes, whose own elements wait on the host until they are
// needed.
void spill(Node& result, std::size_t input) {
  Node& source = result.input(input);
  const auto is_source = [&](const Edge& edge) { return edge.input == &source; };
  if (source.kind != NodeKind::stored || source.is_exposed || is_only_for(result, input) ||
      source.taint.has_failed() || std::ranges::count_if(result.inputs, is_source) > 1)
    return;
  const auto elements = std::make_shared<std::vector<std::byte>>(source.bytes());
  device().download(elements->data(), source.buffer.data(), elements->size());
  const Pin copy(*new Node(NodeKind::stored, source.type, source.count));
  copy->store(source.unstore(NodeKind::routine), {});
  set_routine(source, [elements](Operands& operands) {
    device().upload(operands.create(0, elements->size()), elements->data(), elements->size());
  });
  for (auto next = source.readers.begin(); next != source.readers.end();) {
    if (Edge& edge = *next++; edge.reader->routine == result.routine) edge.connect(*copy);
  }
}

void run(const WaitingLaunch& waiting, bool defers) {
  Node& result = *waiting.results.front();
  const auto is_stored = [](const Edge& edge) { return edge.input->kind == NodeKind::stored; };
  const Request request{&result};
  try {
    if (!runtime().waiting_windows.empty() || !std::ranges::all_of(result.inputs, is_stored))
      return submit({&request, 1}, {});
    const Series series(device().stream(), false);
    if (defers) device().stream().defer();
    const trace::PurposeScope purpose([&] { return purpose_of(result); });
    return run_routine(result);
  } catch (const OutOfMemory&) {
    release_all_retained_memory();
  }
  try {
    return submit({&request, 1}, {.is_memory_short = true});
  } catch (const OutOfMemory&) {
    // Later launches cannot pass it, so it makes room at any price.
    if (runtime().launches.size() == 1) throw;
    for (std::size_t input = 0; input < result.inputs.size(); ++input) {
      if (waiting.launch->pointers[input].is_written) spill(result, input);
    }
  }
  submit({&request, 1}, {.is_memory_short = true});
}

void run_in_order(bool raises, bool defers = false) {
  LaunchQueue& queue = runtime().launches;
  for (; !queue.empty(); queue.pop_front()) {
    Launch& first = *queue.front().launch;
    try {
      if (!first.has_had_turn) run(queue.front(), defers);
    } catch (const Error&) {
      first.failure = std::current_exception();
      // The error of a kernel whose results are gone would otherwise never be seen.
      if (first.has_had_turn && !raises && is_wanted(queue.front())) continue;
      if (!first.has_had_turn && !raises) return;
      if (first.has_had_turn || !is_wanted(queue.front())) queue.pop_front();
      throw;
    }
  }
}

}  // namespace

void Launch::require_turn() const {
  if (has_had_turn) std::rethrow_exception(failure);
  for (const WaitingLaunch& earlier : runtime().launches) {
    if (earlier.launch.get() == this) return;
    if (earlier.launch->has_had_turn) continue;
    // Only the newest launch has not been tried. One that nothing wants is given up, once its error is
    // raised.
    const std::exception_ptr cause = earlier.launch->failure;
    earlier.launch->has_had_turn = cause && !is_wanted(earlier);
    std::rethrow_exception(cause ? cause : std::make_exception_ptr(OutOfMemory(0)));
  }
}

void Launch::compute(Operands& operands) {
  require_turn();
  // The kernel may use its inputs as subscripts, so it never gets the result of a failed check.
  const bool is_skipped = operands.has_bad_input();
  LaunchRequest bound = request;
  std::size_t results = 0;
  for (std::size_t input = 0; input < pointers.size(); ++input) {
    const void* memory =
        pointers[input].is_written ? operands.modify(results++, input) : operands.read(input);
    std::memcpy(&bound.bytes[bound.starts[pointers[input].argument]], static_cast<const void*>(&memory),
                sizeof memory);
  }
  if (results == 0) operands.create(0, 0);
  try {
    if (!is_skipped) device().launch(std::move(bound));
  } catch (const OutOfMemory&) {
    throw;
  } catch (const Error&) {
    has_had_turn = true;
    failure = std::current_exception();
    throw;
  }
  has_had_turn = true;
}

std::vector<Array> launch(std::shared_ptr<Kernel> kernel, const LaunchShape& shape,
                          std::vector<LaunchArgument> arguments) {
  run_in_order(false, true);
  release_retained_memory();
  const auto step = std::make_shared<Launch>();
  step->request = {kernel.get(), shape};
  step->kernel = std::move(kernel);
  SmallVector<Array, 8> inputs;
  SmallVector<ResultType> results;
  for (LaunchArgument& argument : arguments) {
    if (const auto* value = std::get_if<ValueBytes>(&argument)) {
      step->request.add(value->data(), value->size());
      continue;
    }
    auto* written = std::get_if<WrittenArray>(&argument);
    const Array& array = inputs.emplace_back(
        std::move(written != nullptr ? written->array : std::get<ReadArray>(argument).array));
    if (written != nullptr) results.push_back({array.type(), array.shape()});
    step->pointers.push_back({step->request.starts.size(), written != nullptr});
    const void* const unknown = nullptr;
    step->request.add(static_cast<const void*>(&unknown), sizeof unknown);
  }
  const bool writes_nothing = results.empty();
  if (writes_nothing) results.push_back({ElementType::logical, Shape()});
  std::vector<Array> outputs;
  {
    const CuttingPause until_queued;
    outputs = Routine::record(step, {inputs.data(), inputs.size()}, {results.data(), results.size()});
  }
  WaitingLaunch& waiting = runtime().launches.emplace_back(WaitingLaunch{step, {}});
  for (const Array& output : outputs) waiting.results.emplace_back(output.node());
  if (step->kernel->prints || trace::is_synchronous) finish_launches();
  if (writes_nothing) outputs.clear();
  return outputs;
}

void run_waiting_launches() { run_in_order(false); }

void finish_launches() { run_in_order(true); }

}  // namespace gpulab
