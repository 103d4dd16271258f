// Solves (A - shift * B) * x = b to rounding, for eigs and svds. A sparse A is only multiplied by.
#include <array>
#include <cmath>
#include <limits>

#include "array/convert.hpp"
#include "array/creation.hpp"
#include "array/linalg/matrix.hpp"
#include "array/linalg/norm.hpp"
#include "builtins/arguments.hpp"
#include "builtins/sparse/arguments.hpp"
#include "builtins/sparse/iterative/operators.hpp"
#include "builtins/sparse/iterative/vectors.hpp"
#include "core/host.hpp"
#include "runtime/evaluation.hpp"
#include "runtime/written_kernel.hpp"

namespace gpulab::iterative {
namespace {

// For a Hermitian system, and then for any other the quicker and the surer one.
enum class InnerMethod : std::uint8_t { none, conjugate, biconjugate, craig };

// Where the iteration has ended exactly, further steps change nothing.
Array ratio_or_zero(const Array& above, const Array& below) {
  static constexpr ScalarOp ratio{"ratio", "b == R(0) ? R(0) : a / b", Cost::division};
  return apply(ratio, above.type(), above.shape(), {&above, &below});
}

Operator shifted_product(const Call& call, const Value& matrix, const Array& shift) {
  const Operator mass =
      is_placeholder(call[1]) ? [](const Array& vector) { return vector; } : square_operator(call, call[1]);
  return [mass, shift, own = square_operator(call, matrix)](const Array& vector) {
    return own(vector) - shift * mass(vector);
  };
}

// Each row is divided by the sum of its magnitudes. That preconditions, and makes the residual over the
// solution's length a backward error.
class ShiftedSystem {
 public:
  explicit ShiftedSystem(const Call& call)
      : call_(call),
        right_(to_array(call[4])),
        sums_(to_array(call[3])),
        shift_(to_array(call[2])),
        product_(shifted_product(call, call[0], shift_)),
        scale_(read_number(euclidean_norm(right_ / sums_))) {}

  // The recurrences drift from the true residual, so each round starts again from that.
  std::optional<Array> solve(InnerMethod method) const {
    constexpr int most_rounds = 6;
    constexpr double allowed_roundings = 32;
    // The steps that a basis takes past a breakdown, and then drops, bring NaN.
    if (scale_ == 0 || !std::isfinite(scale_)) return right_;
    Array x = filled_with(0, right_.type(), right_.shape());
    for (int round = 0; round < most_rounds; ++round) {
      if (!improve(x, method)) break;
      if (read_number(euclidean_norm(residual_at(x)) / euclidean_norm(x)) <= allowed_roundings * epsilon)
        return x * scale_;
    }
    return std::nullopt;
  }

 private:
  static constexpr double epsilon = std::numeric_limits<double>::epsilon();

  Array residual_at(const Array& x) const { return (right_ / scale_ - product_(x)) / sums_; }

  // B is Hermitian wherever it is a function.
  Operator adjoint_product() const {
    const auto turned = [](const Value& value) {
      if (is_sparse(value)) return Value(sparse::to_sparse(value)->transposed(true));
      return is_placeholder(value) || !has_elements(value) ? value : Value(adjoint(to_array(value)));
    };
    return shifted_product(call_, turned(call_[0]), is_complex(shift_.type()) ? op::conj(shift_) : shift_);
  }

  bool improve(Array& x, InnerMethod method) const {
    Array residual = residual_at(x);
    const Operator adjoint = method == InnerMethod::conjugate ? product_ : adjoint_product();
    const bool is_craig = method == InnerMethod::craig;
    const bool has_shadows = method == InnerMethod::biconjugate;
    Array direction = is_craig ? adjoint(residual / sums_) : residual;
    // These two follow the adjoint system, in the biconjugate method alone.
    Array shadow = has_shadows ? residual : shift_;
    Array shadow_direction = shadow;
    const auto conjugate = [](const Array& a) { return is_complex(a.type()) ? op::conj(a) : a; };
    const auto measure = [&] {
      return inner(has_shadows ? shadow : residual, is_craig ? residual : sums_ * residual);
    };
    Array size = measure();

    const auto step = [&] {
      const Array image = product_(direction);
      const Array advance = ratio_or_zero(
          size, inner(has_shadows ? shadow_direction : direction, is_craig ? direction : image));
      x = x + advance * direction;
      residual = residual - advance * (image / sums_);
      if (has_shadows) shadow = shadow - conjugate(advance) * (adjoint(shadow_direction) / sums_);
    };
    const auto turn = [&] {
      const Array before = std::exchange(size, measure());
      const Array kept = ratio_or_zero(size, before);
      direction = (is_craig ? adjoint(residual / sums_) : residual) + kept * direction;
      if (has_shadows) shadow_direction = shadow + conjugate(kept) * shadow_direction;
    };
    // Without rounding, each method would end after a step for each row.
    constexpr std::int64_t steps_per_look = 8;
    const std::int64_t limit = (has_shadows ? 2 : 20) * (x.count() + 100);
    for (std::int64_t done = 0; done < limit; done += steps_per_look) {
      host().poll_interrupt();
      for (std::int64_t k = 0; k < steps_per_look; ++k) {
        step();
        evaluate(std::array{x, residual, shadow});
        turn();
        evaluate(std::array{direction, shadow_direction});
      }
      const auto lengths = read_together({euclidean_norm(residual), euclidean_norm(x)});
      if (!std::isfinite(lengths[0].real() + lengths[1].real())) return false;
      if (lengths[0].real() <= epsilon * lengths[1].real()) return true;
    }
    return false;
  }

  const Call& call_;
  Array right_, sums_, shift_;
  Operator product_;
  double scale_;
};

// Takes A, B or [], the shift, the sums of each row's magnitudes, b and the first method to try. A may be a
// function if the system is Hermitian, and B is always Hermitian. Gives x and the method that found it, or 0.
void solve_shifted(Call& call) {
  const ShiftedSystem system(call);
  auto method = static_cast<InnerMethod>(numbers_of(call[5]).at(0));
  std::optional<Array> x = system.solve(method);
  if (!x && method == InnerMethod::biconjugate) x = system.solve(method = InnerMethod::craig);
  call.give(x ? *x : to_array(call[4]));
  call.give(whole(static_cast<int>(x ? method : InnerMethod::none)));
}

// Takes a full A, a full B or [], and the shift. Gives LU factors and pivots, in one copy of the matrix.
void factor_shifted(Call& call) {
  const Array a = to_array(call[0]);
  const std::int64_t order = a.shape()[0];
  const Array mass = is_placeholder(call[1]) ? identity(real_of(a.type()), order, order) : to_array(call[1]);
  const Array shifted = a - to_array(call[2]) * mass;
  const std::array results{ResultType{shifted.type(), a.shape()}, ResultType{ElementType::int64, {order, 1}}};
  for (Array& part : record_routine({&shifted, 1}, results, [matrix = dense_of(shifted)](Operands& operands) {
         void* pivots = operands.create(1, matrix.rows * sizeof(std::int64_t));
         numerics::getrf(matrix.at(operands.modify(0, 0)), static_cast<std::int64_t*>(pivots));
       }))
    call.give(std::move(part));
}

// Takes those two, and a column of the factors' type.
void solve_factored(Call& call) {
  const Array factors = to_array(call[0]);
  const Array right = convert(to_array(call[2]), factors.type());
  call.give(record_routine({factors, to_array(call[1]), right}, {right.type(), right.shape()},
                           [matrix = dense_of(factors), side = dense_of(right)](Operands& operands) {
                             numerics::getrs(matrix.at(operands.read(0)),
                                             static_cast<const std::int64_t*>(operands.read(1)),
                                             Transpose::none, side.at(operands.modify(0, 2)));
                           }));
}

// Runs a kernel that gives a number for each row of a sparse matrix, with no copy of its entries.
Array over_rows(const Value& matrix, std::string_view function, const Array& column) {
  const Compressed rows = sparse::to_sparse(matrix)->by_rows();
  const std::int64_t count = rows.starts.count() - 1;
  if (rows.values.count() == 0) return filled_with(0, ElementType::float64, {count, 1});
  const std::string kernel = fmt::format("{}<{}, {}>", function, device_type_name(rows.values.type()),
                                         device_type_name(rows.indices.type()));
  return record_routine({rows.starts, rows.indices, rows.values, column}, {ElementType::float64, {count, 1}},
                        [=](Operands& operands) {
                          run_kernel(sparse::entries_library, kernel, threads_over(count),
                                     {operands.read(0), operands.read(1), operands.read(2), operands.read(3),
                                      count, operands.create(0, count * sizeof(double))});
                        });
}

// abs(A) * x, for a real x.
void magnitudes_times(Call& call) { call.give(over_rows(call[0], "multiply_magnitudes", to_array(call[1]))); }

void is_sparse_hermitian(Call& call) {
  const Array unused = filled_with(0, ElementType::float64);
  call.give(truth(!is_any(differs(over_rows(call[0], "count_unmirrored", unused), 0))));
}

const FullAndSparseFamily shifted_family{
    {"solve_shifted", 6, 6, solve_shifted, Reach::internal, 2},
    {"factor_shifted", 3, 3, factor_shifted, Reach::internal, 2},
    {"solve_factored", 3, 3, solve_factored, Reach::internal},
    {"magnitudes_times", 2, 2, magnitudes_times, Reach::internal},
    {"is_sparse_hermitian", 1, 1, is_sparse_hermitian, Reach::internal},
};

}  // namespace
}  // namespace gpulab::iterative
