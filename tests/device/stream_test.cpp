// The stream and its thread, over a sink that only takes notes.
#include "device/stream.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <atomic>
#include <numeric>
#include <thread>

#include "device/device.hpp"

namespace gpulab {
namespace {

struct Notes : CommandSink {
  void start(Kernel& /*kernel*/, const LaunchShape& /*shape*/, std::span<void* const> arguments) override {
    const int number = *static_cast<const int*>(arguments[0]);
    if (number == refused) throw std::runtime_error("refused");
    started.push_back(number);
    from_other_thread += Stream::is_sending_thread() ? 1 : 0;
  }

  bool start_series(std::span<const StreamCommand> launches) override {
    series.push_back(launches.size());
    return false;
  }

  std::vector<int> started;
  std::vector<std::size_t> series;
  std::atomic<int> from_other_thread = 0;
  std::atomic<int> refused = -1;
};

void send_window(Stream& stream, int first, int count) {
  static Kernel kernel;
  const Series series(stream);
  stream.defer();
  for (int number = first; number < first + count; ++number) {
    LaunchRequest request{&kernel};
    request.add(&number, sizeof number);
    stream.add({std::move(request)});
  }
}

std::vector<int> counting(int count) {
  std::vector<int> numbers(count);
  std::iota(numbers.begin(), numbers.end(), 0);
  return numbers;
}

TEST(Stream, AnotherThreadSendsEachWindowAsASeries) {
  Notes notes;
  Stream stream(notes, true);
  send_window(stream, 0, 5);
  send_window(stream, 5, 7);
  while (!stream.is_empty()) std::this_thread::yield();
  EXPECT_EQ(notes.from_other_thread, 12);
  EXPECT_THAT(notes.series, testing::ElementsAre(5, 7));
}

TEST(Stream, OrderHoldsWhicheverThreadSends) {
  Notes notes;
  Stream stream(notes, true);
  for (int first = 0; first < 30000; first += 3) {
    send_window(stream, first, 3);
    if (first % 7 == 0) stream.drain();
  }
  stream.drain();
  EXPECT_EQ(notes.started, counting(30000));
}

TEST(Stream, NothingPassesACommandThatFailed) {
  Notes notes;
  Stream stream(notes, true);
  notes.refused = 2;
  send_window(stream, 0, 3);
  send_window(stream, 3, 3);
  EXPECT_THROW(stream.drain(), std::runtime_error);
  EXPECT_THROW(stream.drain(), std::runtime_error);
  EXPECT_EQ(notes.started, counting(2));
  notes.refused = -1;
  stream.drain();
  EXPECT_EQ(notes.started, counting(6));
}

}  // namespace
}  // namespace gpulab
