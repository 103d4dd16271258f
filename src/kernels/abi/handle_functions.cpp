// The table's functions by which a MEX file turns a gpuArray into a handle, and back.
#include "builtins/sparse/arguments.hpp"
#include "kernels/abi/handles.hpp"

namespace gpulab {
namespace {

void to_handle(Call& call) {
  const Value array = is_sparse(call[0]) ? Value(sparse::to_sparse(call[0])) : to_array(with_codes(call[0]));
  call.give(whole(make_handle(array)));
}

void from_handle(Call& call) {
  const std::vector<double> numbers = numbers_of(call[0]);
  const bool is_handle = numbers.size() == 1 && numbers[0] >= 1 && numbers[0] < 0x1p53;
  call.give(value_of(is_handle ? static_cast<gpulab_handle>(numbers[0]) : 0));
}

// Built MEX files hold these names.
const Family exchange_family{
    {"make_handle", 1, 1, to_handle, Reach::internal},
    {"array_of_handle", 1, 1, from_handle, Reach::internal},
};
const SparseFamily exchange_sparse_family{{"make_handle", 1, 1, to_handle}};

}  // namespace
}  // namespace gpulab
