// Converts sparse matrices between classes, to the device, and to full ones.
#include "array/convert.hpp"
#include "array/sparse/matrix.hpp"
#include "builtins/arguments.hpp"
#include "builtins/sparse/arguments.hpp"

namespace gpulab::sparse {
namespace {

void cast(Call& call) {
  if (call.size() == 2 && (is_option(call[1], "double") || is_option(call[1], "logical"))) {
    call.results = function_named(std::get<std::string>(call[1]))(call.arguments.first(1));
    return;
  }
  if (!ends_like_sparse(call)) return call_on_full(call, FirstResult::full);
  const ElementType type = type_of_matrix(call.arguments.back());
  const Sparse source = to_sparse(call[0]);
  const Array values = convert_class(call.name, source->values(), real_of(type));
  call.give(with_values(*source, is_complex(type) ? convert(values, type) : values));
}

void to_own_class(Call& call) {
  const Sparse matrix = to_sparse(call[0]);
  const ElementType type = call.name == "logical" ? ElementType::logical : ElementType::float64;
  if (real_of(matrix->type()) == type) return call.give(matrix);
  call.give(with_values(*matrix, convert_class(call.name, matrix->values(), type)));
}

void refuse_class(Call& call) {
  fail("type:unsupported", "{0}: a sparse matrix is double or logical. Use {0}(full(x))", call.name);
}

// Most matrices come for products, which want rows. A very tall one would take more room that way.
void to_device(Call& call) {
  const Sparse matrix = to_sparse(call[0]);
  if (std::holds_alternative<HostSparse>(call[0]) && matrix->shape()[0] <= matrix->entry_count())
    matrix->by_rows();
  call.give(matrix);
}

void full(Call& call) { call.give(to_full(call[0])); }

const FullAndSparseFamily full_family{{"full", 1, 1, full}};

const SparseFamily sparse_conversion_family{
    {"gpuArray", 1, 1, to_device},  {"double", 1, 1, to_own_class}, {"logical", 1, 1, to_own_class},
    {"single", 1, 1, refuse_class}, {"cast", 2, 3, cast},
};

}  // namespace
}  // namespace gpulab::sparse
