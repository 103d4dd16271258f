// The types of cuSPARSE, and the functions that every use needs. The others are declared in device/numerics.
#pragma once

#include "device/cuda/api/driver.hpp"

struct cusparseContext;
struct cusparseDnMatDescr;
struct cusparseDnVecDescr;
struct cusparseSpMatDescr;
struct cusparseSpSMDescr;
struct cusparseSpSVDescr;

namespace gpulab::cuda {
inline namespace api {

using cusparseHandle_t = cusparseContext*;
using cusparseDnMatDescr_t = cusparseDnMatDescr*;
using cusparseDnVecDescr_t = cusparseDnVecDescr*;
using cusparseSpMatDescr_t = cusparseSpMatDescr*;
using cusparseSpSMDescr_t = cusparseSpSMDescr*;
using cusparseSpSVDescr_t = cusparseSpSVDescr*;

enum cusparseDiagType_t : int { CUSPARSE_DIAG_TYPE_NON_UNIT = 0 };
enum cusparseFillMode_t : int { CUSPARSE_FILL_MODE_LOWER = 0, CUSPARSE_FILL_MODE_UPPER = 1 };
enum cusparseIndexType_t : int { CUSPARSE_INDEX_32I = 2, CUSPARSE_INDEX_64I = 3 };
enum cusparseIndexBase_t : int { CUSPARSE_INDEX_BASE_ZERO = 0 };
enum cusparseOperation_t : int { CUSPARSE_OPERATION_NON_TRANSPOSE = 0 };
enum cusparseOrder_t : int { CUSPARSE_ORDER_COL = 1, CUSPARSE_ORDER_ROW = 2 };
enum cusparseSpMatAttribute_t : int { CUSPARSE_SPMAT_FILL_MODE = 0, CUSPARSE_SPMAT_DIAG_TYPE = 1 };
enum cusparseSpMMAlg_t : int { CUSPARSE_SPMM_ALG_DEFAULT = 0 };
enum cusparseSpMVAlg_t : int { CUSPARSE_SPMV_ALG_DEFAULT = 0 };
enum cusparseSpSMAlg_t : int { CUSPARSE_SPSM_ALG_DEFAULT = 0 };
enum cusparseSpSVAlg_t : int { CUSPARSE_SPSV_ALG_DEFAULT = 0 };
enum cusparseStatus_t : int { CUSPARSE_STATUS_SUCCESS = 0, CUSPARSE_STATUS_ALLOC_FAILED = 2 };

cusparseStatus_t cusparseCreate(cusparseHandle_t*);
cusparseStatus_t cusparseCreateCsr(cusparseSpMatDescr_t*, std::int64_t, std::int64_t, std::int64_t, void*,
                                   void*, void*, cusparseIndexType_t, cusparseIndexType_t,
                                   cusparseIndexBase_t, cudaDataType);
cusparseStatus_t cusparseCreateDnMat(cusparseDnMatDescr_t*, std::int64_t, std::int64_t, std::int64_t, void*,
                                     cudaDataType, cusparseOrder_t);
cusparseStatus_t cusparseCreateDnVec(cusparseDnVecDescr_t*, std::int64_t, void*, cudaDataType);
cusparseStatus_t cusparseDestroy(cusparseHandle_t);
cusparseStatus_t cusparseDestroyDnMat(cusparseDnMatDescr_t);
cusparseStatus_t cusparseDestroyDnVec(cusparseDnVecDescr_t);
cusparseStatus_t cusparseDestroySpMat(cusparseSpMatDescr_t);
const char* cusparseGetErrorString(cusparseStatus_t);

}  // namespace api
}  // namespace gpulab::cuda
