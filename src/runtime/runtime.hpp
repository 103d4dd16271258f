// All the state of lazy evaluation in a process.
#pragma once

#include <deque>
#include <map>
#include <unordered_map>

#include "device/generated_kernel.hpp"
#include "runtime/capture.hpp"
#include "runtime/launch.hpp"
#include "runtime/prepared.hpp"
#include "runtime/window_cutter.hpp"
#include "schedule/cache.hpp"

namespace gpulab {

// A window that waits for its kernels to compile. Its nodes stay pending until it runs, so a failed compile
// or Ctrl-C costs none. Meanwhile the program goes on recording, and meets its next kernels.
struct WaitingWindow {
  Capture capture;
  std::vector<Pin> pins;
};

class TapeMaker;
class Transcriber;

struct Runtime {
  // Every node is in one of these, in the order of joining it.
  IntrusiveList<Node> recent;  // recorded since the last window ended
  IntrusiveList<Node> older;   // constants, and the other pending nodes
  IntrusiveList<Node> stored;
  IntrusiveList<Node> dying;
  bool is_destroying = false;
  std::vector<void*> spare_nodes;
  std::uint64_t operations = 0;
  std::uint64_t operations_at_read = 0;  // when the program last read anything, or waited
  std::uint64_t traversals = 0;

  // The memory of stored nodes that no Array holds, which only pending work keeps alive.
  std::size_t retained_bytes = 0;
  std::size_t retained_after_last_release = 0;

  WindowCutter cutter;
  Capture spare_capture;
  std::deque<WaitingWindow> waiting_windows;
  LaunchQueue launches;
  Faults faults;
  TapeMaker* tape_maker = nullptr;
  Transcriber* transcriber = nullptr;
  std::uint64_t resets = 0;
  std::uint64_t waits = 0;           // that the user asked for
  std::int64_t last_backwards = -1;  // the count of launches after the last kernel that went backwards

  schedule::Cache<Prepared> schedules;
  std::unordered_map<std::string, GeneratedKernel> kernels;  // by all that their source depends on

  // Each gives back memory that is kept only to save work.
  std::vector<void (*)()> cache_droppers;
};

// Never destroyed: the interpreter may free arrays after this library's destructors have run.
inline Runtime& runtime() {
  static Runtime& only = *new Runtime;
  return only;
}

}  // namespace gpulab
