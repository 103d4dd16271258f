#include "builtins/blank_array.hpp"

#include <memory>

#include "device/huge_pages.hpp"

namespace gpulab {
namespace {

BlankArrayMaker blank_array_maker = [](ElementType type, const Shape& shape) {
  const std::shared_ptr<void> owner(operator new(shape.count() * size_of(type)),
                                    [](void* memory) { operator delete(memory); });
  return HostArray{type, shape, owner.get(), owner};
};

}  // namespace

HostArray blank_host_array(ElementType type, const Shape& shape) {
  HostArray array = blank_array_maker(type, shape);
  prefer_huge_pages(const_cast<void*>(array.elements), shape.count() * size_of(type));
  return array;
}

void set_blank_array_maker(BlankArrayMaker maker) { blank_array_maker = maker; }

}  // namespace gpulab
