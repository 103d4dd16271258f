#include "kernels/abi/handles.hpp"

#include <unordered_map>

#include "core/error.hpp"

namespace gpulab {
namespace {

struct Held {
  Value array;
  std::size_t holders = 1;
};

// Never destroyed: MEX files release their handles as late as the process's exit.
std::unordered_map<gpulab_handle, Held>& held() {
  static auto* const arrays = new std::unordered_map<gpulab_handle, Held>;
  return *arrays;
}

}  // namespace

gpulab_handle make_handle(Value array) {
  static gpulab_handle last = 0;
  held().emplace(++last, Held{std::move(array)});
  return last;
}

Value& value_of(gpulab_handle handle) {
  const auto found = held().find(handle);
  if (found == held().end()) {
    fail("kernels:badHandle",
         "this handle holds no array: it was destroyed, or made by a call that ended in an error");
  }
  return found->second.array;
}

Array& array_of(gpulab_handle handle) {
  auto* array = std::get_if<Array>(&value_of(handle));
  if (array == nullptr) {
    fail("kernels:sparse",
         "this gpuArray is sparse, and has no array of elements. Pass full(x), or what find(x) gives");
  }
  return *array;
}

void retain_handle(gpulab_handle handle) {
  value_of(handle);
  ++held().at(handle).holders;
}

void release_handle(gpulab_handle handle) noexcept {
  const auto found = held().find(handle);
  if (found != held().end() && --found->second.holders == 0) held().erase(found);
}

}  // namespace gpulab
