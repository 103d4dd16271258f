// Copies the pending work under some nodes into a Window, and remembers which node each op came from.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "ir/window.hpp"
#include "runtime/node.hpp"

namespace gpulab {

struct Prepared;
struct Plan;

struct Request {
  Node* node;
  Demand demand = Demand::now;
};

struct SubmitOptions {
  bool is_read = true;  // the program waits for it, so nothing is known of what it will record next
  bool is_memory_short = false;
  const Node* awaited = nullptr;
  const char* reason = nullptr;  // for gpulab.explain
};

struct Capture {
  // A node that is stored or scheduled needs no request, and gets no op unless another reads it.
  void take(std::span<const Request> requests, const SubmitOptions& why);

  Window window;
  std::vector<Node*> nodes;       // by op
  std::vector<Scalar> constants;  // by op
  SubmitOptions options;

  // What the cache has for the window.
  std::shared_ptr<Prepared> prepared;
  const Plan* plan = nullptr;
  SmallVector<std::int64_t> distances;

  std::vector<Node*> pending;  // scratch
};

}  // namespace gpulab
