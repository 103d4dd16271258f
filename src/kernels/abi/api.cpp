// The table of calls in gpulab/abi.h, which turns gpulab's exceptions into errors that C can read.
#include <gpulab/abi.h>

#include <new>
#include <string>

#include "core/error.hpp"
#include "core/host.hpp"
#include "device/device.hpp"
#include "device/foreign_call.hpp"
#include "kernels/abi/array_calls.hpp"
#include "kernels/abi/handles.hpp"
#include "kernels/abi/values.hpp"
#include "kernels/plugins/core.hpp"
#include "kernels/plugins/invocation.hpp"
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

void release(gpulab_handle handle) {
  guarded<recover_from_foreign_code>();  // a lost device is reported by the next call that can fail
  release_handle(handle);
}

void deallocate(void* memory) {
  guarded<recover_from_foreign_code>();
  free_workspace(memory);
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
                            .create = guarded<create_array>,
                            .copy = guarded<copy_array>,
                            .describe = guarded<describe_array>,
                            .data = guarded<expose_elements>,
                            .resize = guarded<resize_array>,
                            .release = release,
                            .retain = guarded<retain_handle>,
                            .require_type = guarded<require_type>,
                            .read = guarded<read_elements>,
                            .write = guarded<write_elements>,
                            .stream = []() -> void* { return nullptr; },  // the legacy default stream
                            .upload = guarded<upload_elements>,
                            .download = guarded<download_elements>,
                            .allocate = guarded<allocate_workspace>,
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
