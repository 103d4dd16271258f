#include "array/linalg/product.hpp"

#include "array/convert.hpp"
#include "array/creation.hpp"
#include "array/linalg/matrix.hpp"
#include "array/linalg/multiply.hpp"
#include "array/realness.hpp"
#include "array/reduce.hpp"
#include "runtime/written_kernel.hpp"

namespace gpulab {
namespace {

// A factor as the library will read it. A transpose or a block of a matrix is read where it lies.
struct Factor {
  Array source;
  std::int64_t offset = 0;
  MatrixOperand operand;
};

// The matrix or pages that `a` is a pending transpose of.
std::optional<Array> under_transpose(const Array& a) {
  const auto strided = as_strided(a);
  const Dense pages = dense_of(a);
  Layout turned;
  turned.append({pages.rows, pages.columns});
  turned.append({pages.columns, 1});
  turned.append({pages.pages, pages.rows * pages.columns});
  if (!strided || strided->layout != turned || strided->source.count() != a.count()) return std::nullopt;
  return strided->source;
}

bool is_adjoint_of(const Array& a, const Array& other) {
  const auto plain = is_complex(a.type()) ? op::conj.under(a) : a;
  const auto source = plain ? under_transpose(*plain) : std::nullopt;
  return source && &source->node() == &other.node();
}

Factor as_factor(const Array& a) {
  const auto [type, rows, columns, pages, data] = dense_of(a);
  const std::int64_t page = pages > 1 ? rows * columns : 0;
  if (const auto plain = op::conj.under(a)) {
    Factor factor = as_factor(*plain);
    if (factor.operand.transpose == Transpose::plain) {
      factor.operand.transpose = Transpose::conjugate;
      return factor;
    }
  }
  if (const auto source = under_transpose(a); source && pages > 1) {
    return {*source, 0, {nullptr, columns, Transpose::plain, page}};
  }
  const auto strided = pages == 1 ? as_strided(a) : std::nullopt;
  // A pending source would be evaluated whole, which a small part of it does not justify.
  if (strided && (!strided->source.node().is_pending() || strided->source.count() == a.count())) {
    const auto& axes = strided->layout.axes();
    const std::int64_t offset = strided->layout.offset();
    if (axes.size() == 1 && axes[0].stride == 1) return {strided->source, offset, {nullptr, rows}};
    if (axes.size() == 2 && axes[0].extent == rows) {
      if (axes[0].stride == 1 && axes[1].stride >= rows)
        return {strided->source, offset, {nullptr, axes[1].stride}};
      if (axes[1].stride == 1 && axes[0].stride >= columns)
        return {strided->source, offset, {nullptr, axes[0].stride, Transpose::plain}};
    }
  }
  return {a, 0, {nullptr, rows, Transpose::none, page}};
}

// Each factor has the result's pages, or one.
Array library_product(const Array& left, const Array& right, const ResultType& result) {
  const Factor first = as_factor(convert(left, result.type));
  const Factor second = as_factor(convert(right, result.type));
  const Gemm sizes{
      result.type,   result.shape[0], result.shape[1], left.shape()[1],
      first.operand, second.operand,  nullptr,         with_pages_of(result.shape, 1, 1).count()};
  const bool hermitian = sizes.pages == 1 && sizes.rows == sizes.columns &&
                         (is_adjoint_of(left, right) || is_adjoint_of(right, left));
  const bool may_stay_real = is_complex(result.type) && !is_surely_complex(left) && !is_surely_complex(right);
  const std::array offsets{first.offset, second.offset};
  return record_routine(
      {first.source, second.source}, result, [sizes, offsets, hermitian, may_stay_real](Operands& operands) {
        const std::size_t element = size_of(sizes.type);
        Gemm gemm = sizes;
        gemm.left.data = static_cast<const std::byte*>(operands.read(0)) + offsets[0] * element;
        gemm.right.data = static_cast<const std::byte*>(operands.read(1)) + offsets[1] * element;
        gemm.result = operands.create(0, gemm.rows * gemm.columns * gemm.pages * element);
        multiply(gemm);
        if (may_stay_real) keep_real(gemm);
        if (!hermitian) return;
        run_kernel(linalg_kernels_library, kernel_name("make_hermitian", gemm.type),
                   threads_over(gemm.rows * gemm.rows), {gemm.result, gemm.rows});
      });
}

// Where one factor's pages are vectors, as a sum that fuses with what makes the factors.
Array summed_product(const Array& left, const Array& right) {
  const bool by_column = right.shape()[1] == 1;
  const Array terms = by_column ? left * right.reshaped(with_pages_of(right.shape(), 1, right.shape()[0]))
                                : left.reshaped(with_pages_of(left.shape(), left.shape()[1], 1)) * right;
  return sum_into(terms, terms.shape().with(by_column ? 1 : 0, 1));
}

}  // namespace

Array product(const Array& left, const Array& right) {
  const std::int64_t inner = left.shape()[1];
  const ResultType result{common_float(left.type(), right.type()), {left.shape()[0], right.shape()[1]}};
  if (inner == 0 || result.shape.count() == 0) return filled_with(0, result.type, result.shape);
  // Outer and inner products fuse with what makes their factors.
  if (inner == 1) return left * right;
  if (result.shape.is_scalar()) return sum_of_all(left.reshaped({inner, 1}) * right);
  // The library would need a converted copy of the whole matrix.
  const Array& matrix = result.shape[1] == 1 ? left : right;
  if (result.shape.is_vector() && matrix.type() != result.type) return summed_product(left, right);
  return library_product(left, right, result);
}

Array gram_of(const Array& a) { return product(adjoint(a), a); }

Array page_product(const Array& left, const Array& right) {
  const std::int64_t inner = left.shape()[1];
  const Shape pages = expanded_pages("pagemtimes", left.shape(), right.shape());
  if (pages.is_scalar()) return product(left, right);
  const ResultType result{common_float(left.type(), right.type()),
                          with_pages_of(pages, left.shape()[0], right.shape()[1])};
  if (inner == 0 || result.shape.count() == 0) return filled_with(0, result.type, result.shape);
  if (inner == 1) return left * right;
  if (result.shape.count() == pages.count()) return summed_product(left, right);
  const auto with_every_page = [&](const Array& a) {
    return a.shape().rank() == 2 ? a : expand(a, with_pages_of(pages, a.shape()[0], a.shape()[1]));
  };
  return library_product(with_every_page(left), with_every_page(right), result);
}

Shape expanded_pages(std::string_view name, const Shape& first, const Shape& second) {
  for (std::size_t dimension = 2; dimension < first.rank(); ++dimension) {
    if (first[dimension] != second[dimension] && first[dimension] != 1 && second[dimension] != 1) {
      fail("size:mismatch", "{}: dimensions past the second must agree, or be 1; got {} and {}", name,
           to_string(first), to_string(second));
    }
  }
  return expanded_shape(name, with_pages_of(first, 1, 1), with_pages_of(second, 1, 1));
}

}  // namespace gpulab
