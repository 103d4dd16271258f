// Under -R2018a, Octave allocates half the memory that a complex array needs, so filling one corrupts
// the heap. These stand in for its functions, in this MEX file alone.
#include <cstring>
#include <vector>

#include "mex.h"
#include "octave_internals.hpp"

#if MX_HAS_INTERLEAVED_COMPLEX

using gpulab::shim::octave_original;

namespace {

size_t data_bytes(const mxArray* array) {
  return (mxIsSparse(array) ? mxGetNzmax(array) : mxGetNumberOfElements(array)) * mxGetElementSize(array);
}

mxArray* with_enough_memory(mxArray* array) {
  if (mxIsComplex(array) && data_bytes(array) > 0) {
    void* enough = mxCalloc(data_bytes(array), 1);
    mxFree(mxGetData(array));
    mxSetData(array, enough);
  }
  return array;
}

mxArray* duplicate_complex(const mxArray* array) {
  if (!mxIsSparse(array)) {
    mxArray* copy = mxCreateNumericArray(mxGetNumberOfDimensions(array), mxGetDimensions(array),
                                         mxGetClassID(array), mxCOMPLEX);
    if (!mxIsEmpty(array)) std::memcpy(mxGetData(copy), mxGetData(array), data_bytes(array));
    return copy;
  }
  const size_t columns = mxGetN(array);
  const size_t count = mxGetJc(array)[columns];
  mxArray* copy = mxCreateSparse(mxGetM(array), columns, mxGetNzmax(array), mxCOMPLEX);
  std::memcpy(mxGetJc(copy), mxGetJc(array), (columns + 1) * sizeof(mwIndex));
  std::memcpy(mxGetIr(copy), mxGetIr(array), count * sizeof(mwIndex));
  std::memcpy(mxGetData(copy), mxGetData(array), count * mxGetElementSize(array));
  return copy;
}

mxArray* duplicate_cell(const mxArray* array) {
  mxArray* copy = mxCreateCellArray(mxGetNumberOfDimensions(array), mxGetDimensions(array));
  for (size_t at = 0; at < mxGetNumberOfElements(array); ++at) {
    if (const mxArray* value = mxGetCell(array, at)) mxSetCell(copy, at, mxDuplicateArray(value));
  }
  return copy;
}

mxArray* duplicate_struct(const mxArray* array) {
  const int fields = mxGetNumberOfFields(array);
  std::vector<const char*> names(fields);
  for (int field = 0; field < fields; ++field) names[field] = mxGetFieldNameByNumber(array, field);
  mxArray* copy =
      mxCreateStructArray(mxGetNumberOfDimensions(array), mxGetDimensions(array), fields, names.data());
  for (size_t at = 0; at < mxGetNumberOfElements(array); ++at) {
    for (int field = 0; field < fields; ++field) {
      const mxArray* value = mxGetFieldByNumber(array, at, field);
      if (value != nullptr) mxSetFieldByNumber(copy, at, field, mxDuplicateArray(value));
    }
  }
  return copy;
}

}  // namespace

mxArray* mxCreateNumericArray(mwSize ndims, const mwSize* dims, mxClassID class_id, mxComplexity flag) {
  static auto* const create = octave_original(mxCreateNumericArray, "mxCreateNumericArray_interleaved");
  return with_enough_memory(create(ndims, dims, class_id, flag));
}

mxArray* mxCreateUninitNumericArray(mwSize ndims, const mwSize* dims, mxClassID class_id, mxComplexity flag) {
  static auto* const create =
      octave_original(mxCreateUninitNumericArray, "mxCreateUninitNumericArray_interleaved");
  return with_enough_memory(create(ndims, dims, class_id, flag));
}

mxArray* mxCreateNumericMatrix(mwSize m, mwSize n, mxClassID class_id, mxComplexity flag) {
  static auto* const create = octave_original(mxCreateNumericMatrix, "mxCreateNumericMatrix_interleaved");
  return with_enough_memory(create(m, n, class_id, flag));
}

mxArray* mxCreateUninitNumericMatrix(mwSize m, mwSize n, mxClassID class_id, mxComplexity flag) {
  static auto* const create =
      octave_original(mxCreateUninitNumericMatrix, "mxCreateUninitNumericMatrix_interleaved");
  return with_enough_memory(create(m, n, class_id, flag));
}

mxArray* mxCreateDoubleMatrix(mwSize nr, mwSize nc, mxComplexity flag) {
  return mxCreateNumericMatrix(nr, nc, mxDOUBLE_CLASS, flag);
}

mxArray* mxCreateSparse(mwSize m, mwSize n, mwSize nzmax, mxComplexity flag) {
  static auto* const create = octave_original(mxCreateSparse, "mxCreateSparse_interleaved");
  return with_enough_memory(create(m, n, nzmax, flag));
}

// Octave's asks for the class double.
mxComplexSingle* mxGetComplexSingles(const mxArray* p) {
  if (!mxIsSingle(p) || !mxIsComplex(p)) {
    mexErrMsgIdAndTxt("gpulab:mex:notComplexSingle", "mxGetComplexSingles: the array is not complex single");
  }
  return static_cast<mxComplexSingle*>(mxGetData(p));
}

mxArray* mxDuplicateArray(const mxArray* v) {
  static auto* const duplicate = octave_original(mxDuplicateArray, "mxDuplicateArray");
  if (mxIsComplex(v)) return duplicate_complex(v);
  if (mxIsCell(v)) return duplicate_cell(v);
  return mxIsClass(v, "struct") ? duplicate_struct(v) : duplicate(v);
}

#endif
