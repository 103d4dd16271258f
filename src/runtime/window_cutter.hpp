// Ends windows although nobody reads anything, so that the device works while the program goes on recording.
//
// Once the operations repeat, a window is a whole number of repeats, and so has the structure of the one
// before. It ends one repeat in the past: by then the loop has overwritten its temporary variables, and
// whatever is still held or read is really needed.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace gpulab {

struct Node;

// Call it on each new pending node, once an Array holds it.
void note_recorded(Node& node);

class WindowCutter {
 public:
  void note(const Node& node);

  // The device is idle, so the next window should be sent early.
  void restart();

  int pauses = 0;
  bool has_been_read = false;

 private:
  struct Step {
    std::uint64_t serial;
    std::uint32_t signature;
    bool is_work;
    bool is_large;
  };

  void look_for_end();
  std::size_t find_period() const;
  bool repeats(std::size_t period, std::size_t length) const;
  std::size_t narrowest_end(std::size_t first, std::size_t last, bool prefers_last) const;
  void start_after_read(std::uint64_t serial);
  void end_window(std::size_t length);
  void end_window_at(std::uint64_t end);

  std::vector<Step> history_;
  std::size_t next_look_ = 0;
  std::size_t period_ = 0;  // of the last window, which `history_` follows
  bool is_first_ = true;
  std::uint64_t marked_read_ = 0;  // the serial of the last operation before it
  std::size_t unfit_ = 0;          // the operations of the last windows, if those found no memory
};

// Nothing is evaluated unasked while it lives.
class CuttingPause {
 public:
  CuttingPause();
  CuttingPause(const CuttingPause&) = delete;
  CuttingPause& operator=(const CuttingPause&) = delete;
  ~CuttingPause();
};

}  // namespace gpulab
