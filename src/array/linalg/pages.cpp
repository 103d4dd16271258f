#include "array/linalg/pages.hpp"

#include <cmath>

#include "array/convert.hpp"
#include "array/creation.hpp"
#include "array/linalg/norm.hpp"
#include "array/linalg/page_routines.hpp"
#include "array/linalg/solve.hpp"
#include "array/linalg/square_system.hpp"
#include "array/linalg/svd.hpp"
#include "array/reduce.hpp"
#include "runtime/assignment.hpp"

namespace gpulab {
namespace {

struct PageSolutions {
  Array x;
  double worst_ratio;  // of a page's smallest pivot to its largest, which bounds its rcond
};

// Both have the same type and pages, and those of `a` are not wide.
PageSolutions factor_and_solve(const Array& a, const Array& b) {
  const std::array results{ResultType{a.type(), a.shape()}, ResultType{b.type(), b.shape()}};
  // Not in place: a library's workspace may run short between two pages, and then this runs again.
  const auto parts = record_routine(std::array{a, b}, results,
                                    [pages = std::array{dense_of(a), dense_of(b)}](Operands& operands) {
                                      const auto copied = [&](std::size_t which) {
                                        void* copy = operands.create(which, pages[which].bytes());
                                        device().copy(copy, operands.read(which), pages[which].bytes());
                                        return pages[which].at(copy);
                                      };
                                      solve_pages(copied(0), copied(1));
                                    });
  const Array pivots = diagonal_of(parts[0]);
  const Array largest = largest_magnitude(pivots, pivots.shape().with(0, 1));
  const Array spread =
      where(equals(pivots, 0), filled_with(INFINITY, largest.type()), largest / op::abs(pivots));
  const double worst = read_number(max_of_all(spread));
  // A library's search for a pivot can lose a NaN.
  const Array has_nan = op::isnan(largest_magnitude(a, largest.shape()));
  return {where(has_nan, filled_with(NAN, a.type()), leading_block(parts[1], a.shape()[1], b.shape()[1])),
          1 / worst};
}

}  // namespace

Array page_of(const Array& a, const Shape& pages, std::int64_t index) {
  Layout layout;
  for (std::size_t dimension = 2; dimension < a.shape().rank(); ++dimension) {
    layout.shift(index / pages.stride(dimension) % a.shape()[dimension] * a.shape().stride(dimension));
  }
  const Shape shape{a.shape()[0], a.shape()[1]};
  layout.append({shape.count(), 1});
  return view(a, std::move(layout), shape);
}

Array with_page(const Array& a, std::int64_t index, const Array& page) {
  Layout region(index * page.count());
  region.append({page.count(), 1});
  return assign(a, region, page);
}

Array page_solution(const Array& a, const Array& b, const Shape& pages, bool warns) {
  const ElementType type = common_float(a.type(), b.type());
  const std::int64_t rows = a.shape()[0];
  const std::int64_t columns = a.shape()[1];
  const Shape shape = with_pages_of(pages, columns, b.shape()[1]);
  if (shape.count() == 0 || rows == 0) return filled_with(0, type, shape);
  // One matrix is factored once, with the pages of `b` side by side.
  if (a.shape().rank() == 2 && (warns || rows != columns)) {
    return solution(a, b.reshaped({rows, b.count() / rows})).reshaped(shape);
  }
  // Each such page fills the device by itself.
  if (rows > columns && rows >= 1 << 18) {
    Array x = filled_with(0, type, shape);
    for (std::int64_t index = 0; index < pages.count(); ++index) {
      x = with_page(x, index, solution(page_of(a, pages, index), page_of(b, pages, index)));
    }
    return x;
  }
  if (rows >= columns) {
    const auto [x, ratio] =
        factor_and_solve(expand(convert(a, type), with_pages_of(pages, rows, columns)),
                         expand(convert(b, type), with_pages_of(pages, rows, b.shape()[1])));
    if (rows == columns && warns) warn_if_singular(ratio, type);
    if (rows == columns || !(ratio <= 32 * epsilon_of(type))) return x;
  }
  return shortest_solution(convert(a, type), b);
}

Array page_inverse(const Array& a, bool warns) {
  const Array unit = identity(a.type(), a.shape()[0], a.shape()[0]);
  return page_solution(a, unit, with_pages_of(a.shape(), 1, 1), warns);
}

Array page_rcond(const Array& a) {
  if (a.count() == 0) return filled_with(INFINITY, real_of(a.type()), with_pages_of(a.shape(), 1, 1));
  const Array norm = one_norm(a);
  const Array rcond = 1 / (norm * one_norm(page_inverse(a, false)));
  return where(op::isnan(rcond) & op::isfinite(norm), filled_with(0, norm.type()), rcond);
}

}  // namespace gpulab
