// Each line is cut into chunks. One pass finds the state that each chunk would leave if it began at rest,
// a scan turns those into the true states, and a second pass runs every chunk from its true state.
#include "array/signal/recurrence.hpp"

#include <algorithm>
#include <bit>

#include "array/convert.hpp"
#include "array/libraries.hpp"
#include "runtime/routine.hpp"
#include "runtime/written_kernel.hpp"

namespace gpulab {

namespace embedded {
extern const std::string_view wide_numbers_cuh, recurrence_cuh;
}

namespace {

constexpr DeviceLibrary wide_numbers_library{&embedded::wide_numbers_cuh, &numbers_library};
constexpr DeviceLibrary recurrence_library{&embedded::recurrence_cuh, &wide_numbers_library};

// A longer state does not fit in a thread's registers.
constexpr std::int64_t most_order_by_threads = 32;

// Past this, squaring the state's matrix costs more than following each line in one piece.
constexpr std::int64_t most_chunked_order = 256;

constexpr std::int64_t enough_threads = std::int64_t{1} << 17;
constexpr std::int64_t enough_blocks = 2048;

class Recurrence {
 public:
  Recurrence(const Array& input, std::size_t dimension, std::int64_t order)
      : type_(input.type()),
        stride_(input.shape().stride(dimension)),
        length_(input.shape()[dimension]),
        lines_(input.count() / length_),
        order_(std::min(order, length_)) {}

  void operator()(Operands& operands) const {
    const std::int64_t chunk = chunk_length();
    const std::int64_t chunks = (length_ + chunk - 1) / chunk;
    // The states of all chunks but each line's last are followed by the matrix that advances a state.
    const std::int64_t known = lines_ * (chunks - 1);
    const std::int64_t elements = chunks > 1 ? (known + order_) * order_ : 0;
    const std::size_t term_bytes = (is_complex(type_) ? 2 : 1) * sizeof(double);
    Buffer states(elements * 3 * term_bytes);
    Buffer spare(chunks > 2 ? states.bytes() : 0);
    const std::int64_t most_items = std::max(elements / order_, lines_ * chunks);
    const Buffer rings(by_threads() ? 0
                                    : std::min(most_items, enough_blocks) * (order_ + 1) * 2 * term_bytes);
    void* const output = operands.reuse(0, 0);

    const std::string_view type = device_type_name(type_);
    const std::string function = by_threads() ? fmt::format("run_by_threads<{}, {}>", type, capacity())
                                              : fmt::format("run_by_blocks<{}>", type);
    const auto pass = [&](void* destination, std::int64_t items) {
      run_kernel(recurrence_library, function, launch_for(items),
                 {destination, operands.read(0), operands.read(1), states.data(), rings.data(),
                  Extents{order_, lines_, stride_, length_, chunk, items}});
    };
    if (chunks > 1) pass(nullptr, known + order_);
    for (std::int64_t reach = 1; reach < chunks - 1; reach *= 2) {
      run_kernel(recurrence_library, fmt::format("double_reach<{}>", type), threads_over(elements),
                 {spare.data(), states.data(), order_, known, reach * lines_});
      std::swap(states, spare);
    }
    pass(output, lines_ * chunks);
  }

 private:
  bool by_threads() const { return order_ <= most_order_by_threads; }
  std::int64_t capacity() const {
    return static_cast<std::int64_t>(std::bit_ceil(static_cast<std::uint64_t>(order_)));
  }

  // A multiple of 32, and long enough that the states take less memory than the signal.
  std::int64_t chunk_length() const {
    if (order_ > most_chunked_order) return length_;
    const std::int64_t share = length_ * lines_ / (by_threads() ? enough_threads : enough_blocks);
    return std::max({std::int64_t{128}, 32 * order_, share / 32 * 32});
  }

  // Small blocks spread a few thousand chunks over all the multiprocessors.
  LaunchShape launch_for(std::int64_t items) const {
    const std::int64_t blocks =
        by_threads() ? std::min((items + 63) / 64, enough_threads) : std::min(items, enough_blocks);
    const std::int64_t threads = std::clamp<std::int64_t>(capacity(), 64, 512);
    return {{static_cast<unsigned>(blocks), 1, 1}, {static_cast<unsigned>(threads), 1, 1}};
  }

  ElementType type_;
  std::int64_t stride_, length_, lines_, order_;
};

}  // namespace

Array solve_recurrence(const Array& input, const Array& a, std::size_t dimension) {
  if (input.count() == 0) return input;
  return record_routine({input, convert(a, input.type())}, {input.type(), input.shape()},
                        Recurrence(input, dimension, a.count() - 1));
}

}  // namespace gpulab
