// Sparse triangular systems.
#include <memory>
#include <tuple>

#include "device/cpu/sparse_rows.hpp"
#include "device/cuda/cusparse.hpp"
#include "device/cuda/library_handles.hpp"
#include "device/numerics/dispatch.hpp"
#include "device/numerics/sparse.hpp"

namespace gpulab {
namespace cuda {

inline namespace api {
cusparseStatus_t cusparseDnVecSetValues(cusparseDnVecDescr_t, void*);
cusparseStatus_t cusparseSpMatSetAttribute(cusparseSpMatDescr_t, cusparseSpMatAttribute_t, void*,
                                           std::size_t);
cusparseStatus_t cusparseSpSV_createDescr(cusparseSpSVDescr_t*);
cusparseStatus_t cusparseSpSV_destroyDescr(cusparseSpSVDescr_t);
cusparseStatus_t cusparseSpSV_bufferSize(cusparseHandle_t, cusparseOperation_t, const void*,
                                         cusparseSpMatDescr_t, cusparseDnVecDescr_t, cusparseDnVecDescr_t,
                                         cudaDataType, cusparseSpSVAlg_t, cusparseSpSVDescr_t, std::size_t*);
cusparseStatus_t cusparseSpSV_analysis(cusparseHandle_t, cusparseOperation_t, const void*,
                                       cusparseSpMatDescr_t, cusparseDnVecDescr_t, cusparseDnVecDescr_t,
                                       cudaDataType, cusparseSpSVAlg_t, cusparseSpSVDescr_t, void*);
cusparseStatus_t cusparseSpSV_solve(cusparseHandle_t, cusparseOperation_t, const void*, cusparseSpMatDescr_t,
                                    cusparseDnVecDescr_t, cusparseDnVecDescr_t, cudaDataType,
                                    cusparseSpSVAlg_t, cusparseSpSVDescr_t);
cusparseStatus_t cusparseSpSM_createDescr(cusparseSpSMDescr_t*);
cusparseStatus_t cusparseSpSM_destroyDescr(cusparseSpSMDescr_t);
cusparseStatus_t cusparseSpSM_bufferSize(cusparseHandle_t, cusparseOperation_t, cusparseOperation_t,
                                         const void*, cusparseSpMatDescr_t, cusparseDnMatDescr_t,
                                         cusparseDnMatDescr_t, cudaDataType, cusparseSpSMAlg_t,
                                         cusparseSpSMDescr_t, std::size_t*);
cusparseStatus_t cusparseSpSM_analysis(cusparseHandle_t, cusparseOperation_t, cusparseOperation_t,
                                       const void*, cusparseSpMatDescr_t, cusparseDnMatDescr_t,
                                       cusparseDnMatDescr_t, cudaDataType, cusparseSpSMAlg_t,
                                       cusparseSpSMDescr_t, void*);
cusparseStatus_t cusparseSpSM_solve(cusparseHandle_t, cusparseOperation_t, cusparseOperation_t, const void*,
                                    cusparseSpMatDescr_t, cusparseDnMatDescr_t, cusparseDnMatDescr_t,
                                    cudaDataType, cusparseSpSMAlg_t, cusparseSpSMDescr_t);
}  // namespace api

namespace {

class LevelSolver final : public TriangularSolver {
 public:
  LevelSolver(const CompressedRows& matrix, Triangle triangle)
      : matrix_(matrix), described_(describe_sparse(matrix)) {
    auto fill = triangle == Triangle::lower ? CUSPARSE_FILL_MODE_LOWER : CUSPARSE_FILL_MODE_UPPER;
    auto diagonal = CUSPARSE_DIAG_TYPE_NON_UNIT;
    const auto set = GPULAB_CUSPARSE(SpMatSetAttribute);
    check(set(described_.get(), CUSPARSE_SPMAT_FILL_MODE, &fill, sizeof fill));
    check(set(described_.get(), CUSPARSE_SPMAT_DIAG_TYPE, &diagonal, sizeof diagonal));
  }
  ~LevelSolver() override { forget_if_stale(); }

  void solve(const void* right, std::int64_t columns, void* result) override {
    as_one_launch("sparse solve", [&] {
      if (columns == 1) {
        solve_vector(right, result);
      } else {
        for (std::int64_t first = 0; first < columns; first += columns_at_once) {
          solve_block(right, columns, first, result);
        }
      }
    });
  }

 private:
  void forget_if_stale() {
    if (resets_ != library_handles().sparse.resets()) std::ignore = analysis_.release();
    resets_ = library_handles().sparse.resets();
  }

  // Analysing costs many solutions, and a preconditioner is applied again and again.
  void solve_vector(const void* right, void* result) {
    const auto run = [&](auto routine, cusparseSpSVDescr_t analysis, auto... rest) {
      check(routine(cusparse_handle(), untransposed, unit_scalar(ElementType::float64), described_.get(),
                    right_.get(), result_.get(), data_type(matrix_.type), CUSPARSE_SPSV_ALG_DEFAULT, analysis,
                    rest...));
    };
    forget_if_stale();
    if (!analysis_) {
      right_ = describe_vector(matrix_, right, matrix_.rows);
      result_ = describe_vector(matrix_, result, matrix_.rows);
      auto analysis =
          create_descriptor(GPULAB_CUSPARSE(SpSV_createDescr), GPULAB_CUSPARSE(SpSV_destroyDescr));
      std::size_t bytes = 0;
      run(GPULAB_CUSPARSE(SpSV_bufferSize), analysis.get(), &bytes);
      workspace_ = sparse_workspace(bytes);
      run(GPULAB_CUSPARSE(SpSV_analysis), analysis.get(), workspace_.data());
      analysis_ = std::move(analysis);
    }
    check(GPULAB_CUSPARSE(DnVecSetValues)(right_.get(), const_cast<void*>(right)));
    check(GPULAB_CUSPARSE(DnVecSetValues)(result_.get(), result));
    run(GPULAB_CUSPARSE(SpSV_solve), analysis_.get());
  }

  void solve_block(const void* right, std::int64_t columns, std::int64_t first, void* result) {
    const auto known = describe_block(matrix_, right, matrix_.rows, columns, DenseOrder::by_columns, first);
    const auto unknown =
        describe_block(matrix_, result, matrix_.rows, columns, DenseOrder::by_columns, first);
    const auto analysis =
        create_descriptor(GPULAB_CUSPARSE(SpSM_createDescr), GPULAB_CUSPARSE(SpSM_destroyDescr));
    const auto run = [&](auto routine, auto... rest) {
      check(routine(cusparse_handle(), untransposed, untransposed, unit_scalar(ElementType::float64),
                    described_.get(), known.get(), unknown.get(), data_type(matrix_.type),
                    CUSPARSE_SPSM_ALG_DEFAULT, analysis.get(), rest...));
    };
    std::size_t bytes = 0;
    run(GPULAB_CUSPARSE(SpSM_bufferSize), &bytes);
    const Buffer workspace = sparse_workspace(bytes);
    run(GPULAB_CUSPARSE(SpSM_analysis), workspace.data());
    run(GPULAB_CUSPARSE(SpSM_solve));
  }

  CompressedRows matrix_;
  Owned<cusparseSpMatDescr> described_;
  Owned<cusparseDnVecDescr> right_, result_;
  Buffer workspace_;
  Owned<cusparseSpSVDescr> analysis_;
  int resets_ = 0;
};

}  // namespace

}  // namespace cuda

namespace cpu {

template <class Element>
static void substitute(const SparseRows<Element>& rows, Triangle triangle, const void* right,
                       std::int64_t columns, void* result) {
  const bool lower = triangle == Triangle::lower;
  for (std::int64_t column = 0; column < columns; ++column) {
    const Element* known = static_cast<const Element*>(right) + column * rows.matrix.rows;
    Element* unknown = static_cast<Element*>(result) + column * rows.matrix.rows;
    for (std::int64_t done = 0; done < rows.matrix.rows; ++done) {
      const std::int64_t row = lower ? done : rows.matrix.rows - 1 - done;
      const std::int64_t diagonal = lower ? rows.start(row + 1) - 1 : rows.start(row);
      const Element others = lower ? rows.weighted_sum(rows.start(row), diagonal, unknown, 1)
                                   : rows.weighted_sum(diagonal + 1, rows.start(row + 1), unknown, 1);
      unknown[row] = (known[row] - others) / rows.value(diagonal);
    }
  }
}

namespace {

class Substitution final : public TriangularSolver {
 public:
  Substitution(const CompressedRows& matrix, Triangle triangle) : matrix_(matrix), triangle_(triangle) {}

  void solve(const void* right, std::int64_t columns, void* result) override {
    as_one_launch("sparse", [&] {
      with_rows(matrix_, [&](const auto& rows) { substitute(rows, triangle_, right, columns, result); });
    });
  }

 private:
  CompressedRows matrix_;
  Triangle triangle_;
};

}  // namespace

}  // namespace cpu

std::unique_ptr<TriangularSolver> numerics::triangular_solver(const CompressedRows& matrix,
                                                              Triangle triangle) {
  if (!is_on_gpu()) return std::make_unique<cpu::Substitution>(matrix, triangle);
  device().stream().drain();
  return std::make_unique<cuda::LevelSolver>(matrix, triangle);
}

}  // namespace gpulab
