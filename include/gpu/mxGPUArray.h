/* The mxGPU API: gpuArrays in a MEX file, with no copy in or out. Complex data is interleaved.
 *
 * A call that fails raises an error in the interpreter and does not return. Handles that an error leaves
 * behind are destroyed, and using a destroyed handle is an error. */
#pragma once

#include "mex.h"

#define MX_GPU_SUCCESS 0
#define MX_GPU_FAILURE 1

#ifdef __cplusplus
extern "C" {
#endif

typedef struct mxGPUArray mxGPUArray;

typedef enum { MX_GPU_DO_NOT_INITIALIZE, MX_GPU_INITIALIZE_VALUES } mxGPUInitialize;

/* Starts the device. Every other call does so too. In a file that was built for the other device it warns
 * and returns MX_GPU_FAILURE, and asking for an array is an error that says how to rebuild. */
int mxInitGPU(void);

int mxIsGPUArray(const mxArray* array);
/* Whether it is a gpuArray whose data still exists. */
int mxGPUIsValidGPUData(const mxArray* array);

/* Shares a gpuArray's data, or uploads a host array's. */
const mxGPUArray* mxGPUCreateFromMxArray(const mxArray* array);

/* Each of these has data of its own, which may be written. */
mxGPUArray* mxGPUCreateGPUArray(mwSize rank, const mwSize* dimensions, mxClassID class_id,
                                mxComplexity complexity, mxGPUInitialize initialize);
mxGPUArray* mxGPUCopyFromMxArray(const mxArray* array);
mxGPUArray* mxGPUCopyGPUArray(const mxGPUArray* array);
mxGPUArray* mxGPUCopyReal(const mxGPUArray* array);
mxGPUArray* mxGPUCopyImag(const mxGPUArray* array);
mxGPUArray* mxGPUCreateComplexGPUArray(const mxGPUArray* real, const mxGPUArray* imaginary);

/* A gpuArray that shares the data, and a host array with a copy of it. */
mxArray* mxGPUCreateMxArrayOnGPU(const mxGPUArray* array);
mxArray* mxGPUCreateMxArrayOnCPU(const mxGPUArray* array);

/* The data lives on while a gpuArray or another handle shares it. */
void mxGPUDestroyGPUArray(const mxGPUArray* array);

mxClassID mxGPUGetClassID(const mxGPUArray* array);
mxComplexity mxGPUGetComplexity(const mxGPUArray* array);
mwSize mxGPUGetNumberOfDimensions(const mxGPUArray* array);
mwSize mxGPUGetNumberOfElements(const mxGPUArray* array);
/* A copy from mxMalloc, which the caller may give to mxFree. */
const mwSize* mxGPUGetDimensions(const mxGPUArray* array);
int mxGPUIsSparse(const mxGPUArray* array);
/* Whether both share the same data. */
int mxGPUIsSame(const mxGPUArray* left, const mxGPUArray* right);

/* Device pointers, null for an empty array. All earlier work on the device has finished. */
void* mxGPUGetData(mxGPUArray* array);
const void* mxGPUGetDataReadOnly(const mxGPUArray* array);

/* Keeps the first elements. It cannot add any. */
void mxGPUSetDimensions(mxGPUArray* array, const mwSize* dimensions, mwSize rank);

#ifdef __cplusplus
}
#endif
