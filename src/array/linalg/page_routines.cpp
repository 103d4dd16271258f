#include "array/linalg/page_routines.hpp"

#include "array/linalg/matrix.hpp"
#include "array/workspace.hpp"
#include "device/buffer.hpp"
#include "runtime/written_kernel.hpp"

namespace gpulab {

namespace embedded {
extern const std::string_view small_pages_cuh;
}

namespace {

constexpr DeviceLibrary small_pages_library{&embedded::small_pages_cuh, &linalg_numbers_library};

// Small blocks spread a few thousand pages over the whole device.
LaunchShape thread_per_page(std::int64_t pages) {
  LaunchShape shape = threads_over(4 * pages);
  shape.block[0] /= 4;
  return shape;
}

// For small pages cuSOLVER wants a square U, whether or not that is asked for, and up to three more.
void decompose_in_pieces(const Dense& a, const Dense& values, const Dense& u, const Dense& v) {
  const std::size_t page_bytes = a.rows <= most_for_batched_svd ? 4 * a.rows * a.rows * size_of(a.type) : 1;
  const std::int64_t piece = piece_length(a.pages, page_bytes, a.bytes());
  for (std::int64_t first = 0; first < a.pages; first += piece) {
    const auto part = [&](const Dense& whole) {
      Dense pages = whole.page(first);
      pages.pages = std::min(piece, a.pages - first);
      return pages;
    };
    numerics::gesvd(part(a), part(values), part(u), part(v));
  }
}

}  // namespace

void solve_pages(const Dense& a, const Dense& b) {
  if (a.rows != a.columns || a.rows > 6 || b.columns > 16) return numerics::solve_pages(a, b);
  run_kernel(small_pages_library, kernel_name("eliminate_pages", a.type), thread_per_page(a.pages),
             {a.data, b.data, a.rows, b.columns, a.pages});
}

void decompose_pages(const Dense& a, const Dense& values, const Dense& u, const Dense& v) {
  const std::int64_t widest = std::max(a.columns, u.columns);
  // One thread on a long page loses to the library unless there are many such pages.
  const bool suits_threads =
      a.pages > 1 && widest <= 8 && a.rows <= 4096 && a.rows * widest * widest <= 256 * a.pages;
  if (!suits_threads) return decompose_in_pieces(a, values, u, v);
  const bool vectors = u.data != nullptr;
  const Buffer spare_u(vectors ? 0 : a.bytes());
  const Buffer spare_v(vectors ? 0 : v.bytes());
  run_kernel(small_pages_library, kernel_name("rotate_pages", a.type), thread_per_page(a.pages),
             {a.data, Extents{a.rows, a.columns, widest}, a.pages, values.data,
              vectors ? u.data : spare_u.data(), vectors ? v.data : spare_v.data()});
}

}  // namespace gpulab
