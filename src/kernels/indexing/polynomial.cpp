#include "kernels/indexing/polynomial.hpp"

#include <iterator>

namespace gpulab::source {

Polynomial Polynomial::of_number(double value) {
  Polynomial result;
  result.add({}, value);
  return result;
}

Polynomial Polynomial::of_symbol(Symbol symbol) {
  Polynomial result;
  result.add({symbol}, 1);
  return result;
}

void Polynomial::add(const Product& product, double coefficient) {
  if ((terms_[product] += coefficient) == 0) terms_.erase(product);
}

std::size_t Polynomial::degree() const {
  std::size_t most = 0;
  for (const auto& [product, coefficient] : terms_) most = std::max(most, product.size());
  return most;
}

std::optional<double> Polynomial::constant() const {
  if (degree() > 0) return std::nullopt;
  return terms_.empty() ? 0 : terms_.begin()->second;
}

Polynomial Polynomial::factor_of(Symbol symbol) const {
  Polynomial result;
  for (const auto& [product, coefficient] : terms_) {
    Product rest = product;
    const auto found = std::ranges::find(rest, symbol);
    if (found == rest.end()) continue;
    rest.erase(found);
    result.add(rest, coefficient);
  }
  return result;
}

Polynomial Polynomial::without(Symbol symbol) const {
  Polynomial result = *this;
  std::erase_if(result.terms_, [&](const auto& term) { return std::ranges::count(term.first, symbol) > 0; });
  return result;
}

Polynomial Polynomial::operator+(const Polynomial& other) const {
  Polynomial result = *this;
  for (const auto& [product, coefficient] : other.terms_) result.add(product, coefficient);
  return result;
}

Polynomial Polynomial::operator*(const Polynomial& other) const {
  Polynomial result;
  for (const auto& [left, left_coefficient] : terms_) {
    for (const auto& [right, right_coefficient] : other.terms_) {
      Product product;
      std::ranges::merge(left, right, std::back_inserter(product));
      result.add(product, left_coefficient * right_coefficient);
    }
  }
  return result;
}

}  // namespace gpulab::source
