#include "kernels/indexing/indices.hpp"

#include <algorithm>
#include <functional>

namespace gpulab::source {
namespace {

using Kind = ThreadIndex::Kind;

constexpr std::size_t most_kept = 64;  // each launch goes through them

// As in (blockIdx.y * gridDim.x + blockIdx.x) * blockDim.x + threadIdx.x.
bool numbers_threads(const Polynomial& sum) {
  const Polynomial rows = sum.factor_of(block_symbol(1));
  return rows != rows.without(grid_size_symbol(0)) && !rows.has_symbol(std::not_fn(is_built_in)) &&
         sum != sum.without(block_symbol(0));
}

// What blockIdx is multiplied by where threadIdx is added to it.
std::optional<Polynomial> tile_of(const Arithmetic& arithmetic, int axis) {
  const auto is_argument = [](Symbol symbol) { return symbol > template_symbol || is_position(symbol); };
  std::optional<Polynomial> found;
  for (const auto* list : {&arithmetic.sums, &arithmetic.addresses}) {
    for (const Polynomial& sum : *list) {
      const double scale = sum.factor_of(thread_symbol(axis)).constant().value_or(0);
      if (scale == 0) continue;
      const Polynomial tile = sum.factor_of(block_symbol(axis)) * Polynomial::of_number(1 / scale);
      if (tile != tile.without(block_size_symbol(axis))) return tile;
      if (!found && tile.constant().value_or(2) > 1 && !tile.has_symbol(is_argument)) found = tile;
    }
  }
  return found;
}

class IndexFinder {
 public:
  explicit IndexFinder(Arithmetic arithmetic) : arithmetic_(std::move(arithmetic)) {}

  ThreadIndices run() {
    found_.is_known = arithmetic_.is_followed;
    found_.cooperates = arithmetic_.cooperates;
    found_.shared_room = arithmetic_.shared_room;
    if (arithmetic_.addresses.empty() && arithmetic_.tests.empty()) return found_;
    const bool is_series = std::ranges::any_of(arithmetic_.sums, numbers_threads) ||
                           std::ranges::any_of(arithmetic_.addresses, numbers_threads);
    const bool has_rows = arithmetic_.reads[thread_symbol(1)] || arithmetic_.reads[thread_symbol(2)];
    found_.numbers_threads = is_series && has_rows;
    if (is_series && !has_rows) keep_one_row_of_blocks();
    for (int axis = 0; axis < 3; ++axis) add_indices(axis);
    for (const Polynomial& test : arithmetic_.tests) add_limit(test);
    for (const Polynomial& address : arithmetic_.addresses) add_access(address);
    return std::move(found_);
  }

 private:
  void keep_one_row_of_blocks() {
    for (const Symbol unused : {block_symbol(1), block_symbol(2)}) {
      arithmetic_.reads[unused] = false;
      for (auto* list : {&arithmetic_.sums, &arithmetic_.addresses, &arithmetic_.tests}) {
        for (Polynomial& each : *list) each = each.without(unused);
      }
    }
  }

  void add_indices(int axis) {
    const bool reads_thread = arithmetic_.reads[thread_symbol(axis)];
    const bool reads_block = arithmetic_.reads[block_symbol(axis)];
    const bool reads_grid = arithmetic_.reads[grid_size_symbol(axis)];
    std::optional<Polynomial>& tile = tiles_[axis] = tile_of(arithmetic_, axis);
    if (found_.numbers_threads && (reads_thread || reads_block))
      tile = Polynomial::of_symbol(block_size_symbol(axis));
    if (tile) {
      found_.indices.push_back({axis, tile->has_symbol(is_built_in) ? Kind::whole : Kind::tiled,
                                static_cast<std::int64_t>(std::min(tile->constant().value_or(0), 0x1p31)),
                                reads_grid});
      return;
    }
    if (reads_thread) found_.indices.push_back({axis, Kind::thread, 0, arithmetic_.steps_by_block[axis]});
    if (reads_block) found_.indices.push_back({axis, Kind::block, 0, reads_grid});
  }

  // Empty unless `value` is linear in the indices.
  std::optional<Access> in_indices(Polynomial value) const {
    Access linear = {};
    for (const ThreadIndex& index : found_.indices) {
      const Symbol symbol = (index.kind == Kind::block ? block_symbol : thread_symbol)(index.axis);
      Polynomial whole = Polynomial::of_symbol(symbol);
      if (const auto& tile = tiles_[index.axis])
        whole = whole + *tile * Polynomial::of_symbol(block_symbol(index.axis));
      value = value - whole * linear.strides.emplace_back(value.factor_of(symbol));
      if (linear.strides.back().has_symbol(is_position)) return std::nullopt;
    }
    if (value.has_symbol(is_position)) return std::nullopt;
    linear.offset = std::move(value);
    return linear;
  }

  void add_limit(const Polynomial& test) {
    const std::optional<Access> linear = in_indices(test);
    const auto is_used = [](const Polynomial& stride) { return stride != Polynomial(); };
    if (!linear || std::ranges::count_if(linear->strides, is_used) != 1) return;
    const auto used = std::ranges::find_if(linear->strides, is_used);
    const double scale = used->constant().value_or(0);
    // With a negative scale the test is of index > limit - 1.
    const Polynomial limit = scale == 0 ? Polynomial::of_symbol(first_unknown_symbol)
                                        : (linear->offset + Polynomial::of_number(scale < 0 ? 1 : 0)) *
                                              Polynomial::of_number(-1 / scale);
    std::vector<Polynomial>& limits = found_.indices[used - linear->strides.begin()].limits;
    const bool is_lower_edge = limit.constant().value_or(3) <= 2;
    if (!is_lower_edge && limits.size() < most_kept && std::ranges::count(limits, limit) == 0)
      limits.push_back(limit);
  }

  void add_access(const Polynomial& address) {
    std::optional<Access> access = in_indices(address);
    if (access && std::ranges::count(access->strides, Polynomial()) == 0 &&
        found_.accesses.size() < most_kept) {
      for (const auto& [product, coefficient] : address.terms()) {
        if (product.size() != 1 || coefficient != 1 || !arithmetic_.pointers.contains(product[0]) ||
            product[0] >= first_unknown_symbol)
          continue;
        access->place = static_cast<std::size_t>(product[0] - first_parameter_symbol) / 4;
        access->offset = access->offset.without(product[0]);
        return found_.accesses.push_back(*std::move(access));
      }
    }
    found_.has_other_accesses = true;
  }

  Arithmetic arithmetic_;
  std::array<std::optional<Polynomial>, 3> tiles_;
  ThreadIndices found_;
};

}  // namespace

ThreadIndices find_indices(Arithmetic arithmetic) { return IndexFinder(std::move(arithmetic)).run(); }

}  // namespace gpulab::source
