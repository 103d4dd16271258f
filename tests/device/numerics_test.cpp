#include <complex>
#include <numbers>

#include "device/numerics/dense.hpp"
#include "device/numerics/fft.hpp"
#include "device/support.hpp"

namespace gpulab {
namespace {

using Complex = std::complex<double>;

template <class T>
constexpr ElementType type_of = std::is_same_v<T, float>     ? ElementType::float32
                                : std::is_same_v<T, double>  ? ElementType::float64
                                : std::is_same_v<T, Complex> ? ElementType::complex128
                                                             : ElementType::complex64;

// Small whole numbers, so that products are exact.
template <class T>
std::vector<T> samples(std::int64_t count) {
  std::vector<T> values;
  for (std::int64_t k = 0; k < count; ++k) {
    if constexpr (is_complex(type_of<T>)) {
      values.emplace_back(k * k % 7 - 3, k % 5 - 1);
    } else {
      values.push_back(k * k % 7 - 3);
    }
  }
  return values;
}

template <class T>
class GemmTest : public testing::Test {};
using FloatTypes = testing::Types<float, double, std::complex<float>, Complex>;
TYPED_TEST_SUITE(GemmTest, FloatTypes);

TYPED_TEST(GemmTest, MatchesTheDefinitionForEveryTranspose) {
  constexpr int rows = 3, columns = 4, inner = 5, leading = 6;
  const auto values = samples<TypeParam>(leading * leading);
  const Buffer stored = uploaded(values);
  const auto element = [&](Transpose transpose, int row, int column) {
    if (transpose == Transpose::none) return Complex(values[row + column * leading]);
    const Complex value = values[column + row * leading];
    return transpose == Transpose::plain ? value : std::conj(value);
  };
  for (const Transpose left : {Transpose::none, Transpose::plain, Transpose::conjugate}) {
    for (const Transpose right : {Transpose::none, Transpose::plain, Transpose::conjugate}) {
      const Buffer result = uploaded(std::vector<TypeParam>(rows * columns, NAN));
      const auto before = counters().launches;
      numerics::gemm({type_of<TypeParam>,
                      rows,
                      columns,
                      inner,
                      {stored.data(), leading, left},
                      {stored.data(), leading, right},
                      result.data()});
      EXPECT_EQ(counters().launches, before + 1);
      std::vector<Complex> expected(rows * columns);
      for (int at = 0; at < rows * columns; ++at) {
        for (int k = 0; k < inner; ++k)
          expected[at] += element(left, at % rows, k) * element(right, k, at / rows);
      }
      const auto got = downloaded<TypeParam>(result);
      EXPECT_EQ(std::vector<Complex>(got.begin(), got.end()), expected);
    }
  }
}

TEST(Gemm, KeepsEveryBitOfASingle) {
  constexpr int n = 512;
  std::vector<float> identity(n * n);
  for (int k = 0; k < n; ++k) identity[k * (n + 1)] = 1;
  const std::vector<float> values(n * n, 1 + 0x1p-23F);
  const Buffer left = uploaded(values), right = uploaded(identity), result(left.bytes());
  numerics::gemm({ElementType::float32, n, n, n, {left.data(), n}, {right.data(), n}, result.data()});
  EXPECT_TRUE(downloaded<float>(result) == values);
}

template <class T>
std::vector<Complex> by_definition(const std::vector<T>& input, const FftLayout& layout, double sign) {
  const std::int64_t length = layout.lengths[0] * layout.lengths[1] * layout.lengths[2];
  std::vector<Complex> output(input.size());
  for (std::int64_t at = 0; at < length * layout.batch; ++at) {
    const std::int64_t start = at / length * layout.distance, frequency = at % length;
    for (std::int64_t k = 0; k < length; ++k) {
      double turns = 0;
      std::int64_t step = 1;
      for (const std::int64_t n : layout.lengths) {
        turns += static_cast<double>((k / step % n) * (frequency / step % n) % n) / static_cast<double>(n);
        step *= n;
      }
      output[start + frequency * layout.stride] +=
          Complex(input[start + k * layout.stride]) * std::polar(1.0, sign * 2 * std::numbers::pi * turns);
    }
  }
  return output;
}

template <class T>
void expect_transform(FftLayout layout, FftDirection direction, bool in_place) {
  layout.type = type_of<T>;
  const auto values = samples<T>(layout.lengths[0] * layout.lengths[1] * layout.lengths[2] * layout.batch);
  const Buffer input = uploaded(values), other(input.bytes());
  const Buffer& output = in_place ? input : other;
  numerics::fft(layout, direction, input.data(), output.data());
  const auto expected = by_definition(values, layout, direction == FftDirection::forward ? -1 : 1);
  const auto got = downloaded<T>(output);
  for (std::size_t k = 0; k < got.size(); ++k) {
    ASSERT_LT(std::abs(Complex(got[k]) - expected[k]), is_single(layout.type) ? 1e-3 : 1e-10)
        << "element " << k << " of length " << layout.lengths[0] << ", rank " << layout.rank;
  }
  if (!in_place) {
    EXPECT_EQ(downloaded<T>(input), values);
  }
}

TEST(Fft, MatchesTheDefinitionForEveryLayout) {
  const FftLayout layouts[] = {
      {.lengths = {8, 1, 1}},
      {.lengths = {131, 1, 1}, .batch = 2, .distance = 131},
      {.lengths = {6, 1, 1}, .stride = 5, .batch = 5, .distance = 1},
      {.rank = 2, .lengths = {4, 3, 1}, .batch = 2, .distance = 12},
      {.rank = 2, .lengths = {4, 3, 1}, .stride = 2, .batch = 2, .distance = 1},
      {.rank = 3, .lengths = {2, 5, 3}},
  };
  for (const FftLayout& layout : layouts) {
    for (const bool in_place : {false, true}) {
      expect_transform<Complex>(layout, FftDirection::forward, in_place);
      expect_transform<std::complex<float>>(layout, FftDirection::inverse, in_place);
    }
  }
}

TEST(Fft, OutlivesItsPlansAndLeavesNoMemoryHeld) {
  const auto before = counters().bytes_in_use;
  for (int batch = 1; batch <= 40; ++batch) {
    expect_transform<Complex>({.lengths = {4, 1, 1}, .batch = batch, .distance = 4}, FftDirection::forward,
                              true);
    if (batch == 3) device().drop_caches();
  }
  expect_transform<Complex>({.lengths = {4, 1, 1}, .distance = 4}, FftDirection::inverse, false);
  EXPECT_EQ(counters().bytes_in_use, before);
}

}  // namespace
}  // namespace gpulab
