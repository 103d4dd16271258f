// Times each activity and the host's work between them, and adds that up by the user's source line and by
// kernel.
#pragma once

#include <deque>
#include <limits>
#include <map>
#include <set>
#include <tuple>
#include <variant>

#include "trace/timeline.hpp"
#include "trace/watch.hpp"

namespace gpulab::trace {

// A kernel that serves several lines is a launch of each, and its time is shared among them.
struct LineTotals {
  double host_seconds = 0;  // while the device had nothing to do
  double device_seconds = 0;
  double transfer_seconds = 0;
  double fallback_seconds = 0;
  double compile_seconds = 0;
  std::int64_t launches = 0;
  std::int64_t compiles = 0;
  std::int64_t fallbacks = 0;
  std::size_t uploaded_bytes = 0;
  std::size_t downloaded_bytes = 0;
  std::int64_t peak_bytes = 0;  // in use on the device while its work ran
  bool is_shared = false;       // some of its time is a share of a kernel's
  std::set<std::string_view> operations;
};

struct KernelTotals {
  std::int64_t calls = 0;
  double seconds = 0;
  double least_seconds = std::numeric_limits<double>::infinity();
  double most_seconds = 0;
  std::size_t bytes = 0;
  std::string launch;  // of the slowest call
};

struct Interval {
  double start = 0;
  double end = 0;
};

struct Event {
  Work work;
  std::string name;
  std::string lines;
  std::string launch;
  std::size_t bytes;
  std::int64_t bytes_in_use = 0;
  Interval on_host = {};  // in seconds since the profile began
  Interval on_device = {};
};

class Profile final : public Observer {
 public:
  // Past this many, activities still count in the totals.
  static constexpr std::size_t max_events = 100'000;

  explicit Profile(Timeline& timeline) : timeline_(timeline) {}
  Profile(const Profile&) = delete;
  Profile& operator=(const Profile&) = delete;
  ~Profile() override { stop(); }

  // One profile runs at a time.
  void start();
  void stop();

  // The host's time since the last such call belongs to `line_id`. If `is_exact` is false, it may as well
  // belong to the last call's line, or to any line that ran between the two.
  void spend_on(LineId line_id, bool is_exact);

  // Brings the members below up to date. It waits for the device.
  void catch_up();

  std::map<LineId, LineTotals> lines;
  std::map<std::pair<LineId, LineId>, double> gaps;  // the host's seconds somewhere from one line to another
  LineTotals total;
  std::map<std::tuple<Work, std::string, std::string>, KernelTotals> kernels;  // by kind, name and lines
  std::vector<Event> events;
  std::size_t dropped_events = 0;

 private:
  struct Started {};
  struct Ended {};
  struct Spent {
    LineId line_id;
    bool is_exact;
  };

  // What the host knew at one moment. An activity's beginning and its end each have a mark of the timeline.
  struct Note {
    std::variant<Started, Activity, Ended, Spent> news;
    double host_seconds;
    double program_seconds;
    std::int64_t bytes_in_use;
  };

  // An activity that the replay is inside.
  struct Open {
    Activity activity;
    Event event;
    double seconds = 0;  // without those of the activities inside it
  };

  void begin(const Activity& activity) override;
  void end(const Activity& activity) override;
  void note(decltype(Note::news) news);
  void replay(std::size_t count);
  void pass_time(const Note& next);
  void reach_mark(Note& next);
  void account(Spent spent);
  void account(Open finished);

  Timeline& timeline_;
  double started_ = host_seconds();
  std::deque<Note> notes_;
  std::size_t depth_ = 0;
  LineId latest_line_id_ = 0;

  // Where the replay is.
  std::vector<Open> open_;
  LineId last_line_id_ = 0;
  double unassigned_seconds_ = 0;
  double last_in_program_ = 0;
  double last_on_device_ = 0;
};

}  // namespace gpulab::trace
