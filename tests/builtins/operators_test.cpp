// An operator's call allocates no more than recording its nodes does.
#include <gtest/gtest.h>

#include <cstdlib>

#include "array/creation.hpp"
#include "builtins/table.hpp"

namespace {
thread_local int allocations = 0;
}

void* operator new(std::size_t bytes) {
  ++allocations;
  if (void* memory = std::malloc(bytes)) return memory;
  throw std::bad_alloc();
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*bytes*/) noexcept { std::free(memory); }

namespace gpulab {
namespace {

int allocations_of(const auto& action) {
  action();
  const int before = allocations;
  action();
  return allocations - before;
}

TEST(Operators, TheCountSeesACopyOfALongShape) {
  const Shape shape{2, 2, 2, 2, 2, 2};
  EXPECT_GT(allocations_of([&] { return Shape(shape); }), 0);
}

// Six dimensions do not fit inside a Shape, so each copy of one shows.
TEST(Operators, CopyNoValueAndNoShape) {
  static constexpr ScalarOp bare{"bare", "a + b"};
  const Array x = progression(1, 1, {2, 2, 2, 2, 2, 2});
  const int of_nodes = allocations_of([&] {
    const Array two = filled_with(2, x.type());
    return apply(bare, x.type(), x.shape(), {&x, &two});
  });
  const std::array<Value, 2> arguments = {x, number(2)};
  for (const char* name : {"plus", "times", "mtimes", "mrdivide", "power", "lt", "eq"}) {
    const Function& function = function_named(name);
    EXPECT_LE(allocations_of([&] { return function(arguments); }), of_nodes) << name;
  }
}

}  // namespace
}  // namespace gpulab
