// To a MEX file in MATLAB a gpuArray is an object, and no array of numbers. Octave's tests would answer for
// its elements, and send the file to read data that is not on the host.
#include "mex.h"
#include "octave_internals.hpp"

#define GPULAB_FOR_HOST_ARRAYS(name)                                      \
  bool name(const mxArray* array) {                                       \
    static auto* const test = gpulab::shim::octave_original(name, #name); \
    return test(array) && !mxIsClass(array, "gpuArray");                  \
  }

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
GPULAB_FOR_HOST_ARRAYS(mxIsNumeric)
GPULAB_FOR_HOST_ARRAYS(mxIsDouble)
GPULAB_FOR_HOST_ARRAYS(mxIsSingle)
GPULAB_FOR_HOST_ARRAYS(mxIsInt8)
GPULAB_FOR_HOST_ARRAYS(mxIsInt16)
GPULAB_FOR_HOST_ARRAYS(mxIsInt32)
GPULAB_FOR_HOST_ARRAYS(mxIsInt64)
GPULAB_FOR_HOST_ARRAYS(mxIsUint8)
GPULAB_FOR_HOST_ARRAYS(mxIsUint16)
GPULAB_FOR_HOST_ARRAYS(mxIsUint32)
GPULAB_FOR_HOST_ARRAYS(mxIsUint64)
GPULAB_FOR_HOST_ARRAYS(mxIsLogical)
GPULAB_FOR_HOST_ARRAYS(mxIsLogicalScalar)
GPULAB_FOR_HOST_ARRAYS(mxIsLogicalScalarTrue)
GPULAB_FOR_HOST_ARRAYS(mxIsComplex)
GPULAB_FOR_HOST_ARRAYS(mxIsSparse)
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
