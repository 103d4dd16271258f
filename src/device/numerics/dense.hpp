// Dense linear algebra on the present device, in the shape of the routines of BLAS and LAPACK.
#pragma once

#include <cstddef>
#include <cstdint>

#include "core/element_type.hpp"

namespace gpulab {

enum class Transpose : std::uint8_t { none, plain, conjugate };
enum class Triangle : std::uint8_t { lower, upper };

struct MatrixOperand {
  const void* data = nullptr;
  std::int64_t leading = 0;  // elements from one stored column to the next
  Transpose transpose = Transpose::none;
  std::int64_t page_stride = 0;  // 0 uses one matrix for every page
};

// result = left * right, column-major and dense; no size is zero.
struct Gemm {
  ElementType type = ElementType::float64;
  std::int64_t rows = 0;
  std::int64_t columns = 0;
  std::int64_t inner = 0;
  MatrixOperand left;
  MatrixOperand right;
  void* result = nullptr;
  std::int64_t pages = 1;
};

// Column-major with no gaps, of a floating-point type; no size is zero.
struct Dense {
  ElementType type = ElementType::float64;
  std::int64_t rows = 0;
  std::int64_t columns = 0;
  std::int64_t pages = 1;  // more only where a routine says so
  void* data = nullptr;

  std::int64_t diagonal_length() const { return rows < columns ? rows : columns; }
  std::size_t page_bytes() const { return static_cast<std::size_t>(rows * columns) * size_of(type); }
  std::size_t bytes() const { return page_bytes() * static_cast<std::size_t>(pages); }

  Dense at(const void* memory) const { return {type, rows, columns, pages, const_cast<void*>(memory)}; }

  void* column(std::int64_t index) const {
    return static_cast<std::byte*>(data) + index * rows * size_of(type);
  }

  // Null data stays null.
  Dense page(std::int64_t index) const {
    auto* start = static_cast<std::byte*>(data);
    return {type, rows, columns, 1, start == nullptr ? start : start + index * page_bytes()};
  }
};

// The letter that starts the names of a type's routines: s, d, c or z.
constexpr char routine_letter(ElementType type) {
  return "sdcz"[(is_complex(type) ? 2 : 0) + (is_single(type) ? 0 : 1)];
}

constexpr std::int64_t fewest_for_svd_in_place = 80;  // columns; with fewer it gains nothing
constexpr std::int64_t most_for_batched_svd = 32;     // rows; cuSOLVER's own limit

// Pointers are device pointers. Each routine works in place, as its namesake does, and is ordered with the
// device's other work. One that runs out of memory has written nothing to its inputs. The iterative ones need
// finite elements.
namespace numerics {

void gemm(const Gemm& product);

// Row k was exchanged with one-based row pivots[k]. A zero pivot is no error.
void getrf(const Dense& a, std::int64_t* pivots);
void getrs(const Dense& a, const std::int64_t* pivots, Transpose transpose, const Dense& b);

// Of the lower triangle, which is twice as fast on a GPU. `failed_at` gets 0, or the order of the first
// leading block that is not positive definite.
void potrf(const Dense& a, std::int32_t* failed_at);

// b = op(a) \ b. A zero on the diagonal is divided by.
void trsm(const Dense& a, Triangle triangle, Transpose transpose, const Dense& b);

void geqrf(const Dense& a, void* tau);

// Turns the reflectors in the first `count` columns into the leading columns of Q.
void ungqr(const Dense& a, std::int64_t count, const void* tau);

// b = Q * b, or Q' * b. `a` is not wide.
void unmqr(const Dense& a, const void* tau, Transpose transpose, const Dense& b);

// Over pages, none wide: by getrf if they are square, or else by geqrf, whose factors `a` keeps.
// The leading rows of each page of `b` get its solution.
void solve_pages(const Dense& a, const Dense& b);

// Over pages, none wide; `a` is left as it was. `values` descend. `u` is square or like `a`, and `v`
// is V, not V'; without data for those two, only values are computed.
void gesvd(const Dense& a, const Dense& values, const Dense& u, const Dense& v);

// The same for one page and with vectors, by the quickest method, which overwrites `a`. False if that
// does not suit the matrix.
bool try_gesvd_in_place(const Dense& a, void* values, const Dense& u, const Dense& v);

// To real tridiagonal and upper bidiagonal form, with the reflectors left in `a`, which is not wide.
// `bands` gets the diagonal, and a column later the one beside it. `taus` gets Q's factors, and a column
// later P's.
void hetrd(const Dense& a, const Dense& bands, void* taus);
void gebrd(const Dense& a, const Dense& bands, const Dense& taus);

// `values` ascend; with `vectors`, `a` gets them.
void heevd(const Dense& a, void* values, bool vectors);

// `values` are complex. `vectors` may be null; for a real `a` they are real, and a conjugate pair
// shares two columns, its real and imaginary parts.
void geev(const Dense& a, void* values, void* vectors);

}  // namespace numerics
}  // namespace gpulab
