#include "graph/launch.hpp"

#include <algorithm>
#include <chrono>
#include <deque>
#include <exception>
#include <limits>

#include "device/backlog.hpp"
#include "graph/step.hpp"
#include "trace/watch.hpp"

namespace gpulab {
namespace {

using Clock = std::chrono::steady_clock;

// Launches wait for each other only in a loop this tight, over data this small: there the host is the limit.
constexpr std::chrono::microseconds tight_loop{50};
constexpr std::size_t small_bytes = std::size_t{4} << 20;

enum class Role : std::uint8_t { value, read, written };

class Launch final : public Routine {
 public:
  std::shared_ptr<Kernel> kernel;
  LaunchRequest request;
  SmallVector<Role, 8> roles;
  SmallVector<std::size_t, 8> input_bytes;
  std::uint64_t serial = 0;
  bool may_wait = false;
  bool is_gathering = false;  // the next compute leaves the launch itself to issue_gathered

 private:
  void compute(Operands& operands) override;
  void bind(Operands& operands);
};

// Keeps a launch alive, and all the memory that it touches.
struct Held {
  std::shared_ptr<Launch> launch;
  SmallVector<Pin, 2> results;
  SmallVector<Pin, 4> inputs = {};
};

struct Queues {
  std::deque<Held> waiting;
  std::deque<Held> gathered;  // their results count as stored, so this is empty unless a run is going on
  std::uint64_t launches_made = 0;
  Clock::time_point last_made;
  bool has_any_failed = false;
};

Queues& queues() {
  static auto* kept = new Queues;
  return *kept;
}

void issue_gathered() {
  std::deque<Held>& gathered = queues().gathered;
  if (gathered.empty()) return;
  SmallVector<const LaunchRequest*, series_length> requests;
  for (const Held& held : gathered) requests.push_back(&held.launch->request);
  try {
    launch_series({requests.data(), requests.size()});
  } catch (...) {
    for (const Held& held : gathered) {
      for (const Pin& result : held.results) result->lose();
    }
    gathered.clear();
    throw;
  }
  gathered.clear();
}

void run(Held& held, bool gathers) {
  Node& result = *held.results.front();
  if (!result.is_pending()) return;
  const auto is_stored = [](const Edge& edge) { return edge.input->kind == NodeKind::stored; };
  if (gathers && held.launch->may_wait && std::ranges::all_of(result.inputs, is_stored)) {
    for (const Edge& edge : result.inputs) held.inputs.emplace_back(*edge.input);
    try {
      held.launch->is_gathering = true;
      evaluate_node(result, Extras::worthwhile);
      queues().gathered.push_back(std::move(held));
      return;
    } catch (const OutOfMemory&) {
      held.inputs.clear();  // The ordinary way frees memory first.
    }
  }
  issue_gathered();
  evaluate_under_pressure(result);
}

// Each is taken off the queue first, so that a failure is raised once, and then only for its results.
void run_before(std::uint64_t serial) {
  std::deque<Held>& waiting = queues().waiting;
  const bool gathers = waiting.size() == series_length;
  std::exception_ptr failure;
  while (!waiting.empty() && waiting.front().launch->serial < serial) {
    Held held = std::move(waiting.front());
    waiting.pop_front();
    try {
      run(held, gathers);
    } catch (const Error&) {
      queues().has_any_failed = true;
      if (!failure) failure = std::current_exception();
    } catch (...) {
      // Ctrl-C is no failure of the launch, which keeps its place.
      waiting.push_front(std::move(held));
      failure = std::current_exception();
      break;
    }
  }
  issue_gathered();
  if (failure) std::rethrow_exception(failure);
}

void Launch::bind(Operands& operands) {
  std::size_t input = 0;
  std::size_t results = 0;
  for (std::size_t place = 0; place < roles.size(); ++place) {
    if (roles[place] == Role::value) continue;
    const void* memory = operands.read(input);
    if (roles[place] == Role::written) {
      void* own = operands.reuse(results++, input);
      if (own != memory) {
        issue_gathered();  // the copy reads what those write
        device().copy(own, memory, input_bytes[input]);
      }
      memory = own;
    }
    const auto* bytes = reinterpret_cast<const std::byte*>(&memory);
    request.arguments[place].assign(bytes, bytes + sizeof memory);
    ++input;
  }
  if (results == 0) operands.create(0, 0);
}

void Launch::compute(Operands& operands) {
  const bool gathers = std::exchange(is_gathering, false);
  if (!gathers) run_before(serial);
  // The kernel may use its inputs as subscripts, so it never gets the result of a failed check.
  operands.check_inputs();
  backlog.finish();
  bind(operands);
  if (!gathers) launch_alone(request);
}

bool can_join_waiting() {
  Queues& state = queues();
  const Clock::time_point before = std::exchange(state.last_made, Clock::now());
  return !state.waiting.empty() && state.waiting.size() < series_length &&
         state.waiting.back().launch->may_wait && state.last_made - before < tight_loop;
}

}  // namespace

std::vector<Array> launch(std::shared_ptr<Kernel> kernel, const LaunchShape& shape,
                          std::vector<LaunchArgument> arguments) {
  if (!can_join_waiting()) {
    run_pending_launch();
    queues().last_made = Clock::now();
  }
  const auto step = std::make_shared<Launch>();
  step->request.kernel = kernel.get();
  step->request.shape = shape;
  step->kernel = std::move(kernel);
  step->serial = ++queues().launches_made;
  SmallVector<Array, 8> inputs;
  SmallVector<ResultType> results;
  for (LaunchArgument& argument : arguments) {
    auto* value = std::get_if<ValueBytes>(&argument);
    auto* written = std::get_if<WrittenArray>(&argument);
    step->roles.push_back(value != nullptr ? Role::value : written != nullptr ? Role::written : Role::read);
    step->request.arguments.push_back(value != nullptr ? std::move(*value) : ValueBytes());
    if (auto* read = std::get_if<ReadArray>(&argument)) inputs.push_back(std::move(read->array));
    if (written != nullptr) {
      results.push_back({written->array.type(), written->array.shape()});
      inputs.push_back(std::move(written->array));
    }
  }
  std::size_t bytes = 0;
  for (const Array& input : inputs) bytes += step->input_bytes.emplace_back(input.bytes());
  step->may_wait = bytes <= small_bytes && !trace::is_watching && !step->kernel->prints;

  const bool writes_nothing = results.empty();
  if (writes_nothing) results.push_back({ElementType::logical, Shape()});
  std::vector<Array> outputs =
      Step::record(step, {inputs.data(), inputs.size()}, {results.data(), results.size()});
  Held& held = queues().waiting.emplace_back(Held{step, {}});
  for (const Array& output : outputs) held.results.emplace_back(output.node());
  if (step->kernel->prints || trace::is_synchronous) run_pending_launch();
  if (writes_nothing) outputs.clear();
  return outputs;
}

void run_pending_launch() {
  if (!queues().waiting.empty()) run_before(std::numeric_limits<std::uint64_t>::max());
}

void run_every_launch_of(const Kernel& kernel) {
  run_pending_launch();
  if (!queues().has_any_failed) return;
  std::vector<Pin> results;
  for (Node& node : pending_nodes()) {
    const auto* launch = dynamic_cast<const Launch*>(node.step.get());
    if (launch != nullptr && launch->kernel.get() == &kernel) results.emplace_back(node);
  }
  for (const Pin& result : results) {
    try {
      evaluate_under_pressure(*result);
    } catch (const OutOfMemory&) {
      throw;
    } catch (const Error&) {
      continue;  // Its input is invalid, so it will never run.
    }
  }
}

}  // namespace gpulab
