/* The C interface by which compiled code reaches gpulab's arrays.
 *
 * Each version adds members at the end of gpulab_api and changes nothing else, so old binaries keep working.
 * Call it on the interpreter's thread. Ctrl-C unwinds through it as it does through the MEX API,
 * except inside a plug-in's function, where it is an error to be returned like any other. */
#pragma once

#include <stdint.h>

#define GPULAB_ABI_VERSION 2

#ifdef __cplusplus
extern "C" {
#endif

/* Keeps one array alive until it is released. A number is never used twice, and 0 is never used. */
typedef uint64_t gpulab_handle;

enum { GPULAB_CPU = 0, GPULAB_CUDA = 1 };

enum {
  GPULAB_LOGICAL = 0,
  GPULAB_INT8 = 1,
  GPULAB_INT16 = 2,
  GPULAB_INT32 = 3,
  GPULAB_INT64 = 4,
  GPULAB_UINT8 = 5,
  GPULAB_UINT16 = 6,
  GPULAB_UINT32 = 7,
  GPULAB_UINT64 = 8,
  GPULAB_FLOAT32 = 9,
  GPULAB_FLOAT64 = 10,
  GPULAB_COMPLEX64 = 11, /* two interleaved float32 */
  GPULAB_COMPLEX128 = 12
};

/* A call that can fail returns null, or one of these, which is valid until the next failure. */
typedef struct gpulab_error {
  const char* id;
  const char* message;
} gpulab_error;

typedef struct gpulab_description {
  int32_t type;
  int32_t exists;          /* 0 once a reset of the gpuDevice has taken its elements */
  uint64_t rank;           /* at least 2 */
  const uint64_t* extents; /* valid until the handle is resized or released */
  uint64_t count;
  uint64_t storage; /* equal for handles that share their elements */
} gpulab_description;

enum { GPULAB_DEVICE_ARRAY = 0, GPULAB_HOST_ARRAY = 1, GPULAB_SCALAR = 2, GPULAB_TEXT = 3 };
enum { GPULAB_ANY_TYPE = -1, GPULAB_ANY_COUNT = -1 };

/* What a plug-in's function takes. A host value is converted to `type`; a gpuArray must have it. */
typedef struct gpulab_parameter {
  int32_t kind;
  int32_t type;
} gpulab_parameter;

/* An argument or a result. A device array uses only `kind` and `array`; text has a byte for each element. */
typedef struct gpulab_value {
  int32_t kind;
  int32_t type;
  uint64_t rank;
  const uint64_t* extents;
  uint64_t count;
  const void* elements; /* in the host's memory */
  gpulab_handle array;
} gpulab_value;

typedef struct gpulab_call {
  uint64_t argument_count;
  uint64_t result_count; /* as many as the caller takes; with 0, the first still becomes ans */
} gpulab_call;

typedef struct gpulab_function {
  const char* name;
  int32_t parameter_count; /* either count may be GPULAB_ANY_COUNT */
  int32_t result_count;
  const gpulab_parameter* parameters;
  /* An id that does not begin with "gpulab:" gets "gpulab:plugin:" in front. */
  const gpulab_error* (*run)(void (*target)(void), const gpulab_call* call);
  void (*target)(void);
} gpulab_function;

typedef struct gpulab_plugin {
  uint32_t version; /* the GPULAB_ABI_VERSION that it was built with */
  int32_t device;
  uint64_t function_count;
  const gpulab_function* functions;
} gpulab_plugin;

typedef struct gpulab_api {
  uint32_t version;

  /* Bracket any code that may use CUDA, so that it may even reset the device. They start no device. */
  const gpulab_error* (*enter)(void);
  const gpulab_error* (*leave)(void);

  /* An error unless the arrays live on `device`, GPULAB_CPU or GPULAB_CUDA. */
  const gpulab_error* (*require_device)(int32_t device);

  /* Missing extents are 1. The elements are zeros if `zeroed`, and otherwise not set. */
  const gpulab_error* (*create)(int32_t type, uint64_t rank, const uint64_t* extents, int32_t zeroed,
                                gpulab_handle* array);
  const gpulab_error* (*copy)(gpulab_handle source, gpulab_handle* array);
  const gpulab_error* (*describe)(gpulab_handle array, gpulab_description* description);

  /* The column-major elements on `device`, with all earlier work finished; null for an empty array. A write
   * is seen by the arrays that share them, and by nothing that was computed from them before this call. */
  const gpulab_error* (*data)(gpulab_handle array, int32_t device, void** elements);

  /* Keeps the first elements; it cannot add any. With fewer, they move to new storage. */
  const gpulab_error* (*resize)(gpulab_handle array, uint64_t rank, const uint64_t* extents);

  /* Ignores a handle that holds nothing. */
  void (*release)(gpulab_handle array);

  /* The handle then needs one more release. */
  const gpulab_error* (*retain)(gpulab_handle array);
  const gpulab_error* (*require_type)(gpulab_handle array, int32_t type);

  /* As `data`, but they do not wait: the elements are ready for work on `stream`. `write` first gives the
   * handle elements of its own, if another array shares them. */
  const gpulab_error* (*read)(gpulab_handle array, int32_t device, const void** elements);
  const gpulab_error* (*write)(gpulab_handle array, int32_t device, void** elements);
  void* (*stream)(void); /* a cudaStream_t */

  /* Copy all the elements from and to the host's memory. */
  const gpulab_error* (*upload)(gpulab_handle array, const void* elements);
  const gpulab_error* (*download)(gpulab_handle array, void* elements);

  /* Memory from the pool, in order with `stream`. */
  const gpulab_error* (*allocate)(uint64_t bytes, void** memory);
  void (*deallocate)(void* memory);

  const gpulab_error* (*print)(const char* text);

  /* For the function that is running. An argument is valid until that returns; a result is copied. */
  int32_t (*accepts)(uint64_t index, gpulab_parameter parameter);
  const gpulab_error* (*argument)(uint64_t index, gpulab_parameter parameter, gpulab_value* value);
  const gpulab_error* (*give)(const gpulab_value* result);

  /* The named arrays of that function's core. They retain their handles; `find_named` lends one. */
  int32_t (*has_named)(const char* name);
  const gpulab_error* (*find_named)(const char* name, int32_t type, gpulab_handle* array);
  const gpulab_error* (*set_named)(const char* name, gpulab_handle array);
  const gpulab_error* (*delete_named)(const char* name);

  /* A core is a set of functions and named arrays, which the interpreter reaches by its number. Closing it
   * frees the arrays, and unloads the plug-ins that were added to it. */
  const gpulab_error* (*open_core)(const char* name, const gpulab_plugin* plugin, uint64_t* core);
  void (*close_core)(uint64_t core);
} gpulab_api;

/* Exported by libgpulab.so. Null if the library is older than `version`. */
const gpulab_api* gpulab_get_api(uint32_t version);

/* Exported by a plug-in. It fills `plugin` and keeps `api`, which it must not call yet: gpulab may still
 * refuse its version. */
void gpulab_get_plugin(const gpulab_api* api, gpulab_plugin* plugin);

#ifdef __cplusplus
}
#endif
