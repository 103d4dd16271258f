// rand, randn and randi. A call only reserves a run of draws, so values never depend on when they are
// computed.
#include <algorithm>
#include <cmath>
#include <limits>

#include "graph/written_kernel.hpp"
#include "ops/arguments.hpp"
#include "ops/creation.hpp"
#include "ops/elementwise.hpp"
#include "ops/libraries.hpp"
#include "ops/subscript.hpp"

namespace gpulab {

namespace embedded {
extern const std::string_view normal_singles_cuh;
}

namespace {

constexpr ScalarOp drawing(std::string_view name, std::string_view expression) {
  return {.name = name,
          .expression = expression,
          .cost = Cost::transcendental,
          .library = &random_library,
          .has_memo = true};
}

void fill_normal_singles(void* memory, std::int64_t count, const Scalar& first_draw, const Scalar& seed) {
  static constexpr DeviceLibrary library{&embedded::normal_singles_cuh, &random_library};
  constexpr std::int64_t run = 8;  // as in the kernel
  constexpr std::int64_t runs_per_thread = 4;
  run_kernel(library, "fill_normal_singles", threads_over(count / run / runs_per_thread),
             {memory, count, first_draw, seed});
}

constexpr ScalarOp uniform = drawing("rand", "random_uniform<R>(b + a, c, memo)");
constexpr ScalarOp normal = drawing("randn", "random_normal<R>(b + a, c, memo)");
constexpr ScalarOp normal_single = [] {
  ScalarOp op = normal;
  op.fill = fill_normal_singles;
  return op;
}();

std::uint32_t seed = 0;
std::uint64_t draws_made = 0;

Array draw(const ScalarOp& distribution, ElementType type, const Shape& shape) {
  // Normal draws come in pairs, whose halves no other call may use.
  const std::uint64_t pairing = &distribution == &normal ? 2 : 1;
  const auto whole_pairs = [&](std::uint64_t draws) { return (draws + pairing - 1) / pairing * pairing; };
  const std::uint64_t first = whole_pairs(draws_made);
  const Array positions = sequence(shape);
  const Array start = filled(Scalar(ElementType::uint64, &first));
  const Array key = filled(Scalar(ElementType::uint32, &seed));
  const bool is_normal_single = &distribution == &normal && is_single(type);
  Array result =
      apply(is_normal_single ? normal_single : distribution, type, shape, {&positions, &start, &key});
  draws_made = whole_pairs(first + static_cast<std::uint64_t>(shape.count()));
  return result;
}

Function generator(const ScalarOp& distribution) {
  const auto body = [&distribution](Call& call) {
    const auto [type, shape] = read_array_request(call, ElementType::float64);
    if (!is_float(type)) {
      fail("type:unsupported", "{}: the class must be single or double, not {}", call.name, class_name(type));
    }
    const Array real = draw(distribution, real_of(type), shape);
    if (!is_complex(type)) return call.give(real);
    // A complex normal value has a variance of 1 in all.
    const double scale = &distribution == &normal ? 0.7071067811865476 : 1;
    call.give(elementwise("times", elementwise("pair", real, draw(distribution, real_of(type), shape)),
                          number(scale)));
  };
  return {distribution.name, 0, any_number, body, Reach::constructor};
}

void randi(Call& call) {
  static constexpr ScalarOp bits = drawing("randi", "memo.block(b + a, c).at(b + a)");
  static constexpr ScalarOp scaled{"randi", "b + int64((unsigned __int128)(a) * uint64(c) >> 64)"};
  const std::vector<double> limits =
      is_text(call[0]) || shape_of(call[0]).count() > 2 ? std::vector<double>() : numbers_of(call[0]);
  const auto is_usable = [](double limit) { return limit == std::floor(limit) && std::abs(limit) < 0x1p53; };
  if (limits.empty() || !std::ranges::all_of(limits, is_usable)) {
    reject_option(call, call[0], "a whole number below flintmax, or two");
  }
  const double low = limits.size() == 2 ? limits.front() : 1;
  const double high = limits.back();
  if (low > high) fail("call:badArgument", "randi: there is no whole number from {} to {}", low, high);
  const auto [type, shape] = read_array_request({call.name, call.arguments.subspan(1)}, ElementType::float64);
  if (Scalar::of(type, low).real() != low || Scalar::of(type, high).real() != high) {
    fail("call:badArgument", "randi: the class {} cannot hold {} to {}", class_name(type), low, high);
  }
  const Array first = int64_constant(static_cast<std::int64_t>(low));
  const Array choices = int64_constant(static_cast<std::int64_t>(high) - static_cast<std::int64_t>(low) + 1);
  const auto part = [&, type = type, &shape = shape] {
    const Array drawn = draw(bits, ElementType::uint64, shape);
    return apply(scaled, real_of(type), shape, {&drawn, &first, &choices});
  };
  const Array real = part();
  call.give(is_complex(type) ? elementwise("pair", real, part()) : real);
}

// Gives the seed and the count of draws, then sets them if there are arguments.
void generator_state(Call& call) {
  call.give(row_of({static_cast<double>(seed), static_cast<double>(draws_made)}));
  if (call.size() == 0) return;
  const std::int64_t new_seed = whole_number(call, call[0], "the seed");
  const std::int64_t new_draws = call.size() > 1 ? whole_number(call, call[1], "the state") : 0;
  if (new_seed < 0 || new_seed > std::numeric_limits<std::uint32_t>::max() || new_draws < 0) {
    fail("call:badArgument", "gpurng: the seed must be from 0 to 2^32 - 1, got {}", new_seed);
  }
  seed = static_cast<std::uint32_t>(new_seed);
  draws_made = new_draws;
}

const Family family{generator(uniform),
                    generator(normal),
                    {"randi", 1, any_number, randi, Reach::constructor},
                    {"gpurng", 0, 2, generator_state, Reach::internal}};

}  // namespace
}  // namespace gpulab
