#include "kernels/launching/launch_size.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "core/error.hpp"
#include "kernels/launching/index_ranges.hpp"

namespace gpulab {

// A chosen size, with all that the choice rested on. A loop repeats those, and choosing is costly.
struct Sizing {
  LaunchSettings settings;
  std::vector<std::variant<std::monostate, ValueBytes, Shape>> arguments = {};
  Triple block = {}, grid = {};
};

namespace {

const Shape* shape_in(const LaunchArgument& argument) {
  if (const auto* read = std::get_if<ReadArray>(&argument)) return &read->array.shape();
  const auto* written = std::get_if<WrittenArray>(&argument);
  return written == nullptr ? nullptr : &written->array.shape();
}

bool fits(const Triple& size, const std::array<int, 3>& most) {
  return size[0] <= most[0] && size[1] <= most[1] && size[2] <= most[2];
}

bool can_have(const Triple& block, int max_threads) {
  return fits(block, device().properties().max_block) && block[0] * block[1] * block[2] <= max_threads;
}

using source::ThreadIndex;
using Kind = ThreadIndex::Kind;

[[noreturn]] void refuse(const KernelInstance& instance, std::string_view why, std::string_view settings) {
  fail("kernels:launchSize", "{}: cannot choose the size of the launch, since {}. Set {}", instance.name, why,
       settings);
}

// Chooses whichever of the block and the grid the user has not set.
class Sizer {
 public:
  Sizer(const LaunchSettings& settings, const KernelInstance& instance,
        std::span<const LaunchArgument> arguments)
      : settings_(settings), instance_(instance), ranges_(instance, arguments) {
    if (!found_.is_known && !settings.threads)
      refuse(instance, "its use of threadIdx and blockIdx cannot be followed", all_settings);
    for (int axis = 0; axis < 3; ++axis) {
      const bool is_free = found_.indices.empty() || !found_.is_known;
      threads_[axis] = settings.threads ? (*settings.threads)[axis]
                       : is_free        ? ranges_.largest_extent(axis, 1)
                                        : 1;
    }
    for (std::size_t which = 0; which < found_.indices.size() && found_.is_known; ++which) add_index(which);
    choose_usual_block();
  }

  std::int64_t block(int axis) const {
    const std::int64_t threads = threads_[axis];
    if (settings_.block) return (*settings_.block)[axis];
    const ThreadIndex* index = thread_indices_[axis];
    if (index == nullptr && blocks_[axis]) return 1;
    if (index != nullptr && index->kind == Kind::tiled) return block_for_tile(*index);
    // A tile of several dimensions must be filled, too.
    const std::optional<double>& room = found_.shared_room[axis];
    const bool has_tile = room && (found_.shared_room[1] || found_.shared_room[2]);
    if (room && !is_one_block(axis) && !settings_.threads &&
        (has_tile || *room < static_cast<double>(usual_[axis])))
      refuse(instance_, "its __shared__ arrays are for blocks of a fixed size", "ThreadBlockSize");
    const bool can_stop = index != nullptr && IndexRanges::can_stop(*index, threads);
    if (is_one_block(axis) && !index->is_looped && (!can_stop || threads > usual_[axis]))
      return std::max<std::int64_t>(threads, 1);
    if (can_stop || is_one_block(axis) || threads % usual_[axis] == 0) return usual_[axis];
    if (found_.cooperates && threads > usual_[axis] && !settings_.threads) {
      refuse(instance_,
             fmt::format("the threads of a block work together, and {} is no multiple of {}", threads,
                         usual_[axis]),
             "ThreadBlockSize");
    }
    std::int64_t size = usual_[axis];
    while (threads % size != 0) --size;
    return size;
  }

  std::int64_t grid(int axis, std::int64_t block) const {
    if (settings_.grid) return (*settings_.grid)[axis];
    const ThreadIndex* index = thread_indices_[axis];
    const std::int64_t threads = threads_[axis];
    if (is_one_block(axis) && !index->is_looped && threads > block && !settings_.threads) {
      refuse(instance_, fmt::format("it needs {} threads along {} in one block", threads, "xyz"[axis]),
             "ThreadBlockSize, or ThreadCount");
    }
    const bool is_counted = settings_.threads && settings_.block;
    if (!is_counted && blocks_[axis]) return *blocks_[axis];
    if (!is_counted && is_one_block(axis)) return threads > 0 ? 1 : 0;
    const std::int64_t each = !is_counted && index != nullptr && index->tile > 0 ? index->tile : block;
    return (threads + each - 1) / each;
  }

  const IndexRanges& ranges() const { return ranges_; }

 private:
  static constexpr std::string_view all_settings = "ThreadCount, or GridSize and ThreadBlockSize";

  bool is_one_block(int axis) const {
    return thread_indices_[axis] != nullptr && thread_indices_[axis]->kind == Kind::thread;
  }

  void add_index(std::size_t which) {
    const ThreadIndex& index = found_.indices[which];
    const int axis = index.axis;
    if (settings_.threads) {
      // The count says nothing of how threadIdx and blockIdx share an axis.
      const bool is_shared = std::ranges::count(found_.indices, axis, &ThreadIndex::axis) > 1;
      if (!is_shared && index.kind == Kind::block) blocks_[axis] = threads_[axis];
      if (!is_shared && index.kind != Kind::block) thread_indices_[axis] = &index;
      return;
    }
    std::optional<std::int64_t> extent = ranges_.extent(which);
    const bool is_set = index.kind == Kind::thread
                            ? settings_.block || index.is_looped
                            : settings_.grid && (index.kind == Kind::block || !index.limits.empty());
    if (!extent && !is_set) {
      refuse(instance_,
             fmt::format("its arguments do not tell how far its index along {} must go", "xyz"[axis]),
             all_settings);
    }
    if (index.kind == Kind::block) {
      blocks_[axis] = extent.value_or(1);
    } else {
      thread_indices_[axis] = &index;
      threads_[axis] = extent.value_or(1);
    }
  }

  void choose_usual_block() {
    constexpr std::array<Triple, 3> usual = {{{256, 1, 1}, {32, 8, 1}, {32, 4, 2}}};
    const auto is_wide = [&](int axis) {
      return threads_[axis] > 1 && (thread_indices_[axis] != nullptr || !blocks_[axis]);
    };
    usual_ = usual[is_wide(2) ? 2 : is_wide(1) ? 1 : 0];
    for (int axis = 3; axis-- > 0;) {
      while (usual_[axis] > 1 && usual_[0] * usual_[1] * usual_[2] > instance_.max_threads) usual_[axis] /= 2;
    }
  }

  // A tile is the block's size only if each thread has one element of it, and none has a border to load.
  std::int64_t block_for_tile(const ThreadIndex& index) const {
    const auto is_centred = [](const source::Access& access) {
      return access.offset == source::Polynomial();
    };
    const bool is_plain =
        !found_.cooperates && !found_.has_other_accesses && std::ranges::all_of(found_.accesses, is_centred);
    if (index.tile > 0 && (is_plain || index.tile == usual_[index.axis])) return index.tile;
    refuse(instance_, "it is written for blocks of a fixed size", "ThreadBlockSize");
  }

  const LaunchSettings& settings_;
  const KernelInstance& instance_;
  const source::ThreadIndices& found_ = instance_.indices;
  const IndexRanges ranges_;
  Triple threads_ = {};
  Triple usual_ = {};
  std::array<const ThreadIndex*, 3> thread_indices_ = {};  // the index of each axis that holds threadIdx
  std::array<std::optional<std::int64_t>, 3> blocks_;      // where blockIdx is an index by itself
};

Sizing choose_size(const LaunchSettings& settings, const KernelInstance& instance,
                   std::span<const LaunchArgument> arguments) {
  const Sizer sizer(settings, instance, arguments);
  Sizing sizing{settings};
  for (int axis = 0; axis < 3; ++axis) {
    sizing.block[axis] = sizer.block(axis);
    sizing.grid[axis] = sizer.grid(axis, sizing.block[axis]);
  }
  if (!settings.block && !can_have(sizing.block, instance.max_threads)) {
    refuse(instance,
           fmt::format("it needs a block of {} threads, which is too large", fmt::join(sizing.block, "x")),
           "GridSize and ThreadBlockSize, or make its index of both blockIdx and threadIdx");
  }
  sizing.arguments.resize(arguments.size());
  for (std::size_t place = 0; place < arguments.size(); ++place) {
    if (const Shape* shape = shape_in(arguments[place])) {
      sizing.arguments[place] = *shape;
    } else if (sizer.ranges().has_read(place)) {
      sizing.arguments[place] = std::get<ValueBytes>(arguments[place]);
    }
  }
  return sizing;
}

bool holds_for(const Sizing& sizing, const LaunchSettings& settings,
               std::span<const LaunchArgument> arguments) {
  const auto is_as_before = [](const auto& before, const LaunchArgument& argument) {
    const auto* old_shape = std::get_if<Shape>(&before);
    if (const Shape* shape = shape_in(argument)) return old_shape != nullptr && *old_shape == *shape;
    const auto* bytes = std::get_if<ValueBytes>(&before);
    return bytes == nullptr ? old_shape == nullptr : *bytes == std::get<ValueBytes>(argument);
  };
  return sizing.settings == settings && std::ranges::equal(sizing.arguments, arguments, is_as_before);
}

}  // namespace

void check_block(const Triple& block, std::string_view kernel, int max_threads) {
  if (can_have(block, max_threads)) return;
  const std::array<int, 3>& most = device().properties().max_block;
  fail("kernels:blockTooLarge",
       "{}: a block of {} threads is too large. It may have {} in all (MaxThreadsPerBlock), and {} at most",
       kernel, fmt::join(block, "x"), max_threads, fmt::join(most, "x"));
}

void check_grid(const Triple& grid, std::string_view kernel) {
  const std::array<int, 3>& most = device().properties().max_grid;
  if (fits(grid, most)) return;
  fail("kernels:gridTooLarge", "{}: a grid of {} blocks is too large. It may be {} at most", kernel,
       fmt::join(grid, "x"), fmt::join(most, "x"));
}

void check_shared_bytes(std::int64_t bytes, const KernelInstance& instance) {
  const std::size_t most = instance.code->facts().max_shared_bytes;
  if (static_cast<std::size_t>(bytes) <= most) return;
  fail("kernels:sharedMemory", "{}: a block may have {} bytes of dynamic shared memory, not {}",
       instance.name, most, bytes);
}

std::optional<LaunchShape> launch_shape(const LaunchSettings& settings, KernelInstance& instance,
                                        std::span<const LaunchArgument> arguments) {
  Triple block = settings.block.value_or(Triple());
  Triple grid = settings.grid.value_or(Triple());
  if (!settings.block || !settings.grid) {
    std::shared_ptr<const Sizing>& sizing = instance.last_sizing;
    if (!sizing || !holds_for(*sizing, settings, arguments))
      sizing = std::make_shared<Sizing>(choose_size(settings, instance, arguments));
    block = sizing->block;
    grid = sizing->grid;
  }
  check_block(block, instance.name, instance.max_threads);
  check_shared_bytes(settings.shared_bytes, instance);
  if (std::ranges::count(grid, 0) > 0) return std::nullopt;
  check_grid(grid, instance.name);
  LaunchShape shape{.shared_bytes = static_cast<unsigned>(settings.shared_bytes)};
  std::ranges::copy(grid, shape.grid.begin());
  std::ranges::copy(block, shape.block.begin());
  return shape;
}

}  // namespace gpulab
