// Errors that only the device can see. A kernel sets a flag; the flag's meaning travels on the host
// with every value computed from the kernel's output, and is raised when one of those is read.
// So kernels carry no error state, and no other array ever raises it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "core/error.hpp"
#include "core/small_vector.hpp"
#include "ir/scalar_op.hpp"
#include "trace/origin.hpp"

namespace gpulab {

class Array;
struct Node;

// One of the device's signal words, and the operation whose check sets it.
struct Flag {
  std::size_t word = 0;
  const ScalarOp* op = nullptr;
  trace::LineId line_id = 0;
  bool keeps_nan = false;  // the elements that fail are NaN in the value that rests on it
};

// The error of a check, as against one of the device or its memory.
class FailedCheck : public Error {
 public:
  using Error::Error;
};

struct Checks;

// The checks that a stored value rests on and that are not known to have passed.
class Taint {
 public:
  // These may wait for the device. The first throws the error of the earliest check that failed.
  void raise() const;
  bool has_failed() const;

 private:
  friend class TaintMaker;
  friend struct Checks;
  friend void accept_bad_elements(Node& node);

  std::shared_ptr<Checks> checks_;
  bool keeps_nan_ = true;
};

// Use it before the next reserve_signal_words or settle_faults.
class TaintMaker {
 public:
  void add(const Taint& source, bool keeps_nan) {
    if (source.checks_) add_source(source, keeps_nan);
  }
  void add(const Flag& flag) { flags_.push_back(flag); }
  Taint make() { return sources_.empty() && flags_.empty() ? Taint() : make_checks(); }

 private:
  void add_source(const Taint& source, bool keeps_nan);
  Taint make_checks();

  SmallVector<Taint, 2> sources_;
  SmallVector<Flag, 2> flags_;
};

struct Faults {
  std::vector<std::shared_ptr<Checks>> open;  // each after those that it rests on
  std::size_t words_in_use = 0;
  std::uint64_t accepted = 0;  // times that an array's error was cleared
};

// Sets aside `count` consecutive signal words for one launch, and returns the first.
std::size_t reserve_signal_words(std::size_t count);

// A loop that never reads a result waits for the device now and then, so that its checks do not pile up.
void limit_open_checks();

// Waits for the device and reads every flag that is outstanding.
void settle_faults();

// Raises the error of any check that `array` rests on. It evaluates only what has a check.
void raise_faults_under(const Array& array);

// The user has heard of the node's fault. If all its bad elements are NaN, it is an ordinary array from now
// on.
void accept_bad_elements(Node& node);

}  // namespace gpulab
