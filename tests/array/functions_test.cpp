// The typed functions, called with no table and no host.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "array/convert.hpp"
#include "array/creation.hpp"
#include "array/elementwise.hpp"
#include "array/ordering/order_statistics.hpp"
#include "array/realness.hpp"
#include "array/rearrange.hpp"
#include "array/reduce.hpp"

namespace gpulab {
namespace {

using testing::ElementsAre;

TEST(TypedFunctions, ReduceAlongADimension) {
  const Array a = progression(1, 1, {2, 3});
  EXPECT_THAT(read_numbers(sum(a, 0)), ElementsAre(3, 7, 11));
  EXPECT_THAT(read_numbers(sum(a > 2, 1)), ElementsAre(2, 2));
  EXPECT_THAT(read_numbers(max(a, 1)), ElementsAre(5, 6));
  EXPECT_THAT(read_numbers(all(a < 4, 0)), ElementsAre(1, 0, 0));
  EXPECT_THAT(read_numbers(median(a, 1)), ElementsAre(3, 4));
  EXPECT_EQ(to_string(max(progression(1, 1, {0, 3}), 0).shape()), "0x3");
}

TEST(TypedFunctions, JoinInATypeThatHoldsEveryPart) {
  const Array joined = concatenate(0, {progression(1, 1, {1, 2}), filled_with(7, ElementType::int8, {2, 2})});
  EXPECT_EQ(joined.type(), ElementType::int8);
  EXPECT_THAT(read_numbers(joined), ElementsAre(1, 7, 7, 2, 7, 7));
}

TEST(TypedFunctions, ANumberTakesThePrecisionOfTheArray) {
  const Array singles = convert(progression(1, 1, {2, 1}), ElementType::float32);
  EXPECT_EQ((0.5 * singles).type(), ElementType::float32);
  EXPECT_THAT(read_numbers(op::larger(singles, 1.5)), ElementsAre(1.5, 2));
}

TEST(TypedFunctions, AFunctionRecognisesOnlyItsOwnPendingResult) {
  const Array z = op::pair(progression(1, 1, {2, 1}), 3);
  const std::optional<Array> operand = op::conj.under(op::conj(z));
  EXPECT_TRUE(operand && &operand->node() == &z.node());
  EXPECT_FALSE(op::conj.under(-z));
  static constexpr ScalarOp namesake{"conj", "a"};
  EXPECT_FALSE(op::conj.under(apply(namesake, z.type(), z.shape(), {&z})));
}

TEST(TypedFunctions, RealValuesHeldAsComplexAreOrderedBySign) {
  const auto largest_with = [](double imaginary) {
    return read_number(in_either_order(op::pair(progression(-5, 3, {3, 1}), imaginary), max_of_all));
  };
  EXPECT_EQ(largest_with(0), 1);
  EXPECT_EQ(largest_with(1), -5);
}

}  // namespace
}  // namespace gpulab
