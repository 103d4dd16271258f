/* A plug-in that uses the calls that mex_client.c does not, through the header of version 2. Never edit
 * either file. */
#include <stddef.h>

#include "abi.h"

/* The tests build it as other plug-ins too. */
#ifndef VERSION
#define VERSION GPULAB_ABI_VERSION
#endif
#ifndef FACTOR
#define FACTOR 2
#endif
#ifndef NAME
#define NAME "second_client"
#endif
#ifndef DEVICE
#ifdef GPULAB_CPU_DEVICE
#define DEVICE GPULAB_CPU
#else
#define DEVICE GPULAB_CUDA
#endif
#endif

#define EXPECT(condition)                                          \
  if (!(condition)) {                                              \
    static const gpulab_error error = {"expectation", #condition}; \
    return &error;                                                 \
  }

static const gpulab_api* api;
static const gpulab_parameter parameters[] = {{GPULAB_DEVICE_ARRAY, GPULAB_FLOAT64},
                                              {GPULAB_TEXT, GPULAB_ANY_TYPE}};

/* [FACTOR * x, text] = second_client(x, text), for an x of two elements. */
static const gpulab_error* run(void (*target)(void), const gpulab_call* call) {
  const gpulab_plugin empty = {GPULAB_ABI_VERSION, DEVICE, 0, NULL};
  gpulab_value x, text;
  gpulab_handle found;
  double elements[2];
  const void* readable;
  void* memory;
  uint64_t core;

  EXPECT(target == NULL && call->argument_count == 2 && call->result_count <= 2 && api->version >= 2);
  EXPECT(api->accepts(0, parameters[0]) && !api->accepts(0, parameters[1]) &&
         !api->accepts(2, parameters[0]));
  EXPECT(!api->argument(0, parameters[0], &x) && !api->argument(1, parameters[1], &text));
  EXPECT(!api->require_type(x.array, GPULAB_FLOAT64) && api->require_type(x.array, GPULAB_INT8));
  EXPECT(!api->read(x.array, DEVICE, &readable) && !api->write(x.array, DEVICE, &memory) && readable &&
         memory);
  EXPECT(!api->download(x.array, elements));
  elements[0] *= FACTOR;
  elements[1] *= FACTOR;
  EXPECT(!api->upload(x.array, elements) && !api->retain(x.array));
  api->release(x.array);
  EXPECT(!api->allocate(100, &memory) && memory && api->stream() == NULL && !api->print(""));
  api->deallocate(memory);
  EXPECT(!api->set_named("kept", x.array) && api->has_named("kept"));
  EXPECT(!api->find_named("kept", GPULAB_FLOAT64, &found) && found == x.array);
  EXPECT(!api->delete_named("kept") && api->find_named("kept", GPULAB_ANY_TYPE, &found));
  EXPECT(!api->open_core("empty", &empty, &core) && core != 0);
  api->close_core(core);
  EXPECT(!api->give(&x) && !api->give(&text));
  return NULL;
}

void gpulab_get_plugin(const gpulab_api* given, gpulab_plugin* plugin) {
  static const gpulab_function function = {NAME, 2, 2, parameters, run, NULL};
  const gpulab_plugin description = {VERSION, DEVICE, 1, &function};
  api = given;
  *plugin = description;
}
