// Makes a MEX file a core: core('do.NAME') runs its function NAME, and core('arr.set', ...) keeps arrays for
// it.
//
// It supplies mexFunction. docs/sdk.md lists the commands.
#pragma once

#include <dlfcn.h>

#include "mex.h"
#include "sdk.hpp"

namespace gpulab {
inline namespace sdk {
namespace detail {

struct Core {
  uint64_t number = 0;

  ~Core() { close(); }

  void open() {
    mxArray* count = nullptr;
    mxArray* question = mxCreateString("device_count");
    mexCallMATLABWithTrap(1, &count, 1, &question, "gpulab_call");  // loads gpulab, if it is on the path
    void* library = dlopen("libgpulab.so", RTLD_LAZY | RTLD_NOLOAD);
    void* get_api = library == nullptr ? nullptr : dlsym(library, "gpulab_get_api");
    const gpulab_api* runtime =
        get_api == nullptr ? nullptr
                           : reinterpret_cast<decltype(&gpulab_get_api)>(get_api)(GPULAB_ABI_VERSION);
    if (runtime == nullptr) {
      return mexErrMsgIdAndTxt(
          "gpulab:mex:noRuntime",
          "a core needs gpulab on the path, in a version no older than the one that built it");
    }
    gpulab_plugin plugin{};
    gpulab_get_plugin(runtime, &plugin);
    if (const gpulab_error* error = runtime->open_core(mexFunctionName(), &plugin, &number))
      mexErrMsgIdAndTxt(error->id, "%s", error->message);
  }

  void close() {
    if (number != 0) given_api->close_core(std::exchange(number, 0));
  }
};

GPULAB_LOCAL inline Core& core() {
  static Core only;
  return only;
}

}  // namespace detail
}  // namespace sdk
}  // namespace gpulab

// gpulab does the work. Its first result says how many of the others are set.
__attribute__((weak)) void mexFunction(int nlhs, mxArray* plhs[], int nrhs, const mxArray* prhs[]) {
  using gpulab::detail::core;
  if (core().number == 0) {
    core().open();
    mexAtExit([] { core().close(); });
  }
  const int outputs = 1 + std::max(nlhs, 1);
  auto** results = static_cast<mxArray**>(mxCalloc(outputs + 2 + nrhs, sizeof(mxArray*)));
  mxArray** arguments = results + outputs;
  arguments[0] = mxCreateDoubleScalar(static_cast<double>(core().number));
  arguments[1] = mxCreateDoubleScalar(nlhs);
  std::copy_n(const_cast<mxArray**>(prhs), nrhs, arguments + 2);
  mexCallMATLAB(outputs, results, 2 + nrhs, arguments, "gpulab_core_call");
  std::copy_n(results + 1, static_cast<int>(mxGetScalar(results[0])), plhs);
}
