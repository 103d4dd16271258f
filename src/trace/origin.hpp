// Which call of the user's asked for a piece of work. Work is lazy, so this travels with each node.
#pragma once

#include <cstdint>
#include <string_view>
#include <utility>

namespace gpulab::trace {

// Stands for a source line; see line_at. It is 0 for work that was recorded while nothing watched.
using LineId = std::uint32_t;

struct Origin {
  std::string_view operation;  // its text lives as long as the process
  LineId line_id = 0;
};

// Whether a profile, an explanation, a tool or the synchronous mode wants to know of work. When none does,
// testing this is all that a hook costs.
extern bool is_watching;

extern Origin current_call;

// Asks the host for the line, at most once in each call.
Origin located_origin();

// Whether the running code is in a function file of the host's own, or of one of its packages.
bool is_in_library();

inline Origin origin_now() { return is_watching ? located_origin() : current_call; }

// Names the work that is recorded while it lives.
class CallScope {
 public:
  explicit CallScope(std::string_view operation) : outer_(std::exchange(current_call, {operation})) {}
  CallScope(const CallScope&) = delete;
  CallScope& operator=(const CallScope&) = delete;
  ~CallScope() { current_call = outer_; }

  bool is_outermost() const { return outer_.operation.empty(); }

 private:
  Origin outer_;
};

}  // namespace gpulab::trace
