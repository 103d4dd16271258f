// The table's functions behind parpool, parfeval and their futures. The objects in the language hold only
// numbers, so `clear all` leaves a pool running.
#include <unistd.h>

#include <cstdlib>
#include <map>

#include "builtins/arguments.hpp"
#include "core/host.hpp"
#include "ranks/backoff.hpp"
#include "ranks/launcher.hpp"
#include "ranks/pool/pool.hpp"

namespace gpulab::ranks {
namespace {

struct Future {
  std::shared_ptr<Pool> pool;
  std::vector<TaskNumber> tasks;
  std::size_t finished = 0;  // how many of the first tasks are known to be
  bool is_read = false;
  bool is_cancelled = false;

  bool has_outcomes() {
    while (finished < tasks.size() && std::filesystem::exists(pool->folder().outcome(tasks[finished])))
      ++finished;
    return finished == tasks.size();
  }

  // Why it will never have them, if that is so.
  std::optional<Error> failure() {
    if (is_cancelled) return Error("pool:cancelled", "the future was cancelled");
    if (has_outcomes()) return std::nullopt;
    const std::optional<std::string>& why = pool->ending();
    return why && !has_outcomes() ? std::optional(Error("pool:ended", *why)) : std::nullopt;
  }

  bool is_over() { return has_outcomes() || failure(); }
};

struct Client {
  std::shared_ptr<Pool> pool;
  std::int64_t pools_made = 0;
  std::map<std::int64_t, Future> futures;
  std::int64_t futures_made = 0;
};

// A fork starts afresh, and must leave its parent's pool alone even as it exits.
Client& client() {
  static Client* own = nullptr;
  static pid_t owner = 0;
  if (owner != getpid()) {
    own = new Client;
    owner = getpid();
    std::atexit([] {
      if (owner == getpid()) *own = {};
    });
  }
  return *own;
}

Pool* running_pool() { return client().pool && !client().pool->ending() ? client().pool.get() : nullptr; }

bool is_present_pool(const Call& call, const Value& id) {
  return whole_number(call, id, "the pool") == client().pools_made && running_pool() != nullptr;
}

Future& future_numbered(double id) {
  const auto found = client().futures.find(static_cast<std::int64_t>(id));
  if (found == client().futures.end())
    fail("pool:noFuture", "this future stands for no call of parfeval in this process");
  return found->second;
}

Future& future_in(const Call& call) {
  return future_numbered(static_cast<double>(whole_number(call, call[0], "the future")));
}

// (workers, folder, program, ...)
void pool_start(Call& call) {
  if (const auto launcher = find_launcher(); launcher && (launcher->count > 1 || is_pool_worker))
    fail("pool:nested", "parpool: a worker, or one of several ranks, cannot start a pool of its own");
  if (running_pool() != nullptr)
    fail("pool:exists", "parpool: a pool is running already. Get it with gcp, or end it with delete(gcp)");
  Words words;
  for (const Value& word : call.arguments.subspan(1)) {
    if (!is_text(word)) decline(describe(word));
    words.push_back(std::get<std::string>(word));
  }
  auto pool =
      std::make_shared<Pool>(words.front(), static_cast<int>(whole_number(call, call[0], "the size")));
  pool->start({words.begin() + 1, words.end()});
  client().pool = std::move(pool);
  ++client().pools_made;
}

// Its number and size, or nothing in a row.
void pool_present(Call& call) {
  const Pool* pool = running_pool();
  call.give(pool != nullptr ? row_of({static_cast<double>(client().pools_made), 1.0 * pool->workers()})
                            : row_of({}));
}

void pool_delete(Call& call) {
  if (is_present_pool(call, call[0])) std::exchange(client().pool, nullptr)->close("the pool was deleted");
}

// (pool, is_for_each, parcel) gives the future's number.
void pool_submit(Call& call) {
  if (!is_present_pool(call, call[0]))
    fail("pool:ended", "parfeval: this pool has ended. Start another with parpool");
  Future future{client().pool, client().pool->submit(parcel_in(call[2]), numbers_of(call[1]).at(0) != 0)};
  client().futures.emplace(++client().futures_made, std::move(future));
  call.give(whole(client().futures_made));
}

void future_facts(Call& call) {
  Future& future = future_in(call);
  const auto is_queued = [&](TaskNumber task) {
    return std::filesystem::exists(future.pool->folder().queued(task));
  };
  const char* state = future.is_over()                               ? "finished"
                      : std::ranges::all_of(future.tasks, is_queued) ? "queued"
                                                                     : "running";
  const std::optional<Error> failure = future.failure();
  call.give(Record{{"state", state},
                   {"is_read", truth(future.is_read)},
                   {"tasks", whole(future.tasks.size())},
                   {"identifier", failure ? failure->id() : ""},
                   {"message", failure ? failure->what() : ""}});
}

// (futures, seconds, goal) gives the place of the first to reach the goal, 0 once the time is up, or -1 if
// the goal is 'unread' and all have been read.
void future_wait(Call& call) {
  std::vector<Future*> futures;
  for (const double id : numbers_of(call[0])) futures.push_back(&future_numbered(id));
  const std::chrono::duration<double> limit(numbers_of(call[1]).at(0));
  const bool wants_unread = is_option(call[2], "unread");
  const bool wants_start = is_option(call[2], "running");
  if (wants_unread && std::ranges::all_of(futures, &Future::is_read)) return call.give(whole(-1));
  const auto has_reached_goal = [&](Future* future) {
    if (wants_unread && future->is_read) return false;
    return future->is_over() ||
           (wants_start && !std::filesystem::exists(future->pool->folder().queued(future->tasks[0])));
  };
  for (const Backoff backoff;; backoff.pause()) {
    const auto found = std::ranges::find_if(futures, has_reached_goal);
    if (found != futures.end()) return call.give(whole(found - futures.begin() + 1));
    if (backoff.waited() >= limit) return call.give(whole(0));
    host().poll_interrupt();
  }
}

// (future, place among its tasks, 'outcome' or 'results') gives that parcel.
void future_read(Call& call) {
  const Future& future = future_in(call);
  const TaskNumber task = future.tasks.at(whole_number(call, call[1], "the task") - 1);
  const PoolFolder& folder = future.pool->folder();
  call.give(
      as_struct(read_parcel(is_option(call[2], "results") ? folder.results(task) : folder.outcome(task))));
}

void future_cancel(Call& call) {
  Future& future = future_in(call);
  if (future.is_over()) return;
  future.is_cancelled = true;
  for (const TaskNumber task : future.tasks) std::filesystem::remove(future.pool->folder().queued(task));
}

void future_forget(Call& call) {
  const auto entry = client().futures.extract(whole_number(call, call[0], "the future"));
  if (entry.empty()) return;
  for (const TaskNumber task : entry.mapped().tasks) entry.mapped().pool->forget(task);
}

const Family client_family{
    {"pool_start", 3, any_number, pool_start, Reach::internal},
    {"pool_present", 0, 0, pool_present, Reach::internal},
    {"pool_delete", 1, 1, pool_delete, Reach::internal},
    {"pool_submit", 3, 3, pool_submit, Reach::internal},
    {"future_facts", 1, 1, future_facts, Reach::internal},
    {"future_wait", 3, 3, future_wait, Reach::internal},
    {"future_read", 3, 3, future_read, Reach::internal},
    {"future_mark_read", 1, 1, [](Call& call) { future_in(call).is_read = true; }, Reach::internal},
    {"future_cancel", 1, 1, future_cancel, Reach::internal},
    {"future_forget", 1, 1, future_forget, Reach::internal},
};

}  // namespace
}  // namespace gpulab::ranks
