#include "runtime/readback.hpp"

#include "runtime/launch.hpp"
#include "runtime/submission.hpp"
#include "trace/counters.hpp"
#include "trace/watch.hpp"

namespace gpulab {
namespace {

constexpr std::size_t landing = SignalWords::count - landing_words;

bool has_landed(const Node& node) { return node.kind == NodeKind::stored && node.buffer.bytes() == 0; }

// The copy follows the kernel, so the value is kept even if Ctrl-C has ended the wait for it.
void move_off_landing(Node& node) {
  try {
    Buffer own(node.bytes());
    device().copy(own.data(), node.buffer.data(), node.bytes());
    node.buffer = std::move(own);
  } catch (...) {
    node.lose();
  }
}

}  // namespace

Buffer landing_place() { return Buffer::borrowed(device().signal_words().on_device + landing); }

void evaluate_for_host(const Array& scalar) {
  Node& node = scalar.node();
  if (!node.is_pending() || node.kind == NodeKind::constant) return;
  // A user's launch may read this very node, and keep its address.
  run_waiting_launches();
  const Request request{&node};
  try {
    submit_under_pressure({&request, 1}, {.awaited = &node});
  } catch (...) {
    if (has_landed(node)) move_off_landing(node);
    throw;
  }
  if (!has_landed(node)) return;

  // The next scalar lands in the same place, so the node must let go of it whatever happens.
  try {
    device().synchronize();
    node.taint.raise();
  } catch (...) {
    move_off_landing(node);
    throw;
  }
  const trace::Span span(trace::Work::download, {}, node.bytes());
  counters().downloaded_bytes += static_cast<std::int64_t>(node.bytes());
  node.unstore(NodeKind::constant);
  node.taint = Taint();
  node.value = Scalar(node.type, const_cast<const std::uint32_t*>(device().signal_words().on_host + landing));
}

}  // namespace gpulab
