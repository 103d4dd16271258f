// The iteration of eigs and svds: Arnoldi's method, restarted with the unwanted Ritz values as shifts.
#include <algorithm>
#include <cmath>
#include <numeric>

#include "array/convert.hpp"
#include "array/linalg/matrix.hpp"
#include "builtins/arguments.hpp"
#include "builtins/sparse/iterative/krylov_basis.hpp"

namespace gpulab::krylov {
namespace {

// The positions of `values`, best first. `part` is 'abs', 'real', 'imag' or 'imagabs'; `end` is 1 for the
// largest, -1 for the smallest, and 0 for each in turn. Conjugates that tie stay side by side. Where the
// operator inverts A - sigma - offset, magnitudes are taken as if it had no `offset`.
std::vector<int> by_preference(const std::vector<Number>& values, std::string_view part, double end,
                               double offset) {
  std::vector<double> keys;
  keys.reserve(values.size());
  for (const Number value : values) {
    const double imaginary = part == "imag" ? value.imag() : std::abs(value.imag());
    keys.push_back((end < 0 ? -1 : 1) * (part == "abs"    ? std::abs(value) / std::abs(1.0 + offset * value)
                                         : part == "real" ? value.real()
                                                          : imaginary));
  }
  std::vector<int> positions(values.size());
  std::iota(positions.begin(), positions.end(), 0);
  std::ranges::stable_sort(positions, [&](int one, int other) {
    return keys[one] == keys[other] ? std::abs(values[one]) > std::abs(values[other])
                                    : keys[one] > keys[other];
  });
  if (end != 0) return positions;
  std::vector<int> alternating(positions.size());
  for (std::size_t k = 0; k < positions.size(); ++k)
    alternating[k] = positions[k % 2 == 0 ? k / 2 : positions.size() - 1 - k / 2];
  return alternating;
}

// The Ritz values of a full basis, and how far each is from being an eigenvalue.
struct Estimates {
  Estimates(const HostMatrix& projection, Symmetry symmetry) {
    const int steps = projection.columns;
    const RitzPairs pairs = ritz_pairs(projection, symmetry, 1);
    values = pairs.values;
    for (int k = 0; k < steps; ++k) {
      residuals.push_back(std::abs(projection(steps, steps - 1) * pairs.vectors(0, k)));
      largest = std::max(largest, std::abs(values[k]));
    }
  }

  std::vector<Number> values;
  std::vector<double> residuals;
  double largest = 0;
};

// Restarts with all but the first `spared` of `order` as shifts. False if none of them can be filtered out.
bool filter_out(KrylovBasis& basis, const Estimates& estimates, std::vector<int> order, int spared,
                Symmetry symmetry) {
  const auto is_pair = [&](int k) { return symmetry == Symmetry::real && estimates.values[k].imag() != 0; };
  std::vector<int> unwanted(order.begin() + spared, order.end());
  // The least accurate go first, which keeps the steps stable.
  std::ranges::stable_sort(unwanted, std::greater(), [&](int k) { return estimates.residuals[k]; });
  std::vector<Number> shifts;
  auto kept = static_cast<int>(order.size());
  for (auto at = unwanted.begin(); at != unwanted.end() && estimates.residuals[*at] > 0; ++at) {
    const Number value = estimates.values[*at];
    // A pair goes as one, and stays if half of it is spared.
    const auto is_partner = [&](int k) {
      return std::abs(k - *at) == 1 && estimates.values[k] == std::conj(value);
    };
    if (is_pair(*at) && std::none_of(at + 1, unwanted.end(), is_partner)) continue;
    shifts.push_back(value);
    kept -= is_pair(*at) ? 2 : 1;
  }
  if (shifts.empty()) return false;
  basis.restart(shifts, kept);
  return true;
}

// Takes the operator, a start vector of the type to work in, whether the operator is Hermitian, the part that
// matters, and [count, columns of the basis, tolerance, restarts, end, offset]. Gives a row with each value's
// real part, its imaginary part and whether it converged, best first; and then the vectors.
void krylov_eigenvalues(Call& call) {
  const Array start = to_array(call[1]);
  const ElementType type = start.type();
  const Symmetry symmetry = numbers_of(call[2])[0] != 0 ? Symmetry::hermitian
                            : is_complex(type)          ? Symmetry::none
                                                        : Symmetry::real;
  const std::vector<double> settings = numbers_of(call[4]);
  const auto count = static_cast<int>(settings.at(0));
  const auto steps = static_cast<int>(settings.at(1));
  const double tolerance = std::max(settings.at(2), epsilon_of(type));
  const iterative::Operator matrix = iterative::square_operator(call, call[0]);
  KrylovBasis basis([&](const Array& vector) { return convert(matrix(vector), type); }, start, steps,
                    symmetry);

  std::vector<int> order;
  std::vector<double> outcome;
  for (std::int64_t cycle = 1;; ++cycle) {
    basis.fill();
    const Estimates estimates(basis.projection(), symmetry);
    order = by_preference(estimates.values, std::get<std::string>(call[3]), settings.at(4), settings.at(5));
    // No residual could be small beside a value of zero.
    const double least = std::pow(epsilon_of(type), 2.0 / 3) * estimates.largest;
    int converged = 0;
    outcome.clear();
    for (int k = 0; k < count; ++k) {
      const Number value = estimates.values[order[k]];
      const bool is_found = estimates.residuals[order[k]] <= tolerance * std::max(std::abs(value), least);
      converged += is_found ? 1 : 0;
      outcome.insert(outcome.end(), {value.real(), value.imag(), is_found ? 1.0 : 0.0});
    }
    // Neighbours of the wanted values are kept too, since they widen the gap to the rest.
    const int spare = steps - count;
    const int spared = count + std::clamp(spare / 4 + converged, 0, std::max((spare - 1) / 2, 0));
    if (converged == count || static_cast<double>(cycle) >= settings.at(3) ||
        !filter_out(basis, estimates, order, spared, symmetry))
      break;
  }
  call.give(row_of(outcome));
  if (call.outputs < 2) return;
  const HostMatrix vectors = ritz_pairs(basis.projection(), symmetry, steps).vectors;
  HostMatrix weights(steps, count);
  for (int k = 0; k < count; ++k) {
    for (int row = 0; row < steps; ++row) weights(row, k) = vectors(row, order[k]);
  }
  const Array combined = basis.combination(weights);
  evaluate(combined);
  call.give(combined);
}

const FullAndSparseFamily krylov_family{{"krylov_eigenvalues", 5, 5, krylov_eigenvalues, Reach::internal, 2}};

}  // namespace
}  // namespace gpulab::krylov
