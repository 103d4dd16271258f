// The MEX file, which gpulab_setup compiles with the host's own mex. It holds no logic: it hands the runtime
// a table of calls into the documented C API, so every host runs the same binary behind it.
#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

#include "host_api.h"
#include "mex.h"

#if !MX_HAS_INTERLEAVED_COMPLEX
#error "compile this with mex -R2018a"
#endif

// In the order of gpulab_mx_info's `type`.
static const mxClassID classes[] = {mxLOGICAL_CLASS, mxINT8_CLASS,   mxINT16_CLASS,  mxINT32_CLASS,
                                    mxINT64_CLASS,   mxUINT8_CLASS,  mxUINT16_CLASS, mxUINT32_CLASS,
                                    mxUINT64_CLASS,  mxSINGLE_CLASS, mxDOUBLE_CLASS};
enum { class_count = sizeof classes / sizeof *classes };

static int32_t kind_of(const mxArray* array, int32_t type) {
  if (type < class_count) return mxIsSparse(array) ? GPULAB_MX_SPARSE : GPULAB_MX_FULL;
  if (mxIsChar(array)) return GPULAB_MX_TEXT;
  if (mxIsCell(array)) return GPULAB_MX_CELLS;
  return mxIsStruct(array) ? GPULAB_MX_STRUCTS : GPULAB_MX_OTHER;
}

static void inspect(gpulab_mx array, gpulab_mx_info* result) {
  const mxClassID id = mxGetClassID(array);
  memset(result, 0, sizeof *result);
  while (result->type < class_count && classes[result->type] != id) ++result->type;
  result->kind = kind_of(array, result->type);
  result->class_name = mxGetClassName(array);
  if (result->kind == GPULAB_MX_OTHER) return;
  if (result->kind == GPULAB_MX_STRUCTS) result->field_count = mxGetNumberOfFields(array);
  if (result->type < class_count) {
    result->is_complex = mxIsComplex(array);
    result->elements = mxGetData(array);
  }
  if (result->kind == GPULAB_MX_SPARSE) {
    result->column_starts = (int64_t*)mxGetJc(array);
    result->rows = (int64_t*)mxGetIr(array);
  }
  result->rank = (int64_t)mxGetNumberOfDimensions(array);
  result->extents = (const int64_t*)mxGetDimensions(array);
}

// Octave 7 allocates half of what a complex array needs.
static mxArray* with_room(mxArray* array) {
#ifdef HAVE_OCTAVE
  const size_t count = mxIsSparse(array) ? mxGetNzmax(array) : mxGetNumberOfElements(array);
  if (mxIsComplex(array) && count > 0) {
    mxFree(mxGetData(array));
    mxSetData(array, mxMalloc(count * mxGetElementSize(array)));
  }
#endif
  return array;
}

static gpulab_mx make(const gpulab_mx_info* like, int64_t entries, const char** fields) {
  const mwSize rank = (mwSize)like->rank;
  mwSize* extents = (mwSize*)like->extents;
  const mxClassID id = classes[like->type];
  const mxComplexity complexity = like->is_complex ? mxCOMPLEX : mxREAL;
  switch (like->kind) {
    case GPULAB_MX_CELLS: return mxCreateCellArray(rank, extents);
    case GPULAB_MX_STRUCTS: return mxCreateStructArray(rank, extents, like->field_count, fields);
    case GPULAB_MX_SPARSE:
      if (id == mxLOGICAL_CLASS) return mxCreateSparseLogicalMatrix(extents[0], extents[1], (mwSize)entries);
      return with_room(mxCreateSparse(extents[0], extents[1], (mwSize)entries, complexity));
    default:
      if (id == mxLOGICAL_CLASS) return mxCreateLogicalArray(rank, extents);
      return with_room(mxCreateUninitNumericArray(rank, extents, id, complexity));
  }
}

static gpulab_mx make_text(const char* text) { return mxCreateString(text); }

static gpulab_mx copy(gpulab_mx array) {
#ifdef HAVE_OCTAVE  // whose mxDuplicateArray has the fault that with_room mends
  mxArray* same = NULL;
  mexCallMATLAB(1, &same, 1, (mxArray**)&array, "deal");
  return same;
#else
  return mxDuplicateArray(array);
#endif
}

static void destroy(gpulab_mx array) { mxDestroyArray(array); }

static void read_text(gpulab_mx array, void (*take)(void*, const char*), void* result) {
  char* text = mxArrayToString(array);
  take(result, text != NULL ? text : "");
  mxFree(text);
}

static const char* field_name(gpulab_mx array, int32_t field) { return mxGetFieldNameByNumber(array, field); }

static gpulab_mx item(gpulab_mx array, int64_t index, int32_t field) {
  return mxIsCell(array) ? mxGetCell(array, (mwIndex)index)
                         : mxGetFieldByNumber(array, (mwIndex)index, field);
}

static void set_item(gpulab_mx array, int64_t index, int32_t field, gpulab_mx value) {
  if (mxIsCell(array)) {
    mxSetCell(array, (mwIndex)index, value);
  } else {
    mxSetFieldByNumber(array, (mwIndex)index, field, value);
  }
}

static double number_of(gpulab_mx object) {
  mxArray* property = mxGetProperty(object, 0, "Number");
  double number = 0;
  if (property == NULL) return 0;
  if (!mxIsEmpty(property)) number = mxGetScalar(property);
  mxDestroyArray(property);
  return number;
}

static void call(const char* function, int32_t input_count, gpulab_mx* inputs, int32_t output_count,
                 gpulab_mx* outputs) {
  mexCallMATLAB(output_count, (mxArray**)outputs, input_count, (mxArray**)inputs, function);
}

static void print(const char* text) { mexPrintf("%s", text); }

static const gpulab_mx_api api = {GPULAB_MX_VERSION, inspect, make,     make_text, copy, destroy, read_text,
                                  field_name,        item,    set_item, number_of, call, print};

// The runtime keeps `api` for as long as the process lives, hence the lock.
static gpulab_serve_function* load_runtime(void) {
  mxArray* file = NULL;
  void* runtime = NULL;
  void* entry = NULL;
  void* earlier = dlopen("libgpulab.so", RTLD_NOW | RTLD_NOLOAD);
#ifdef HAVE_OCTAVE
  if (getenv("GPULAB_TEST_GATEWAY") == NULL) {
    mexErrMsgIdAndTxt(
        "gpulab:setup:notMatlab",
        "this is gpulab's front end for MATLAB, whose gpuArrays Octave takes for false in every "
        "if and while. Restart, and use pkg load gpulab, or put only build/octave on the path");
  }
#endif
  // With two runtimes, users' MEX files would take the arrays of one for those of the other.
  if (earlier != NULL && dlsym(earlier, "gpulab_serve") == NULL) {
    mexErrMsgIdAndTxt("gpulab:setup:alreadyLoaded",
                      "another build of gpulab's runtime is loaded. Restart, and run gpulab_setup first");
  }
  mexCallMATLAB(1, &file, 0, NULL, "gpulab_runtime_file");
  runtime = dlopen(mxArrayToString(file), RTLD_NOW);
  if (runtime != NULL) entry = dlsym(runtime, "gpulab_serve");
  if (entry == NULL) {
    mexErrMsgIdAndTxt("gpulab:setup:noRuntime",
                      "cannot load gpulab's runtime: %s. If gpulab was moved, run gpulab_setup again",
                      dlerror());
  }
  mexLock();
  return (gpulab_serve_function*)entry;
}

void mexFunction(int output_count, mxArray* outputs[], int input_count, const mxArray* inputs[]) {
  static gpulab_serve_function* serve = NULL;
  gpulab_mx results[2] = {NULL, NULL};
  int index = 0;
  if (input_count != 3 || output_count > 2)
    mexErrMsgIdAndTxt("gpulab:call:badArgument", "this function is internal. See help gpuArray");
  if (serve == NULL) serve = load_runtime();
  if (!serve(&api, (const gpulab_mx*)inputs, results)) {
    mexErrMsgIdAndTxt("gpulab:setup:outOfDate", "gpulab was upgraded. Restart, and run gpulab_setup again");
  }
  for (index = 0; index < output_count; ++index) outputs[index] = results[index];
}
