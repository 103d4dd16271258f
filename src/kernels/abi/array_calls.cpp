#include "kernels/abi/array_calls.hpp"

#include <unordered_map>

#include "builtins/sparse/arguments.hpp"
#include "core/error.hpp"
#include "device/device.hpp"
#include "device/foreign_call.hpp"
#include "kernels/abi/handles.hpp"
#include "kernels/abi/values.hpp"
#include "runtime/evaluation.hpp"
#include "runtime/foreign.hpp"

namespace gpulab {
namespace {

// Stored at once, since the caller may go on to write into `source`.
Array copy_of_first(const Array& source, const Shape& shape) {
  const void* elements = expose(source);
  Array array = allocate_array(source.type(), shape);
  if (array.count() > 0) device().copy(expose(array), elements, array.bytes());
  return array;
}

// Never destroyed, as the handles are not.
std::unordered_map<void*, Buffer>& workspaces() {
  static auto* const buffers = new std::unordered_map<void*, Buffer>;
  return *buffers;
}

}  // namespace

// A call that touches the device first recovers it, since the caller may have just reset it.

void create_array(std::int32_t type, std::uint64_t rank, const std::uint64_t* extents, std::int32_t zeroed,
                  gpulab_handle* handle) {
  recover_from_foreign_code();
  Array array = allocate_array(element_type_of(type), shape_of(rank, extents));
  if (zeroed != 0 && array.count() > 0) device().zero(expose(array), array.bytes());
  *handle = make_handle(std::move(array));
}

void copy_array(gpulab_handle source, gpulab_handle* handle) {
  recover_from_foreign_code();
  // Nothing can write into a sparse matrix.
  if (is_sparse(value_of(source))) {
    *handle = make_handle(value_of(source));
    return;
  }
  const Array& array = array_of(source);
  *handle = make_handle(copy_of_first(array, array.shape()));
}

void describe_array(gpulab_handle handle, gpulab_description* description) {
  const auto* matrix = std::get_if<Sparse>(&value_of(handle));
  const Array* array = matrix != nullptr ? nullptr : &array_of(handle);
  const Shape& shape = matrix != nullptr ? (*matrix)->shape() : array->shape();
  *description = {.type = static_cast<std::int32_t>(matrix != nullptr ? (*matrix)->type() : array->type()),
                  .exists = (matrix != nullptr ? (*matrix)->exists() : array->exists()) ? 1 : 0,
                  .rank = shape.rank(),
                  .extents = reinterpret_cast<const std::uint64_t*>(shape.extents().data()),
                  .count = static_cast<std::uint64_t>(shape.count()),
                  .storage = matrix != nullptr ? reinterpret_cast<std::uintptr_t>(matrix->get())
                                               : reinterpret_cast<std::uintptr_t>(&array->node())};
}

void expose_elements(gpulab_handle handle, std::int32_t wanted, void** elements) {
  require_device(wanted);
  recover_from_foreign_code();
  *elements = expose(array_of(handle));
}

void resize_array(gpulab_handle handle, std::uint64_t rank, const std::uint64_t* extents) {
  Array& array = array_of(handle);
  const Shape shape = shape_of(rank, extents);
  if (shape.count() > array.count()) {
    fail("kernels:cannotGrow", "an array of size {} cannot grow to {}", to_string(array.shape()),
         to_string(shape));
  }
  recover_from_foreign_code();
  array = shape.count() == array.count() ? array.reshaped(shape) : copy_of_first(array, shape);
}

void require_type(gpulab_handle handle, std::int32_t type) {
  const ElementType actual = array_of(handle).type();
  if (actual != element_type_of(type))
    fail("kernels:argumentType", "needs a {} array, got a {} one", describe(element_type_of(type)),
         describe(actual));
}

void read_elements(gpulab_handle handle, std::int32_t wanted, const void** elements) {
  require_device(wanted);
  recover_from_foreign_code();
  *elements = lend_for_reading(array_of(handle));
}

void write_elements(gpulab_handle handle, std::int32_t wanted, void** elements) {
  require_device(wanted);
  recover_from_foreign_code();
  *elements = lend_for_writing(array_of(handle));
}

void upload_elements(gpulab_handle handle, const void* elements) {
  recover_from_foreign_code();
  Array& array = array_of(handle);
  device().upload(lend_for_writing(array), elements, array.bytes());
}

void download_elements(gpulab_handle handle, void* elements) {
  recover_from_foreign_code();
  download(array_of(handle), elements);
}

void allocate_workspace(std::uint64_t bytes, void** memory) {
  recover_from_foreign_code();
  Buffer buffer = allocate_under_pressure(bytes);
  send_started_work();  // Waiting work may have had this memory.
  *memory = buffer.data();
  if (bytes > 0) workspaces().emplace(*memory, std::move(buffer));
}

void free_workspace(void* memory) { workspaces().erase(memory); }

}  // namespace gpulab
