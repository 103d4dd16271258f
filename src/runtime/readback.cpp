#include "runtime/readback.hpp"

#include "runtime/evaluation.hpp"
#include "runtime/launch.hpp"
#include "runtime/submission.hpp"
#include "trace/counters.hpp"
#include "trace/watch.hpp"

namespace gpulab {
namespace {

constexpr std::size_t readback_start = SignalWords::count - readback_words;

bool is_in_readback(const Node& node) { return node.kind == NodeKind::stored && node.buffer.bytes() == 0; }

// The copy follows the kernel, so the value is kept even if Ctrl-C has ended the wait for it.
void move_out_of_readback(Node& node, Buffer own) {
  try {
    device().copy(own.data(), node.buffer.data(), node.bytes());
    node.buffer = std::move(own);
  } catch (...) {
    node.lose();
  }
}

}  // namespace

Buffer readback_buffer() { return Buffer::borrowed(device().signal_words().on_device + readback_start); }

void evaluate_for_host(const Array& scalar) {
  Node& node = scalar.node();
  if (!node.is_pending() || node.kind == NodeKind::constant) return;
  // A user's launch may read this very node, and keep its address.
  run_waiting_launches();
  // Taken first, since the kernel uses up the recipe, and memory may be full when the read fails.
  Buffer own = allocate_under_pressure(node.bytes());
  const Request request{&node};
  try {
    submit_under_pressure({&request, 1}, {.awaited = &node});
  } catch (...) {
    if (is_in_readback(node)) move_out_of_readback(node, std::move(own));
    throw;
  }
  if (!is_in_readback(node)) return;

  // The next scalar is written there too, so the node must let go of it whatever happens.
  try {
    device().synchronize();
    node.taint.raise();
  } catch (...) {
    move_out_of_readback(node, std::move(own));
    throw;
  }
  const trace::Span span(trace::Work::download, {}, node.bytes());
  counters().downloaded_bytes += static_cast<std::int64_t>(node.bytes());
  node.unstore(NodeKind::constant);
  node.taint = Taint();
  node.value =
      Scalar(node.type, const_cast<const std::uint32_t*>(device().signal_words().on_host + readback_start));
}

}  // namespace gpulab
