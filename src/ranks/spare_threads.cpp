#include "ranks/spare_threads.hpp"

#include <unistd.h>

#include <algorithm>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

#include "toolchain/system.hpp"

namespace gpulab::ranks {
namespace {

struct JobQueue {
  pid_t process = getpid();
  std::size_t threads = 0;
  std::mutex mutex;
  std::condition_variable has_jobs;
  std::deque<std::packaged_task<void()>> jobs;

  [[noreturn]] void serve() {
    while (true) {
      std::unique_lock lock(mutex);
      has_jobs.wait(lock, [&] { return !jobs.empty(); });
      std::packaged_task<void()> job = std::move(jobs.front());
      jobs.pop_front();
      lock.unlock();
      job();
    }
  }
};

// It is never destroyed, and a fork makes its own.
JobQueue& job_queue() {
  static JobQueue* queue = nullptr;
  if (queue == nullptr || queue->process != getpid()) queue = new JobQueue;
  for (; queue->threads < spare_thread_count(); ++queue->threads)
    std::thread(&JobQueue::serve, queue).detach();
  return *queue;
}

}  // namespace

// The rank at the other end needs as many, and more would only wait for memory.
std::size_t spare_thread_count() {
  static const std::size_t count = std::min<std::size_t>(usable_cores() / 2, 8);
  return count;
}

std::future<void> run_on_spare_thread(std::function<void()> job) {
  JobQueue& queue = job_queue();
  std::unique_lock lock(queue.mutex);
  std::future<void> done = queue.jobs.emplace_back(std::move(job)).get_future();
  lock.unlock();
  queue.has_jobs.notify_one();
  return done;
}

}  // namespace gpulab::ranks
