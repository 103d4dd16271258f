// Times the main stream with events.
#include "trace/timeline.hpp"

#include <algorithm>
#include <vector>

#include "device/cuda/cuda.hpp"
#include "device/cuda/driver.hpp"

namespace gpulab::cuda {
namespace {

// Never throws: where an event fails or a reset destroys it, the host's time of the mark stands in.
class EventTimeline final : public trace::Timeline {
 public:
  void mark() override {
    follow_context();
    if (marks_.empty() || last_.event == nullptr) set_clock();
    marks_.push_back({record(), trace::host_seconds()});
  }

  // An interval is a float of milliseconds, so each is measured from the mark before.
  double take() override {
    follow_context();
    Mark oldest = marks_.front();
    marks_.pop_front();
    if (oldest.event == nullptr) return std::max(oldest.seconds, last_.seconds);
    float milliseconds = 0;
    if (driver().cuEventSynchronize(oldest.event) == CUDA_SUCCESS &&
        cuEventElapsedTime(&milliseconds, last_.event, oldest.event) == CUDA_SUCCESS) {
      oldest.seconds = last_.seconds + milliseconds / 1e3;
    }
    replace_last(oldest);
    return oldest.seconds;
  }

 private:
  struct Mark {
    CUevent event = nullptr;
    double seconds = 0;
  };

  CUevent record() {
    CUevent event = nullptr;
    if (!spare_.empty()) {
      event = spare_.back();
      spare_.pop_back();
    } else if (driver().cuEventCreate(&event, CU_EVENT_DEFAULT) != CUDA_SUCCESS) {
      return nullptr;
    }
    driver().cuEventRecord(event, main_stream);
    return event;
  }

  void replace_last(const Mark& mark) {
    if (last_.event != nullptr) spare_.push_back(last_.event);
    last_ = mark;
  }

  // Ties the device's clock to the host's.
  void set_clock() {
    CUevent event = record();
    if (event != nullptr) driver().cuEventSynchronize(event);
    replace_last({event, trace::host_seconds()});
  }

  void follow_context() {
    unsigned long long present = 0;
    if (driver().cuCtxGetId(nullptr, &present) == CUDA_SUCCESS && present == context_) return;
    context_ = present;
    spare_.clear();
    last_.event = nullptr;
    for (Mark& mark : marks_) mark.event = nullptr;
  }

  // Apart from Driver, since its newest form is one that not every supported driver has.
  SharedLibrary library{driver().library};
  GPULAB_CUDA_IMPORT(cuEventElapsedTime);

  unsigned long long context_ = 0;
  std::deque<Mark> marks_;
  Mark last_;
  std::vector<CUevent> spare_;
};

}  // namespace

trace::Timeline& timeline() {
  static auto* const events = new EventTimeline;
  return *events;
}

}  // namespace gpulab::cuda
