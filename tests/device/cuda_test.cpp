// What only a GPU does. These tests play the foreign code themselves, through the driver.
#include <complex>

#include "core/host.hpp"
#include "device/cuda/cuda.hpp"
#include "device/numerics/dense.hpp"
#include "device/numerics/fft.hpp"
#include "device/shared_library.hpp"
#include "device/support.hpp"

namespace gpulab {
namespace {

using testing::ElementsAre;

// Made before CUDA starts, so destroyed after it has shut down.
Buffer array_at_exit;
std::unique_ptr<Kernel> kernel_at_exit;

class Cuda : public testing::Test {
 protected:
  void SetUp() override {
    if (device().properties().kind != DeviceKind::cuda) GTEST_SKIP() << "needs a GPU";
  }

  static SharedLibrary driver() { return {"libcuda.so.1", "this test"}; }

  static std::unique_ptr<Kernel> compile_increment() {
    return device().compile({R"(extern "C" __global__ void increment(int* x) { ++*x; })", "increment"});
  }
};

void expect_libraries_and_transfers_to_work() {
  const Buffer two = uploaded<double>({2}), product(sizeof(double));
  numerics::gemm({ElementType::float64, 1, 1, 1, {two.data(), 1}, {two.data(), 1}, product.data()});
  EXPECT_THAT(downloaded<double>(product), ElementsAre(4));

  const Buffer wave = uploaded<std::complex<double>>({3, 1});
  numerics::fft({.lengths = {2, 1, 1}}, FftDirection::forward, wave.data(), wave.data());
  EXPECT_THAT(downloaded<double>(wave), ElementsAre(4, 0, 2, 0));

  const std::vector<int> large(5 << 20, 7);
  EXPECT_TRUE(downloaded<int>(uploaded(large)) == large);
}

TEST_F(Cuda, ArraysKernelsAndFlagsSurviveAResetByForeignCode) {
  const auto increment = compile_increment();
  const Buffer x = uploaded<int>({10});
  for (int round = 0; round < 3; ++round) {
    expect_libraries_and_transfers_to_work();
    launch(*increment, 1, 1, x.data());
    launch(*increment, 1, 1, device().signal_words().on_device);
    device().synchronize();
    ASSERT_EQ(driver().find<int (*)(int)>("cuDevicePrimaryCtxReset_v2")(0), 0);
    if (round == 1) {  // foreign code that goes on using the GPU after its reset
      void* context = nullptr;
      ASSERT_EQ(driver().find<int (*)(void**, int)>("cuDevicePrimaryCtxRetain")(&context, 0), 0);
    }
    device().recover_from_foreign_code();
  }
  EXPECT_THAT(downloaded<int>(x), ElementsAre(13));
  EXPECT_EQ(device().signal_words().on_host[0], 3);
  device().signal_words().on_host[0] = 0;
  device().drop_caches();
  expect_libraries_and_transfers_to_work();
}

// One card stands for two: the device lets go of it, and takes it again.
TEST_F(Cuda, KernelsLibrariesAndFlagsFollowAMove) {
  const auto increment = compile_increment();
  for (int round = 0; round < 3; ++round) {
    cuda::move_device(round % device_count());
    expect_libraries_and_transfers_to_work();
    launch(*increment, 1, 1, device().signal_words().on_device);
  }
  cuda::move_device(0);
  EXPECT_EQ(device().signal_words().on_host[0], 3);
  device().signal_words().on_host[0] = 0;
}

TEST_F(Cuda, ACardsFreeMemoryCanBeReadByItsUuid) {
  EXPECT_THAT(cuda::free_bytes_on(cuda::uuid_of(0)), testing::Optional(testing::Gt(0)));
}

TEST_F(Cuda, TakesItsContextBackFromForeignCode) {
  const Buffer x = uploaded<int>({1});
  ASSERT_EQ(driver().find<int (*)(void*)>("cuCtxSetCurrent")(nullptr), 0);
  device().recover_from_foreign_code();
  launch(*compile_increment(), 1, 1, x.data());
  EXPECT_THAT(downloaded<int>(x), ElementsAre(2));
}

TEST_F(Cuda, AfterAnIllegalAddressEveryCallSaysThatTheGpuIsLost) {
  const auto fault = [] {
    const Buffer x = uploaded<int>({1});
    const auto increment = compile_increment();
    launch(*increment, 1, 1, static_cast<int*>(nullptr));
    std::fputs(error_of([] { device().synchronize(); }).c_str(), stderr);
    driver().find<int (*)(int)>("cuDevicePrimaryCtxReset_v2")(0);
    std::fputs(error_of([] { device().recover_from_foreign_code(); }).c_str(), stderr);
    downloaded<int>(x);
  };
  EXPECT_IN_NEW_PROCESS(fault, "(gpulab:device:lost: [^\n]*CUDA_ERROR_ILLEGAL_ADDRESS.*){3}");
}

TEST_F(Cuda, AFaultThatForeignCodeHidBehindAResetLosesTheGpuToo) {
  const auto fault = [] {
    const Buffer x = uploaded<int>({1});
    const auto increment = compile_increment();
    launch(*increment, 1, 1, static_cast<int*>(nullptr));
    driver().find<int (*)()>("cuCtxSynchronize")();
    driver().find<int (*)(int)>("cuDevicePrimaryCtxReset_v2")(0);
    std::fputs(error_of([] { device().recover_from_foreign_code(); }).c_str(), stderr);
    downloaded<int>(x);
  };
  EXPECT_IN_NEW_PROCESS(fault, "(gpulab:device:lost: .*){2}");
}

TEST_F(Cuda, CtrlCEndsALongWait) {
  if (under_sanitizer()) GTEST_SKIP() << "compute-sanitizer makes a launch wait for its kernel";
  static struct : Host {
    void poll_interrupt() override { fail("test:interrupt", "Ctrl-C"); }
  } impatient;
  const auto spin = device().compile(
      {R"(extern "C" __global__ void spin(volatile unsigned* stop) { while (*stop == 0) {} })", "spin"});
  const SignalWords words = device().signal_words();
  Host& usual = host();
  set_host(impatient);
  launch(*spin, 1, 1, words.on_device + 1);
  EXPECT_EQ(error_of([] { device().synchronize(); }), "gpulab:test:interrupt: Ctrl-C");
  set_host(usual);
  words.on_host[1] = 1;
  device().synchronize();
  words.on_host[1] = 0;
}

TEST_F(Cuda, TheProcessEndsCleanlyWithArraysAndKernelsAlive) {
  const auto leave = [] {
    expect_libraries_and_transfers_to_work();
    array_at_exit = uploaded<int>({1});
    kernel_at_exit = compile_increment();
    launch(*kernel_at_exit, 1, 1, array_at_exit.data());
  };
  EXPECT_IN_NEW_PROCESS(leave, "no error$");
}

}  // namespace
}  // namespace gpulab
