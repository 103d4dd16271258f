// How a front end tells the running profile which of the user's lines the host's time belongs to.
#pragma once

#include "trace/origin.hpp"

namespace gpulab::trace {

// A front end that can see every statement has one of these. While it is started, it calls spent_on.
class LineFollower {
 public:
  virtual ~LineFollower() = default;

  virtual void start() = 0;
  virtual void stop() = 0;
};

// It must live until the process ends.
void set_line_follower(LineFollower& follower);

// The host's time since the last such call belongs to `line_id`.
void spent_on(LineId line_id);

// A front end that sees only its own calls puts one of these round each.
class FrontEndCall {
 public:
  FrontEndCall();
  FrontEndCall(const FrontEndCall&) = delete;
  FrontEndCall& operator=(const FrontEndCall&) = delete;
  ~FrontEndCall();

 private:
  LineId line_id_ = 0;
};

}  // namespace gpulab::trace
