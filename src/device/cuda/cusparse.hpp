// What every call into cuSPARSE needs: the library, its handle, its statuses and its descriptions of
// matrices.
#pragma once

#include <algorithm>
#include <memory>

#include "device/buffer.hpp"
#include "device/cuda/api/cusparse.hpp"
#include "device/cuda/library_arguments.hpp"
#include "device/cuda/library_handles.hpp"
#include "device/numerics/sparse.hpp"

#define GPULAB_CUSPARSE(name) GPULAB_FUNCTION_IN(cusparse(), cusparse##name)

namespace gpulab::cuda {

const SharedLibrary& cusparse();

inline cusparseHandle_t cusparse_handle() { return library_handles().sparse.get(); }

void check(cusparseStatus_t status);

constexpr auto untransposed = CUSPARSE_OPERATION_NON_TRANSPOSE;

// Some of the library's kernels put the columns of a full matrix along a short side of the grid.
constexpr std::int64_t columns_at_once = 32768;

template <class Descriptor>
struct DestroyDescriptor {
  cusparseStatus_t (*destroy)(Descriptor*) = nullptr;
  void operator()(Descriptor* descriptor) const { destroy(descriptor); }
};

template <class Descriptor>
using Owned = std::unique_ptr<Descriptor, DestroyDescriptor<Descriptor>>;

template <class Descriptor, class... Parameters, class... Arguments>
Owned<Descriptor> create_descriptor(cusparseStatus_t (*create)(Descriptor**, Parameters...),
                                    cusparseStatus_t (*destroy)(Descriptor*), Arguments... arguments) {
  Descriptor* descriptor = nullptr;
  check(create(&descriptor, arguments...));
  return Owned<Descriptor>(descriptor, {destroy});
}

Owned<cusparseSpMatDescr> describe_sparse(const CompressedRows& matrix);
Owned<cusparseDnVecDescr> describe_vector(const CompressedRows& matrix, const void* data, std::int64_t rows);

// The columns from `first` that one call takes.
Owned<cusparseDnMatDescr> describe_block(const CompressedRows& matrix, const void* data, std::int64_t rows,
                                         std::int64_t columns, DenseOrder order, std::int64_t first);

// The library refuses a null workspace even where it asks for none.
inline Buffer sparse_workspace(std::size_t bytes) { return Buffer(std::max<std::size_t>(bytes, 16)); }

}  // namespace gpulab::cuda
