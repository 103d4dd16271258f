// Launches of users' kernels, as nodes of the graph.
#pragma once

#include <cstddef>
#include <memory>
#include <variant>
#include <vector>

#include "device/launch_series.hpp"
#include "graph/array.hpp"

namespace gpulab {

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

// In a tight loop several small launches may be pending, which then go to the device as one series.
void run_pending_launch();

// Call it before writing a variable of `kernel`. A launch that ran out of memory would otherwise run when its
// result is read, with the new value. If it still does not fit, that is the error.
void run_every_launch_of(const Kernel& kernel);

}  // namespace gpulab
