// Work that waits on the host behind a kernel that is still being compiled. The program goes on meanwhile
// and meets its next kernels, so that those compile side by side.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>

#include "device/compiling.hpp"

namespace gpulab {

class Backlog {
 public:
  // Then further work must join it, or finish it first.
  bool is_open() const { return is_open_; }

  // `work` calls the device. It is not worth trying until `awaited` has ended.
  void add(std::function<void()> work, std::weak_ptr<Compiling> awaited = {});

  // The first hands the device what needs no wait, and the second all. After Ctrl-C or a shortage of memory
  // the rest is still there. After any other error it is abandoned.
  void advance() {
    if (is_open_) [[unlikely]]
      run(false);
  }
  void finish() {
    if (is_open_) [[unlikely]]
      run(true);
  }

  // Stands for all the work so far, on which an array that is stored now may rest.
  std::uint64_t ticket() const { return is_open_ ? added_ : 0; }
  bool was_abandoned(std::uint64_t ticket) const { return ticket > 0 && is_among_abandoned(ticket); }

  // Released memory stays here while waiting work may use it. Later work can have it, as it runs later.
  static void hold(void* memory, std::size_t bytes);
  void* reuse(std::size_t bytes);  // null if there is none of this size

 private:
  void run(bool waits);
  static bool is_among_abandoned(std::uint64_t ticket);

  bool is_open_ = false;
  std::uint64_t added_ = 0;
};

extern constinit Backlog backlog;

}  // namespace gpulab
