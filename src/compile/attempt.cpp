#include "compile/attempt.hpp"

#include <filesystem>

#include "array/random.hpp"
#include "compile/interpreter.hpp"
#include "compile/runner.hpp"
#include "runtime/runtime.hpp"
#include "trace/origin.hpp"

namespace gpulab::compile {
namespace {

constexpr std::size_t most_refused = 1024;

Interpreter* attached = nullptr;

struct Outcome {
  std::optional<Items> results;
  std::string name;
  Refusal refusal;        // with no reason after a lack of memory
  bool is_error = false;  // and so no refusal, unless the host then raises none
  SourceLine line;
  translate::FileVersions files;
};

void require_returnable(const Item& item, int depth = 0) {
  if (depth > 2 * deepest_container) refuse("structs or cells that are nested too deeply");
  if (item.kind == Item::Kind::cells) {
    for (const Item& part : payload_of<CellArray>(item).items) require_returnable(part, depth + 1);
  } else if (item.kind == Item::Kind::structure) {
    for (const auto& field : payload_of<Structure>(item).fields) require_returnable(field.second, depth + 1);
  } else if (item.kind != Item::Kind::paged) {
    original_of(item);
  }
}

Outcome attempt(int outputs, const AppendCall& append_call) {
  const RandomStreams streams = random_streams;
  const std::uint64_t accepted = runtime().faults.accepted;
  // An array's error is raised once, so a second try would miss it.
  const auto is_only_chance = [&] { return runtime().faults.accepted != accepted; };
  const std::uint64_t shortages = OutOfMemory::count;
  const trace::CallScope outermost({});
  Runner runner;
  Outcome outcome;
  const auto give_up = [&](Refusal refusal, bool is_error) {
    // A lack of memory says nothing about the function.
    if (is_error && OutOfMemory::count != shortages) return;
    outcome = {std::nullopt, outcome.name, std::move(refusal), is_error, runner.line(), runner.files()};
  };
  try {
    interpreter().forget_lookups();
    Items given;
    append_call(given);
    outcome.name = payload_of<Closure>(given.front()).handle->name();
    Items results;
    runner.call_whole({given.data(), given.size()}, outputs, results);
    for (const Item& result : results) require_returnable(result);
    outcome.results = std::move(results);
    return outcome;
  } catch (const Refusal& refusal) {
    give_up(refusal, false);
  } catch (const HostFailure& failure) {
    if (is_only_chance()) std::rethrow_exception(failure.raised);
    give_up({"a call that fails unless the host itself makes it"}, true);
  } catch (const Error& error) {
    if (is_only_chance()) throw;
    give_up({fmt::format("a form that only the host takes ({})", error.what())}, true);
  }
  random_streams = streams;
  return outcome;
}

void warn(const Outcome& outcome) {
  const SourceLine& line = outcome.line;
  const auto& [reason, remedy] = outcome.refusal;
  const std::string owner =
      line.file.empty() ? line.function : std::filesystem::path(line.file).filename().string();
  const std::string location = owner.empty() ? "" : fmt::format(" ({}, line {})", owner, line.number);
  host().warn(
      "compile:plain",
      fmt::format("gpulab.compile: {} runs plainly{}, because of {}. {}",
                  outcome.name.empty() ? "an anonymous function" : outcome.name, location, reason,
                  remedy.empty() ? "Move that out of the function, and pass in what it needs" : remedy));
}

std::map<double, Outcome>& refused() {
  static std::map<double, Outcome> by_number;
  return by_number;
}

void ran_plainly(Call& call) {
  const auto found = refused().find(Item(call[0]).number().value_or(0));
  if (found != refused().end() && std::exchange(found->second.is_error, false)) warn(found->second);
}

void number_compiled(Call& call) {
  static std::uint64_t last = 0;
  call.give(whole(++last));
}

const Family attempt_family{{"number_compiled", 0, 0, number_compiled, Reach::internal},
                            {"ran_plainly", 1, 1, ran_plainly, Reach::internal}};

}  // namespace

bool is_plain_class(const std::string& name) {
  return type_of_class(name) || name == "gpuArray" || name == "char" || name == "cell" || name == "struct" ||
         name == "function_handle";
}

Interpreter& interpreter() {
  if (attached == nullptr) refuse("a host that cannot be called");
  return *attached;
}

void set_interpreter(Interpreter& replacement) { attached = &replacement; }

std::optional<Items> run_compiled(double number, int outputs, const AppendCall& append_call) {
  const auto earlier = refused().find(number);
  if (earlier != refused().end() && !earlier->second.is_error && are_unchanged(earlier->second.files))
    return std::nullopt;
  Outcome outcome = attempt(outputs, append_call);
  if (outcome.refusal.reason.empty()) return refused().erase(number), std::move(outcome.results);
  if (refused().size() >= most_refused) refused().erase(refused().begin());
  const Outcome before = std::exchange(refused()[number], outcome);
  if (!outcome.is_error && before.refusal.reason != outcome.refusal.reason) warn(outcome);
  return std::nullopt;
}

std::optional<Items> run_on_pages(int outputs, const AppendCall& append_call) {
  const RandomStreams streams = random_streams;
  std::optional<Items> results = attempt(outputs, append_call).results;
  // Each page needs draws of its own.
  if (std::exchange(random_streams, streams) != streams) return std::nullopt;
  return results;
}

}  // namespace gpulab::compile
