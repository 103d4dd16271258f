// The functions of MATLAB's matrix.h that Octave lacks, or declares and does not define.
#include <algorithm>
#include <cstring>
#include <string>
#include <utility>

#include "mex.h"
#include "octave_internals.hpp"

namespace {

bool is_class_instance(const mxArray* array) { return mxGetClassID(array) == mxUNKNOWN_CLASS; }

// As against one of a classdef class, which MATLAB calls opaque.
bool is_old_style(const mxArray* array) {
  auto* argument = const_cast<mxArray*>(array);
  mxArray* kind = nullptr;
  mexCallMATLAB(1, &kind, 1, &argument, "typeinfo");
  const bool is_old = std::string(mxGetChars(kind), mxGetNumberOfElements(kind)) == "class";
  mxDestroyArray(kind);
  return is_old;
}

#if MX_HAS_INTERLEAVED_COMPLEX
int change_complexity(mxArray* array, mxComplexity wanted) {
  if (!mxIsNumeric(array)) return 0;
  if (mxIsComplex(array) == (wanted == mxCOMPLEX)) return 1;
  if (!mxIsDouble(array) && !mxIsSingle(array)) {
    mexErrMsgIdAndTxt("gpulab:mex:complexInteger",
                      "mxMakeArrayComplex: Octave has no complex integers. Pass single or double values");
  }
  mxArray* changed = nullptr;
  size_t count = mxGetNumberOfElements(array);
  if (mxIsSparse(array)) {
    const size_t columns = mxGetN(array);
    count = mxGetJc(array)[columns];
    changed = mxCreateSparse(mxGetM(array), columns, mxGetNzmax(array), wanted);
    std::copy_n(mxGetJc(array), columns + 1, mxGetJc(changed));
    std::copy_n(mxGetIr(array), count, mxGetIr(changed));
  } else {
    changed = mxCreateNumericArray(mxGetNumberOfDimensions(array), mxGetDimensions(array),
                                   mxGetClassID(array), wanted);
  }
  const size_t from_step = mxGetElementSize(array);
  const size_t to_step = mxGetElementSize(changed);
  const char* from = count == 0 ? nullptr : static_cast<const char*>(mxGetData(array));
  char* to = static_cast<char*>(mxGetData(changed));
  for (size_t at = 0; at < count; ++at)
    std::memcpy(to + at * to_step, from + at * from_step, std::min(from_step, to_step));
  std::swap(gpulab::shim::members_of(array).value, gpulab::shim::members_of(changed).value);
  mxDestroyArray(changed);
  return 1;
}
#endif

}  // namespace

// A project's own version of any of these wins.
extern "C" {

#if MX_HAS_INTERLEAVED_COMPLEX
[[gnu::weak]] int mxMakeArrayComplex(mxArray* ptr) { return change_complexity(ptr, mxCOMPLEX); }

[[gnu::weak]] int mxMakeArrayReal(mxArray* ptr) { return change_complexity(ptr, mxREAL); }
#endif

// Octave's mxGetProperty shares the data already.
[[gnu::weak]] mxArray* mxGetPropertyShared(const mxArray* object, mwIndex index, const char* name) {
  return mxGetProperty(object, index, name);
}

[[gnu::weak]] void mxSetPropertyShared(mxArray* object, mwIndex index, const char* name,
                                       const mxArray* value) {
  mxSetProperty(object, index, name, value);
}

[[gnu::weak]] bool mxIsObject(const mxArray* array) {
  return is_class_instance(array) && is_old_style(array);
}

[[gnu::weak]] bool mxIsOpaque(const mxArray* array) {
  return is_class_instance(array) && !is_old_style(array);
}

[[gnu::weak]] mxArray* mxCreateStringFromNChars(const char* text, mwSize count) {
  return mxCreateString(std::string(text, strnlen(text, count)).c_str());
}

[[gnu::weak]] void mxGetNChars(const mxArray* array, char* text, mwSize count) {
  if (!mxIsChar(array)) mexErrMsgIdAndTxt("gpulab:mex:notText", "mxGetNChars: the array holds no characters");
  const size_t length = std::min(count, mxGetNumberOfElements(array));
  if (length > 0) std::memcpy(text, mxGetChars(array), length);
  if (length < count) text[length] = '\0';
}
}
