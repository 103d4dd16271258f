#include "ranks/collectives.hpp"

#include <array>

#include "builtins/blank_array.hpp"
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

struct Claim {
  ShortText call;
  ShortText value;
  std::uint64_t number;
};

// Gives each rank's `number`.
std::vector<std::uint64_t> agree_and_share(Post& post, const Intent& intent, std::uint64_t number) {
  std::string own;
  put(own, Claim{ShortText::of(intent.call), ShortText::of(intent.value), number});
  const std::string all = post.meet(intent.caller, std::move(own));
  std::vector<Claim> claims;
  for (std::string_view rest = all; !rest.empty();) claims.push_back(take_value<Claim>(rest));

  std::vector<std::uint64_t> numbers;
  for (const auto& [part, verb] : {std::pair(&Claim::call, "calls"), std::pair(&Claim::value, "has")}) {
    const auto first =
        std::ranges::find_if(claims, [part = part](const Claim& claim) { return (claim.*part).hash != 0; });
    for (auto claim = first; claim != claims.end(); ++claim) {
      const ShortText &one = (*first).*part, &other = (*claim).*part;
      if (other.hash == 0 || other.hash == one.hash) continue;
      fail("ranks:mismatch", "{}: the ranks do not match. Rank {} {} {}, but rank {} {} {}", intent.caller,
           first - claims.begin() + 1, verb, one.start.data(), claim - claims.begin() + 1, verb,
           other.start.data());
    }
  }
  for (const Claim& claim : claims) numbers.push_back(claim.number);
  return numbers;
}

void add_through_mpi(const Mpi& mpi, ElementType type, const Stretch& input, const Stretch& output) {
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

void agree(Post& post, const Intent& intent) { agree_and_share(post, intent, 0); }

std::optional<Value> sum_over_ranks(Post& post, const Intent& intent, const Value& array) {
  const ElementType type = type_of(array);
  const Shape shape = shape_of(array);
  CardLink* const link = has_device_elements({array}) ? post.route().link.get() : nullptr;
  const Value total = std::holds_alternative<Array>(array) ? Value(allocate_array(type, shape))
                                                           : blank_host_array(type, shape);
  const auto complex_ranks = std::ranges::count(agree_and_share(post, intent, is_complex(type) ? 1 : 0), 1U);
  if (complex_ranks != 0 && complex_ranks != post.mpi().count()) return std::nullopt;
  if (shape.count() == 0) return total;
  post.commit_to([&] {
    const Stretch input = stretch_of(array);
    const Stretch output = stretch_of(total);
    if (link == nullptr) return add_through_mpi(post.mpi(), real_of(type), input, output);
    link->sum(real_of(type), input.memory, output.memory, input.bytes / size_of(real_of(type)));
  });
  return total;
}

Parcel broadcast(Post& post, const Intent& intent, int root, const Parcel& parcel) {
  const Mpi& mpi = post.mpi();
  Packed packed = post.pack_for_route(parcel);
  packed.label.resize(agree_and_share(post, intent, packed.label.size())[root]);
  Unpacked unpacked;
  post.commit_to([&] {
    const auto move_chunk = [&](void* memory, std::size_t bytes) {
      mpi.broadcast(memory, bytes, root, programs_channel);
    };
    move_chunk(packed.label.data(), packed.label.size());
    if (mpi.rank() != root) unpacked = unpack(packed.label);
    for (const Value& array : mpi.rank() == root ? packed.bulk : unpacked.bulk) {
      if (std::holds_alternative<Array>(array) && post.route().link) {
        const Stretch stretch = stretch_of(array);
        post.route().link->broadcast(stretch.memory, stretch.bytes, root);
      } else {
        (mpi.rank() == root ? read_chunks : write_chunks)({array}, move_chunk);
      }
    }
  });
  return std::move(unpacked.parcel);
}

}  // namespace gpulab::ranks
