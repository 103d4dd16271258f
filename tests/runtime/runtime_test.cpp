#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cstring>
#include <numeric>

#include "array/elementwise.hpp"
#include "array/libraries.hpp"
#include "builtins/value.hpp"
#include "codegen/program.hpp"
#include "runtime/evaluation.hpp"
#include "runtime/foreign.hpp"
#include "runtime/launch.hpp"
#include "trace/counters.hpp"

namespace gpulab {
namespace {

using testing::ElementsAre;

Array counting(std::int64_t count) {
  std::vector<double> values(count);
  std::iota(values.begin(), values.end(), 1);
  return upload(ElementType::float64, {count, 1}, values.data());
}

void write_first(void* memory, double value) { device().upload(memory, &value, sizeof value); }

ValueBytes bytes_of(auto value) {
  ValueBytes bytes(sizeof value);
  std::memcpy(bytes.data(), &value, sizeof value);
  return bytes;
}

// x = x * 10 + digit, on as many elements as there are threads.
std::shared_ptr<Kernel> append_digit() {
  static const std::shared_ptr<Kernel>& kernel = *new std::shared_ptr<Kernel>(device().compile(
      {R"(extern "C" __global__ void append(double* x, double digit) { x[threadIdx.x] = x[threadIdx.x] * 10 + digit; })",
       "append"}));
  return kernel;
}

LaunchShape threads(unsigned count) { return {{1, 1, 1}, {count, 1, 1}}; }

Array appended(const Array& x, double digit, unsigned count) {
  return launch(append_digit(), threads(count), {WrittenArray{x}, bytes_of(digit)}).front();
}

TEST(Launch, TakesOverAnInputThatTheCallerLetsGoOf) {
  Array x = counting(3);
  counters().peak_bytes = counters().bytes_in_use;
  x = appended(x, 7, 3);
  x = appended(x, 8, 2);
  EXPECT_THAT(numbers_of(x), ElementsAre(178, 278, 37));
  EXPECT_EQ(counters().peak_bytes, counters().bytes_in_use);
}

TEST(Launch, LeavesAnInputThatIsStillWanted) {
  const Array kept = counting(2);
  Array dropped = counting(2);
  const Array reader = op::uminus(dropped);
  dropped = appended(dropped, 5, 2);
  EXPECT_THAT(numbers_of(appended(kept, 5, 2)), ElementsAre(15, 25));
  EXPECT_THAT(numbers_of(dropped), ElementsAre(15, 25));
  EXPECT_THAT(numbers_of(kept), ElementsAre(1, 2));
  EXPECT_THAT(numbers_of(reader), ElementsAre(-1, -2));
}

TEST(Launch, RunsInOrderEvenIfItsOutputsAreDropped) {
  const Array log = counting(2);
  void* const memory = expose(log);
  for (const double digit : {2, 3, 4})
    launch(append_digit(), threads(1), {bytes_of(memory), bytes_of(digit)});
  evaluate_all_and_wait();
  EXPECT_THAT(numbers_of(log), ElementsAre(1234, 2));
}

TEST(Foreign, AWriteReachesOnlyWhatSharesData) {
  const Array x = counting(3);
  const Array column = x.reshaped({1, 3});
  const Array slice = view(x, Layout::dense(3), x.shape());
  const Array computed = op::uminus(op::abs(x));
  const Array equal = counting(3);
  write_first(expose(x), 9);
  EXPECT_THAT(numbers_of(column), ElementsAre(9, 2, 3));
  EXPECT_THAT(numbers_of(slice), ElementsAre(1, 2, 3));
  EXPECT_THAT(numbers_of(computed), ElementsAre(-1, -2, -3));
  EXPECT_THAT(numbers_of(equal), ElementsAre(1, 2, 3));
}

TEST(Foreign, AWriteToASliceOrAFillReachesNothingElse) {
  const Array x = counting(3);
  const Array slice = view(x, Layout::dense(3), x.shape());
  write_first(expose(slice), 9);
  EXPECT_THAT(numbers_of(x), ElementsAre(1, 2, 3));

  const Array zeros = filled(Scalar(), {3, 1});
  const Array sum = op::plus(zeros, x);
  write_first(expose(zeros), 9);
  EXPECT_THAT(numbers_of(sum), ElementsAre(1, 2, 3));
}

TEST(Foreign, WritingCopiesOnlyWhatIsShared) {
  Array x = counting(2);
  const void* before = expose(x);
  EXPECT_EQ(lend_for_writing(x), before);
  const Array shared = x;
  write_first(lend_for_writing(x), 9);
  EXPECT_THAT(numbers_of(x), ElementsAre(9, 2));
  EXPECT_THAT(numbers_of(shared), ElementsAre(1, 2));
}

TEST(Foreign, CodeNeverSeesTheResultOfAFailedCheck) {
  const Array bad = op::sqrt(op::uminus(counting(2)));
  EXPECT_THROW(expose(bad), Error);
  EXPECT_THROW(numbers_of(appended(bad, 1, 2)), Error);
}

TEST(Source, IncludesNoHeader) {
  for (const DeviceLibrary* library :
       {&integers_library, &complex_math_library, &reducers_library, &random_library}) {
    const ScalarOp op{"same", "a", Cost::cheap, library};
    using codegen::Opcode;
    codegen::Program program;
    program.instructions = {{.opcode = Opcode::constant}, {.op = &op, .arity = 1, .opcode = Opcode::apply}};
    for (const auto skeleton :
         {codegen::Skeleton::map, codegen::Skeleton::reduce, codegen::Skeleton::stencil}) {
      program.loop.skeleton = skeleton;
      const std::string source = generate_source(program);
      EXPECT_THAT(source, testing::HasSubstr(std::string(*library->text)));
      EXPECT_THAT(source, testing::Not(testing::HasSubstr("#include")));
    }
  }
}

}  // namespace
}  // namespace gpulab
