// randperm. It takes one draw of the generator, as the key of a permutation that fuses.
#include "array/creation.hpp"
#include "array/elementwise.hpp"
#include "array/ordering/libraries.hpp"
#include "array/random.hpp"
#include "builtins/arguments.hpp"
#include "builtins/creation.hpp"

namespace gpulab {
namespace {

void randperm(Call& call) {
  static constexpr ScalarOp element{"randperm", "permuted(a, b, __double_as_longlong(c)) + 1",
                                    Cost::transcendental, &random_permutation_library};
  constexpr std::int64_t largest_exact = std::int64_t{1} << 53;
  const std::int64_t range = whole_number(call, call[0], "N");
  const bool has_count = call.size() > 1 && !is_text(call[1]);
  const std::int64_t count = has_count ? whole_number(call, call[1], "the count") : range;
  if (count < 0 || count > range || range > largest_exact) {
    fail("call:badArgument", "randperm: needs 0 <= count <= N <= 2^53, got a count of {} and N = {}", count,
         range);
  }
  SmallVector<Value> request = {number(1), whole(count)};
  request.insert(request.end(), call.arguments.begin() + (has_count ? 2 : 1), call.arguments.end());
  const auto [type, shape] =
      read_array_request(call.with({request.data(), request.size()}), ElementType::float64);
  if (type != ElementType::float64 || shape != Shape{1, count}) {
    fail("call:badArgument", "randperm: gives a row of doubles, not a {} {} array", to_string(shape),
         describe(type));
  }
  const Array key = random_uniform(ElementType::float64, {1, 1});
  const Array positions = sequence(shape);
  const Array limit = int64_constant(range);
  call.give(apply(element, type, shape, {&positions, &limit, &key}));
}

const Family randperm_family{{"randperm", 1, 4, randperm, Reach::constructor}};

}  // namespace
}  // namespace gpulab
