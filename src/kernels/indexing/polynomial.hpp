// Sums of products of unknowns, in which a kernel's index arithmetic is followed.
#pragma once

#include <algorithm>
#include <map>
#include <optional>
#include <vector>

namespace gpulab::source {

using Symbol = int;

class Polynomial {
 public:
  using Product = std::vector<Symbol>;  // sorted

  Polynomial() = default;
  static Polynomial of_number(double value);
  static Polynomial of_symbol(Symbol symbol);

  const std::map<Product, double>& terms() const { return terms_; }
  std::size_t degree() const;
  std::optional<double> constant() const;

  template <class Test>
  bool has_symbol(Test test) const {
    return std::ranges::any_of(terms_,
                               [&](const auto& term) { return std::ranges::any_of(term.first, test); });
  }

  // It equals factor_of(symbol) * symbol + without(symbol).
  Polynomial factor_of(Symbol symbol) const;
  Polynomial without(Symbol symbol) const;

  // `value_of` gives a symbol's value, or NaN.
  template <class Values>
  double evaluate(Values value_of) const {
    double sum = 0;
    for (const auto& [product, coefficient] : terms_) {
      double term = coefficient;
      for (const Symbol symbol : product) term *= value_of(symbol);
      sum += term;
    }
    return sum;
  }

  Polynomial operator+(const Polynomial& other) const;
  Polynomial operator-(const Polynomial& other) const { return *this + other * of_number(-1); }
  Polynomial operator*(const Polynomial& other) const;
  bool operator==(const Polynomial&) const = default;

 private:
  void add(const Product& product, double coefficient);

  std::map<Product, double> terms_;
};

}  // namespace gpulab::source
