// Octave looks for a signal before each statement, and calls a hook if one was caught. Raising that flag
// again from the hook therefore shows the end of every statement, while the frame still has that statement's
// line. Built-in functions look for signals too, some at every element. So after many looks from one
// statement the flag stays down, and a thread raises it now and then.
#include "line_follower.hpp"

#include <octave/oct.h>
// These need the above.
#include <octave/interpreter.h>
#include <octave/pt-eval.h>
#include <octave/stack-frame.h>

#include <algorithm>
#include <chrono>
#include <ctime>
#include <thread>
#include <utility>

#include "source_line.hpp"
#include "trace/host_time.hpp"
#include "trace/own_work.hpp"
#include "trace/watch.hpp"

namespace gpulab::octave_host {
namespace {

constexpr int most_looks_at_one_statement = 256;
constexpr std::chrono::microseconds tick{100};

void raise_flag() { octave_signal_caught = 1; }  // NOLINT(modernize-use-bool-literals): Octave 7's is no bool

// Null on other threads, and once Octave has begun to take itself apart.
octave::interpreter* live_interpreter() {
  octave::interpreter* interpreter = octave::interpreter::the_interpreter();
#if OCTAVE_MAJOR_VERSION >= 9
  return interpreter != nullptr && interpreter->is_initialized() ? interpreter : nullptr;
#else
  return interpreter != nullptr && interpreter->initialized() ? interpreter : nullptr;
#endif
}

double processor_seconds() {
  std::timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) + 1e-9 * static_cast<double>(now.tv_nsec);
}

class SignalLineFollower final : public trace::LineFollower {
 public:
  static SignalLineFollower& instance() {
    static auto* const follower = new SignalLineFollower;
    return *follower;
  }

  void start() override {
    statement_ = {};
    looked_at_ = {trace::program_seconds(), processor_seconds()};
    ticker_ = std::jthread([](const std::stop_token& stop) {
      for (; !stop.stop_requested(); std::this_thread::sleep_for(tick)) raise_flag();
    });
    octaves_hook_ = std::exchange(octave_signal_hook, [] { instance().on_signal(); });
    raise_flag();
  }

  void stop() override {
    octave_signal_hook = octaves_hook_;
    ticker_ = {};
  }

 private:
  void on_signal() {
    const bool is_nested = trace::OwnWork::is_running();
    const trace::OwnWork own;
    if (octave::interpreter* interpreter = live_interpreter()) {
      if (!is_nested) look(*interpreter);
      if (looks_ < most_looks_at_one_statement) raise_flag();
    }
    if (octaves_hook_ != nullptr) octaves_hook_();
  }

  void look(octave::interpreter& interpreter) {
    const auto frame = interpreter.get_evaluator().get_current_stack_frame();
    const Statement statement{frame.get(), frame->line()};
    const bool was_throttled = looks_ == most_looks_at_one_statement;
    looks_ = std::exchange(statement_, statement) == statement
                 ? std::min(looks_ + 1, most_looks_at_one_statement)
                 : 0;
    // While the flag was down, the same frame may have come to serve another of the user's lines.
    if (looks_ == 0 || was_throttled) line_id_ = trace::line_id_of(running_line());
    if (interpreter.interactive()) leave_out_idling(frame->function() == nullptr);
    trace::spent_on(line_id_);
  }

  // Waiting for the user to type looks like a statement at the prompt, but does not use the processor.
  void leave_out_idling(bool is_at_prompt) {
    const double processor = processor_seconds();
    const double idle = trace::program_seconds() - looked_at_.program - (processor - looked_at_.processor);
    if (is_at_prompt && idle > 0) trace::OwnWork::claim(idle);
    looked_at_ = {trace::program_seconds(), processor};
  }

  using Statement = std::pair<const octave::stack_frame*, int>;

  struct Clocks {
    double program = 0;
    double processor = 0;
  };

  void (*octaves_hook_)() = nullptr;
  std::jthread ticker_;
  Statement statement_;
  trace::LineId line_id_ = 0;
  int looks_ = 0;
  Clocks looked_at_;
};

}  // namespace

void install_line_follower() { trace::set_line_follower(SignalLineFollower::instance()); }

}  // namespace gpulab::octave_host
