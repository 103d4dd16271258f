#include "ranks/flow.hpp"

#include <chrono>
#include <cstring>
#include <deque>
#include <future>
#include <list>
#include <optional>

#include "device/device.hpp"
#include "ranks/spare_threads.hpp"

namespace gpulab::ranks {
namespace {

// Each chunk is a message. Those of device arrays wait in pinned memory.
class MessageFlow : public Flow {
 public:
  MessageFlow(const Mpi& mpi, Direction direction, int peer, const Parcel& bulk)
      : mpi_(&mpi),
        is_out_(direction == Direction::out),
        peer_(peer),
        chunks_(chunks_of(bulk, stage_bytes)) {}

  bool advance() override { return start_chunk() || finish_chunk(); }
  bool has_finished() const override { return finished_ == chunks_.size(); }

 private:
  static constexpr std::size_t chunks_at_once = stage_count / 2;

  std::byte* host_memory(std::size_t chunk) const {
    if (!chunks_[chunk].is_on_device) return chunks_[chunk].memory;
    return stage(chunk % chunks_at_once + (is_out_ ? 0 : chunks_at_once));
  }

  bool start_chunk() {
    const std::size_t next = finished_ + running_.size();
    if (next == chunks_.size() || running_.size() == chunks_at_once) return false;
    const auto& [memory, bytes, is_on_device] = chunks_[next];
    if (is_out_ && is_on_device) device().download(host_memory(next), memory, bytes);
    running_.push_back(is_out_ ? mpi_->start_send(host_memory(next), bytes, peer_, Mpi::Tag::chunk)
                               : mpi_->start_receive(host_memory(next), bytes, peer_, Mpi::Tag::chunk));
    return true;
  }

  bool finish_chunk() {
    if (running_.empty() || !mpi_->has_finished(running_.front())) return false;
    const auto& [memory, bytes, is_on_device] = chunks_[finished_];
    if (!is_out_ && is_on_device) device().upload(memory, host_memory(finished_), bytes);
    running_.pop_front();
    ++finished_;
    return true;
  }

  const Mpi* mpi_;
  bool is_out_;
  int peer_;
  std::vector<ByteRange> chunks_;
  std::size_t finished_ = 0;
  std::deque<Mpi::Handle> running_;
};

// The sender fills the slots of the receiver's ring in turn, and the receiver empties them. An empty message
// hands a slot over. The devices copy to and from the slots directly, and spare threads copy host arrays.
class WindowFlow : public Flow {
 public:
  WindowFlow(const Mpi& mpi, SharedWindow& window, Direction direction, int peer, const Parcel& bulk)
      : mpi_(&mpi),
        window_(&window),
        is_out_(direction == Direction::out),
        peer_(peer),
        chunks_(chunks_of(bulk, SharedWindow::slot_bytes)),
        with_slot_(is_out_ ? std::min(SharedWindow::slot_count, chunks_.size()) : 0) {}

  bool advance() override {
    std::erase_if(handovers_, [&](Mpi::Handle& request) { return mpi_->has_finished(request); });
    return finish_copy() || start_copy() || take_slot();
  }

  bool has_finished() const override { return finished_ == chunks_.size() && handovers_.empty(); }

 private:
  bool take_slot() {
    if (with_slot_ == chunks_.size()) return false;
    if (!awaited_)
      awaited_ = mpi_->start_receive(nullptr, 0, peer_, is_out_ ? Mpi::Tag::emptied : Mpi::Tag::filled);
    if (!mpi_->has_finished(*awaited_)) return false;
    awaited_.reset();
    mpi_->synchronize_shared_memory();
    ++with_slot_;
    return true;
  }

  bool start_copy() {
    const std::size_t next = finished_ + copies_.size();
    if (next == with_slot_) return false;
    const ByteRange chunk = chunks_[next];
    std::byte* const slot = window_->slot(is_out_ ? peer_ : mpi_->rank(), next, chunk.is_on_device);
    const auto copy = [chunk, slot, move = is_out_ ? copy_to_slot : copy_from_slot] { move(chunk, slot); };
    const bool takes_thread =
        !chunk.is_on_device && chunk.bytes == SharedWindow::slot_bytes && spare_thread_count() > 0;
    copies_.push_back(takes_thread ? run_on_spare_thread(copy) : std::async(std::launch::deferred, copy));
    return true;
  }

  bool finish_copy() {
    if (copies_.empty() || copies_.front().wait_for(std::chrono::seconds(0)) == std::future_status::timeout)
      return false;
    copies_.front().get();
    copies_.pop_front();
    mpi_->synchronize_shared_memory();
    const bool is_slot_wanted = is_out_ || finished_ + SharedWindow::slot_count < chunks_.size();
    if (is_slot_wanted)
      handovers_.push_back(
          mpi_->start_send(nullptr, 0, peer_, is_out_ ? Mpi::Tag::filled : Mpi::Tag::emptied));
    ++finished_;
    return true;
  }

  static void copy_to_slot(const ByteRange& chunk, std::byte* slot) {
    if (chunk.is_on_device) return device().download(slot, chunk.memory, chunk.bytes);
    std::memcpy(slot, chunk.memory, chunk.bytes);
  }

  static void copy_from_slot(const ByteRange& chunk, std::byte* slot) {
    if (chunk.is_on_device) return device().upload(chunk.memory, slot, chunk.bytes);
    std::memcpy(chunk.memory, slot, chunk.bytes);
  }

  const Mpi* mpi_;
  SharedWindow* window_;
  bool is_out_;
  int peer_;
  std::vector<ByteRange> chunks_;
  std::size_t with_slot_;  // how many of the first chunks this rank has had a slot for
  std::size_t finished_ = 0;
  std::deque<std::future<void>> copies_;
  std::optional<Mpi::Handle> awaited_;
  std::list<Mpi::Handle> handovers_;
};

}  // namespace

std::unique_ptr<Flow> start_flow(const Mpi& mpi, SharedWindow& window, Flow::Direction direction, int peer,
                                 const Parcel& bulk) {
  if (window.reaches(peer)) return std::make_unique<WindowFlow>(mpi, window, direction, peer, bulk);
  return std::make_unique<MessageFlow>(mpi, direction, peer, bulk);
}

}  // namespace gpulab::ranks
