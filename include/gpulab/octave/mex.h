/* Octave's MEX interface, with the types and functions that code written for MATLAB expects.
 *
 * mwSize is size_t and mxLogical is bool, as in MATLAB. In C++, mexFunction may take `mxArray* prhs[]`
 * without const. Beside what this file declares, mexcuda links:
 * - mxMakeArrayComplex, mxMakeArrayReal and mxIsFromGlobalWS.
 * - Its own functions for complex arrays under -R2018a, since Octave 7.3 allocates half their size.
 * - mxCreateSharedDataCopy, utIsInterruptPending and utSetInterruptEnabled, which a source declares for
 *   itself. After utSetInterruptEnabled(false), Ctrl-C is hidden until the call returns.
 * It accepts -lmwgpu, -lmwgpumexbinder, -lgpu, -lut, -llibut, -lmx and -lmex, since gpulab or Octave has
 * what those provide. */
#ifndef GPULAB_OCTAVE_MEX_H
#define GPULAB_OCTAVE_MEX_H

#include <stdio.h>

#include "tmwtypes.h"

/* Octave's own versions of these have the same widths, so its functions can be declared with MATLAB's. */
#define mwSize gpulab_octave_size
#define mwIndex gpulab_octave_index
#define mwSignedIndex gpulab_octave_signed_index
#define mxLogical gpulab_octave_logical
#include <octave/mxtypes.h>
#undef mwSize
#undef mwIndex
#undef mwSignedIndex
#undef mxLogical
typedef bool mxLogical;

/* Octave's declaration of this lacks the const. */
#define mxCalcSingleSubscript gpulab_octave_subscript
#include <octave/mex.h>
#undef mxCalcSingleSubscript

/* By this mexcuda refuses to link an object with those of the other API. */
#if MX_HAS_INTERLEAVED_COMPLEX
static const char gpulab_api_mark[] __attribute__((used)) = "gpulab_api_R2018a";
#else
static const char gpulab_api_mark[] __attribute__((used)) = "gpulab_api_R2017b";
#endif

#define mxOPAQUE_CLASS ((mxClassID)(mxFUNCTION_CLASS + 1))
#define mxOBJECT_CLASS ((mxClassID)(mxFUNCTION_CLASS + 2))
#define mxINDEX_CLASS mxUINT64_CLASS
#define mxMAXNAM mxMAXNAME
#define mxArrayToUTF8String mxArrayToString

#ifdef __cplusplus
extern "C" {
#endif
mwIndex mxCalcSingleSubscript(const mxArray* array, mwSize count, const mwIndex* subscripts);

/* The shim has these. */
mxArray* mxGetPropertyShared(const mxArray* object, mwIndex index, const char* name);
void mxSetPropertyShared(mxArray* object, mwIndex index, const char* name, const mxArray* value);
bool mxIsObject(const mxArray* array);
bool mxIsOpaque(const mxArray* array);
mxArray* mxCreateStringFromNChars(const char* text, mwSize count);
void mxGetNChars(const mxArray* array, char* text, mwSize count);
#ifdef __cplusplus
}
#endif

#if MX_HAS_INTERLEAVED_COMPLEX
/* Octave has no complex integers, so code that asks for them has been given something else. */
#define GPULAB_COMPLEX_INTEGERS(T)                                                                          \
  static inline mxComplex##T* mxGetComplex##T##s(const mxArray* array) {                                    \
    (void)array;                                                                                            \
    mexErrMsgIdAndTxt("gpulab:mex:complexInteger",                                                          \
                      "mxGetComplex" #T "s: Octave has no complex integers. Pass single or double values"); \
    return NULL;                                                                                            \
  }                                                                                                         \
  static inline int mxSetComplex##T##s(mxArray* array, mxComplex##T* data) {                                \
    (void)data;                                                                                             \
    return mxGetComplex##T##s(array) != NULL;                                                               \
  }
GPULAB_COMPLEX_INTEGERS(Int8)
GPULAB_COMPLEX_INTEGERS(Int16)
GPULAB_COMPLEX_INTEGERS(Int32)
GPULAB_COMPLEX_INTEGERS(Int64)
GPULAB_COMPLEX_INTEGERS(Uint8)
GPULAB_COMPLEX_INTEGERS(Uint16)
GPULAB_COMPLEX_INTEGERS(Uint32)
GPULAB_COMPLEX_INTEGERS(Uint64)
#undef GPULAB_COMPLEX_INTEGERS
#endif

#endif
