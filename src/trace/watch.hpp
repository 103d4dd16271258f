// Tells observers, such as the profile, of each piece of work and of the lines that it is done for.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/host.hpp"
#include "trace/origin.hpp"
#include "trace/own_work.hpp"

namespace gpulab::trace {

const SourceLine& line_at(LineId line_id);
LineId line_id_of(SourceLine line);

// A line has an id for its own work, and one for each library function that it calls. This gives the first.
LineId users_line_id(LineId line_id);

// "blur.m:12"
std::string describe(LineId line_id);

struct Share {
  LineId line_id = 0;
  double weight = 1;  // those of one piece of work add up to 1
};

// What the work in progress is for: the value of one node.
struct Purpose {
  std::string_view operation;
  std::vector<Share> shares;
  std::string result = {};  // "1000 single"
  std::string reason = {};  // why it is computed now, and not inside a later kernel

  // Of a fused kernel.
  std::string kernel = {};
  std::vector<Origin> operations = {};
  std::size_t loads = 0;
  std::size_t stores = 0;
  std::size_t bytes = 0;    // read and written
  std::string source = {};  // these two only if an observer wants them
  std::string schedule = {};
};

// Its lines, as in "blur.m:12, blur.m:13".
std::string describe(const Purpose& purpose);

class PurposeScope {
 public:
  // `make` gives the Purpose, and is called only if something watches.
  template <class Make>
  explicit PurposeScope(const Make& make) {
    if (is_watching) [[unlikely]] {
      const OwnWork own;
      begin(make());
    }
  }
  PurposeScope(const PurposeScope&) = delete;
  PurposeScope& operator=(const PurposeScope&) = delete;
  ~PurposeScope() {
    if (has_begun_) [[unlikely]]
      end();
  }

 private:
  void begin(Purpose purpose);
  static void end() noexcept;

  bool has_begun_ = false;
};

// A fallback is only the decision; the call that the interpreter then makes follows it.
enum class Work : std::uint8_t {
  kernel,
  routine,
  foreign,
  copy,
  upload,
  download,
  compile,
  fallback,
  interpreter
};

std::string_view name_of(Work work);
inline bool is_on_host(Work work) { return work >= Work::compile; }

struct Activity {
  Work work;
  std::string name;
  std::string launch;  // "4096x1x1 blocks of 256x1x1"
  std::size_t bytes;
  Purpose purpose;
};

// Activities nest: a MEX file may read an array, which runs a kernel, which is compiled first.
class Observer {
 public:
  virtual ~Observer() = default;

  virtual void begin(const Activity& activity) = 0;
  virtual void end(const Activity& /*activity*/) {}
  virtual bool wants_source() const { return false; }
};

// An observer hears the end of exactly those activities whose beginning it heard, until it is removed.
void add_observer(Observer& observer);
void remove_observer(Observer& observer);
bool is_source_wanted();

// One activity, for as long as it lives. Only those on the interpreter's thread are observed.
class Span {
 public:
  // An empty name stands for the operation's.
  explicit Span(Work work, std::string_view name = {}, std::size_t bytes = 0, std::string_view launch = {}) {
    if (is_watching) [[unlikely]]
      begin(work, name, bytes, launch);
  }
  Span(const Span&) = delete;
  Span& operator=(const Span&) = delete;
  ~Span() {
    if (has_begun_) [[unlikely]]
      end();
  }

 private:
  void begin(Work work, std::string_view name, std::size_t bytes, std::string_view launch);
  void end() noexcept;

  bool has_begun_ = false;
};

// In the synchronous mode each call waits for its work, so that an error comes from the call that caused it.
extern bool is_synchronous;

}  // namespace gpulab::trace
