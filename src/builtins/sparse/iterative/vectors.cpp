#include "builtins/sparse/iterative/vectors.hpp"

#include <tuple>

#include "array/elementwise.hpp"
#include "array/linalg/norm.hpp"
#include "array/linalg/product.hpp"
#include "array/reduce.hpp"
#include "array/slices.hpp"
#include "runtime/routine.hpp"
#include "runtime/written_kernel.hpp"

namespace gpulab::embedded {
extern const std::string_view iterative_solvers_cuh;
}

namespace gpulab::iterative {

constexpr DeviceLibrary solvers_library{&embedded::iterative_solvers_cuh};

std::vector<std::complex<double>> read_together(const std::vector<Array>& arrays) {
  constexpr std::size_t arrays_in_a_launch = 40;
  std::vector<std::pair<std::int64_t, std::int64_t>> counts_and_kinds;
  std::int64_t count = 0;
  for (const Array& array : arrays) {
    counts_and_kinds.emplace_back(array.count(), size_of(array.type()) + (is_complex(array.type()) ? 1 : 0));
    count += array.count();
  }
  std::vector<std::complex<double>> numbers(count);
  const auto compute = [counts_and_kinds, count](Operands& operands) {
    auto* next = static_cast<std::complex<double>*>(operands.create(0, count * sizeof(std::complex<double>)));
    for (std::size_t index = 0; index < counts_and_kinds.size();) {
      Extents parts(3 * arrays_in_a_launch, 0);
      const void* destination = next;
      for (std::size_t at = 0; at < parts.size() && index < counts_and_kinds.size(); at += 3, ++index) {
        parts[at] = reinterpret_cast<std::intptr_t>(operands.read(index));
        std::tie(parts[at + 1], parts[at + 2]) = counts_and_kinds[index];
        next += parts[at + 1];
      }
      run_kernel(solvers_library, "collect", threads_over(1), {parts, destination});
    }
  };
  const ResultType result{ElementType::complex128, {count, 1}};
  download(record_routine(arrays, {&result, 1}, compute).front(), numbers.data());
  return numbers;
}

Orthogonalised orthogonalised(const Array& columns, const Array& vector) {
  const auto conjugate = [](const Array& array) {
    return is_complex(array.type()) ? op::conj(array) : array;
  };
  const auto coordinates_of = [&](const Array& column) {
    return as_column(conjugate(gpulab::product(as_row(conjugate(column)), columns)));
  };
  const Array coordinates = coordinates_of(vector);
  const Array rough = vector - gpulab::product(columns, coordinates);
  const Array correction = coordinates_of(rough);
  const Array rest = rough - gpulab::product(columns, correction);
  return {coordinates, correction, rest, euclidean_norm(rest)};
}

Array inner(const Array& one, const Array& other) {
  return sum_of_all((is_complex(one.type()) ? op::conj(one) : one) * other);
}

Array column_of(const std::vector<double>& numbers) {
  return upload(ElementType::float64, {std::ssize(numbers), 1}, numbers.data());
}

}  // namespace gpulab::iterative
