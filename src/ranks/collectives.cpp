#include "ranks/collectives.hpp"

#include <array>

#include "device/device.hpp"
#include "ranks/bytes.hpp"
#include "runtime/foreign.hpp"

namespace gpulab::ranks {
namespace {

constexpr auto programs_channel = Mpi::Channel::program;

// A long text is cut short, so its hash is compared.
struct ShortText {
  std::size_t hash = 0;
  std::array<char, 120> start = {};

  static ShortText of(std::string_view text) {
    ShortText words{text.empty() ? 0 : std::hash<std::string_view>()(text)};
    text.copy(words.start.data(), words.start.size() - 1);
    return words;
  }
};

struct CallSummary {
  ShortText call;
  ShortText value;
  std::uint64_t number;
};

// Gives each rank's `number`.
std::vector<std::uint64_t> agree_and_share(Messenger& messenger, const CollectiveCall& collective,
                                           std::uint64_t number) {
  std::string own;
  put(own, CallSummary{ShortText::of(collective.call), ShortText::of(collective.value), number});
  const std::string all = messenger.meet(collective.caller, std::move(own));
  std::vector<CallSummary> summaries;
  for (std::string_view rest = all; !rest.empty();) summaries.push_back(take_value<CallSummary>(rest));

  std::vector<std::uint64_t> numbers;
  for (const auto& [part, verb] :
       {std::pair(&CallSummary::call, "calls"), std::pair(&CallSummary::value, "has")}) {
    const auto first = std::ranges::find_if(
        summaries, [part = part](const CallSummary& summary) { return (summary.*part).hash != 0; });
    for (auto summary = first; summary != summaries.end(); ++summary) {
      const ShortText& one = (*first).*part;
      const ShortText& other = (*summary).*part;
      if (other.hash == 0 || other.hash == one.hash) continue;
      fail("ranks:mismatch", "{}: the ranks do not match. Rank {} {} {}, but rank {} {} {}",
           collective.caller, first - summaries.begin() + 1, verb, one.start.data(),
           summary - summaries.begin() + 1, verb, other.start.data());
    }
  }
  for (const CallSummary& summary : summaries) numbers.push_back(summary.number);
  return numbers;
}

void add_through_mpi(const Mpi& mpi, ElementType type, const ByteRange& input, const ByteRange& output) {
  for (std::size_t offset = 0; offset < input.bytes; offset += stage_bytes) {
    const std::size_t bytes = std::min(stage_bytes, input.bytes - offset);
    const std::size_t count = bytes / size_of(type);
    if (input.is_on_device) {
      device().download(stage(0), input.memory + offset, bytes);
      mpi.sum(type, stage(0), stage(0), count, programs_channel);
      device().upload(output.memory + offset, stage(0), bytes);
    } else {
      mpi.sum(type, input.memory + offset, output.memory + offset, count, programs_channel);
    }
  }
}

}  // namespace

void agree(Messenger& messenger, const CollectiveCall& collective) {
  agree_and_share(messenger, collective, 0);
}

std::optional<Value> sum_over_ranks(Messenger& messenger, const CollectiveCall& collective,
                                    const Value& array) {
  const ElementType type = type_of(array);
  const Shape shape = shape_of(array);
  CardLink* const link = has_device_elements({array}) ? messenger.route().link.get() : nullptr;
  const Value total = std::holds_alternative<Array>(array) ? Value(allocate_array(type, shape))
                                                           : host_array_to_fill(type, shape);
  const auto complex_ranks =
      std::ranges::count(agree_and_share(messenger, collective, is_complex(type) ? 1 : 0), 1U);
  if (complex_ranks != 0 && complex_ranks != messenger.mpi().count()) return std::nullopt;
  if (shape.count() == 0) return total;
  messenger.run_or_end_job([&] {
    const ByteRange input = bytes_of(array);
    const ByteRange output = bytes_of(total);
    if (link == nullptr) return add_through_mpi(messenger.mpi(), real_of(type), input, output);
    link->sum(real_of(type), input.memory, output.memory, input.bytes / size_of(real_of(type)));
  });
  return total;
}

Parcel broadcast(Messenger& messenger, const CollectiveCall& collective, int root, const Parcel& parcel) {
  const Mpi& mpi = messenger.mpi();
  Packed packed = messenger.pack_for_route(parcel);
  packed.label.resize(agree_and_share(messenger, collective, packed.label.size())[root]);
  Unpacked unpacked;
  messenger.run_or_end_job([&] {
    const auto move_chunk = [&](void* memory, std::size_t bytes) {
      mpi.broadcast(memory, bytes, root, programs_channel);
    };
    move_chunk(packed.label.data(), packed.label.size());
    if (mpi.rank() != root) unpacked = unpack(packed.label);
    for (const Value& array : mpi.rank() == root ? packed.bulk : unpacked.bulk) {
      if (std::holds_alternative<Array>(array) && messenger.route().link) {
        const ByteRange range = bytes_of(array);
        messenger.route().link->broadcast(range.memory, range.bytes, root);
      } else {
        (mpi.rank() == root ? read_chunks : write_chunks)({array}, move_chunk);
      }
    }
  });
  return std::move(unpacked.parcel);
}

}  // namespace gpulab::ranks
