/* A MEX file that uses the calls on handles, through the header of version 2. Never edit either file. */
#include <dlfcn.h>

#include "abi.h"
#include "mex.h"

#define EXPECT(condition) \
  if (!(condition)) mexErrMsgTxt("not so: " #condition)

void mexFunction(int nlhs, mxArray* plhs[], int nrhs, const mxArray* prhs[]) {
  const int32_t device = (int32_t)mxGetScalar(prhs[0]);
  const gpulab_api* (*get_api)(uint32_t) =
      dlsym(dlopen("libgpulab.so", RTLD_LAZY | RTLD_NOLOAD), "gpulab_get_api");
  const gpulab_api* api = get_api(GPULAB_ABI_VERSION);
  const uint64_t extents[] = {2, 3, 4};
  gpulab_handle first, second;
  gpulab_description one, other;
  void* elements = NULL;

  EXPECT(api->version >= 2 && get_api(1000000) == NULL);
  EXPECT(!api->enter() && !api->require_device(device) && api->require_device(1 - device));
  EXPECT(!api->create(GPULAB_COMPLEX64, 3, extents, 1, &first) && !api->copy(first, &second));
  EXPECT(!api->resize(second, 2, extents) && !api->describe(first, &one) && !api->describe(second, &other));
  EXPECT(one.type == GPULAB_COMPLEX64 && one.exists && one.rank == 3 && one.extents[2] == 4 &&
         one.count == 24);
  EXPECT(other.count == 6 && other.storage != one.storage);
  EXPECT(!api->data(first, device, &elements) && elements && api->data(first, 1 - device, &elements));
  plhs[0] = mxCreateString(api->resize(second, 3, extents)->id);
  api->release(first);
  api->release(second);
  EXPECT(api->describe(first, &one) && !api->leave());
}
