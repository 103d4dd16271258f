// Implements gpulab/abi.h. A call that touches the device first recovers it, since the caller may have reset
// it.
#include <gpulab/abi.h>

#include <new>
#include <string>
#include <unordered_map>

#include "builtins/sparse/arguments.hpp"
#include "core/error.hpp"
#include "core/host.hpp"
#include "device/device.hpp"
#include "device/foreign_call.hpp"
#include "kernels/abi_values.hpp"
#include "kernels/handles.hpp"
#include "kernels/plugins/core.hpp"
#include "kernels/plugins/invocation.hpp"
#include "runtime/evaluation.hpp"
#include "runtime/foreign.hpp"

namespace gpulab {
namespace {

const gpulab_error* keep(const Error& error) {
  static auto* const text = new Error(error);
  static gpulab_error last;
  *text = error;
  last = {text->id().c_str(), text->what()};
  return &last;
}

// The form of `function` that the ABI holds. Exceptions that are not gpulab's are the interpreter's own.
template <auto function, class... Arguments>
const gpulab_error* guarded(Arguments... arguments) {
  try {
    function(arguments...);
    return nullptr;
  } catch (const Error& error) {
    return keep(error);
  } catch (const std::bad_alloc&) {
    static constexpr gpulab_error no_memory = {"gpulab:host:outOfMemory", "the host is out of memory"};
    return &no_memory;
  } catch (...) {
    if (Invocation::running() == nullptr) throw;
    Invocation::running()->postpone(std::current_exception());
    static constexpr gpulab_error interrupted = {"gpulab:plugin:interrupted", "the call was interrupted"};
    return &interrupted;
  }
}

// A MEX file leaves before it calls the interpreter, so there is one at most.
ForeignCall* running_mex = nullptr;

void enter() {
  recover_from_foreign_code();
  if (has_device_started()) before_foreign_code();
  if (running_mex == nullptr) running_mex = new ForeignCall;
}

void leave() {
  const std::unique_ptr<ForeignCall> call(std::exchange(running_mex, nullptr));
  finish_foreign_call();
}

// Stored at once, since the caller may go on to write into `source`.
Array copy_of_first(const Array& source, const Shape& shape) {
  const void* elements = expose(source);
  Array array = allocate_array(source.type(), shape);
  if (array.count() > 0) device().copy(expose(array), elements, array.bytes());
  return array;
}

void create(std::int32_t type, std::uint64_t rank, const std::uint64_t* extents, std::int32_t zeroed,
            gpulab_handle* handle) {
  recover_from_foreign_code();
  Array array = allocate_array(element_type_of(type), shape_of(rank, extents));
  if (zeroed != 0 && array.count() > 0) device().zero(expose(array), array.bytes());
  *handle = make_handle(std::move(array));
}

void copy(gpulab_handle source, gpulab_handle* handle) {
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

void data(gpulab_handle handle, std::int32_t wanted, void** elements) {
  require_device(wanted);
  recover_from_foreign_code();
  *elements = expose(array_of(handle));
}

void resize(gpulab_handle handle, std::uint64_t rank, const std::uint64_t* extents) {
  Array& array = array_of(handle);
  const Shape shape = shape_of(rank, extents);
  if (shape.count() > array.count()) {
    fail("kernels:cannotGrow", "an array of size {} cannot grow to {}", to_string(array.shape()),
         to_string(shape));
  }
  recover_from_foreign_code();
  array = shape.count() == array.count() ? array.reshaped(shape) : copy_of_first(array, shape);
}

void release(gpulab_handle handle) {
  guarded<recover_from_foreign_code>();  // a lost device is reported by the next call that can fail
  release_handle(handle);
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

// Never destroyed, as the handles are not.
std::unordered_map<void*, Buffer>& workspaces() {
  static auto* const buffers = new std::unordered_map<void*, Buffer>;
  return *buffers;
}

void allocate(std::uint64_t bytes, void** memory) {
  recover_from_foreign_code();
  Buffer buffer = allocate_under_pressure(bytes);
  send_started_work();  // Waiting work may have had this memory.
  *memory = buffer.data();
  if (bytes > 0) workspaces().emplace(*memory, std::move(buffer));
}

void deallocate(void* memory) {
  guarded<recover_from_foreign_code>();
  workspaces().erase(memory);
}

void print(const char* text) { host().print(text); }

void try_argument(std::uint64_t index, gpulab_parameter parameter, bool* fits) {
  *fits = Invocation::current().accepts(index, parameter);
}

std::int32_t accepts(std::uint64_t index, gpulab_parameter parameter) {
  bool fits = false;
  guarded<try_argument>(index, parameter, &fits);  // `argument` reports what went wrong
  return fits ? 1 : 0;
}

void argument(std::uint64_t index, gpulab_parameter parameter, gpulab_value* value) {
  *value = Invocation::current().argument(index, parameter);
}

void give(const gpulab_value* result) { Invocation::current().give(*result); }

std::int32_t has_named(const char* name) {
  return Invocation::running() != nullptr && Invocation::running()->named().has(name) ? 1 : 0;
}

void find_named(const char* name, std::int32_t type, gpulab_handle* handle) {
  *handle = Invocation::current().named().find(name);
  const ElementType actual = array_of(*handle).type();
  if (type == GPULAB_ANY_TYPE || actual == element_type_of(type)) return;
  fail("kernels:argumentType", "the array '{}' must be {}, but is {}", name, describe(element_type_of(type)),
       describe(actual));
}

void set_named(const char* name, gpulab_handle handle) {
  Invocation::current().named().set(name, HeldHandle(handle));
}

void delete_named(const char* name) { Invocation::current().named().erase(name); }

void open_numbered_core(const char* name, const gpulab_plugin* plugin, std::uint64_t* core) {
  *core = open_core(name, *plugin);
}

constexpr gpulab_api api = {.version = GPULAB_ABI_VERSION,
                            .enter = guarded<enter>,
                            .leave = guarded<leave>,
                            .require_device = guarded<require_device>,
                            .create = guarded<create>,
                            .copy = guarded<copy>,
                            .describe = guarded<describe_array>,
                            .data = guarded<data>,
                            .resize = guarded<resize>,
                            .release = release,
                            .retain = guarded<retain_handle>,
                            .require_type = guarded<require_type>,
                            .read = guarded<read_elements>,
                            .write = guarded<write_elements>,
                            .stream = []() -> void* { return nullptr; },  // the legacy default stream
                            .upload = guarded<upload_elements>,
                            .download = guarded<download_elements>,
                            .allocate = guarded<allocate>,
                            .deallocate = deallocate,
                            .print = guarded<print>,
                            .accepts = accepts,
                            .argument = guarded<argument>,
                            .give = guarded<give>,
                            .has_named = has_named,
                            .find_named = guarded<find_named>,
                            .set_named = guarded<set_named>,
                            .delete_named = guarded<delete_named>,
                            .open_core = guarded<open_numbered_core>,
                            .close_core = close_core};

}  // namespace
}  // namespace gpulab

const gpulab_api* gpulab_get_api(std::uint32_t version) {
  return version <= GPULAB_ABI_VERSION ? &gpulab::api : nullptr;
}
