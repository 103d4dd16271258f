// Launches of users' kernels, as nodes of the graph.
#pragma once

#include <cstddef>
#include <deque>
#include <memory>
#include <variant>
#include <vector>

#include "runtime/array.hpp"
#include "runtime/node.hpp"

namespace gpulab {

using ValueBytes = SmallVector<std::byte, 16>;

struct ReadArray {
  Array array;
};

struct WrittenArray {
  Array array;
};

using LaunchArgument = std::variant<ValueBytes, ReadArray, WrittenArray>;

// Returns what each WrittenArray holds after the kernel; the arrays passed in keep their values.
// The kernel runs later, when the caller has let go of them and their memory can be taken over.
// Launches run in order, and whether or not their results are kept.
std::vector<Array> launch(std::shared_ptr<Kernel> kernel, const LaunchShape& shape,
                          std::vector<LaunchArgument> arguments);

// A launch that cannot run yet, as for lack of memory, stays first in line. Its error is raised by a read
// that needs it or a later launch, and by the second of these.
void run_waiting_launches();
void finish_launches();

class Launch;

struct WaitingLaunch {
  std::shared_ptr<Launch> launch;
  SmallVector<Pin, 2> results;
};
using LaunchQueue = std::deque<WaitingLaunch>;

}  // namespace gpulab
