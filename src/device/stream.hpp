// The one queue of commands for the device. A loop's commands are sent by another thread, so that the
// interpreter need not wait for the driver. Any other command is sent at once, if none is before it.
// It belongs to the device, since the libraries' routines must keep order with it too.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "device/launch_request.hpp"

namespace gpulab {

struct StreamCommand {
  LaunchRequest launch;
  std::function<void()> work = {};  // instead of a launch
  bool ends_series = false;

  // Work can be replayed if it says what it does: `form` stands for all but the memory that it works on.
  std::size_t form = 0;

  bool is_replayable() const { return !work || form != 0; }
};

// Work that does nothing but start kernels and copies, which follow from `name`, `sizes` and `memory` alone.
StreamCommand replayable(std::string_view name, std::initializer_list<std::int64_t> sizes,
                         std::initializer_list<const void*> memory, std::function<void()> work);

// Only one thread at a time calls it.
class CommandSink {
 public:
  virtual ~CommandSink() = default;

  virtual void start(Kernel& kernel, const LaunchShape& shape, std::span<void* const> arguments) = 0;

  // False if they are to be started one by one instead.
  virtual bool start_series(std::span<const StreamCommand> /*commands*/) { return false; }

  virtual void enter_thread() {}
};

// Use it on the interpreter's thread. A command that fails on the other thread keeps its place, and `drain`
// tries it again and raises its error, so nothing ever runs on the results of work that was not done.
class Stream {
 public:
  Stream(CommandSink& sink, bool may_defer);
  Stream(const Stream&) = delete;
  Stream& operator=(const Stream&) = delete;
  ~Stream();

  // Commands then collect until `hand_over` or `drain`. Those up to the end of a series may be replayed as
  // one.
  void defer();
  void hand_over(bool ends_series) noexcept;

  // The device has nothing to do, so the next call of `defer` is ignored, and its commands start at once.
  void note_idle() { is_idle_ = true; }

  // Whether a command would have to wait, so that it is worth making one.
  bool is_queueing() const { return is_deferring_ || !is_empty(); }
  bool is_empty() const;

  // Call it only while is_queueing.
  void add(StreamCommand command);

  // Sends all that waits. Later commands are sent at once.
  void drain() {
    is_deferring_ = false;
    if (!is_empty()) send_rest();
  }

  // For a command that must be sent by this thread. Later ones may wait as before.
  template <class Action>
  void send_now(Action action) {
    const bool was_deferring = is_deferring_;
    drain();
    action();
    is_deferring_ = was_deferring;
  }

  // For when no error can be raised. If a command fails, it and those after it become one that only raises
  // its error, until that is discarded.
  void drain_quietly() noexcept;
  void discard() noexcept;

  static bool is_sending_thread();

 private:
  class Sender;

  void send_rest();

  CommandSink& sink_;
  bool may_defer_;
  bool is_deferring_ = false;
  bool is_idle_ = false;
  std::vector<StreamCommand> open_;
  std::shared_ptr<Sender> sender_;
};

// Hands over what was deferred while it lived.
class Series {
 public:
  explicit Series(Stream& stream, bool is_whole = true) : stream_(stream), is_whole_(is_whole) {}
  Series(const Series&) = delete;
  Series& operator=(const Series&) = delete;
  ~Series() { stream_.hand_over(is_whole_); }

 private:
  Stream& stream_;
  bool is_whole_;  // or else it may be replayed together with what follows
};

}  // namespace gpulab
