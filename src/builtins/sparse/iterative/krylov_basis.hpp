// The device's share of eigs: an orthonormal basis V of a Krylov space, with A * V(:, 1:end-1) = V * H.
#pragma once

#include "builtins/sparse/iterative/hessenberg.hpp"
#include "builtins/sparse/iterative/operators.hpp"

namespace gpulab::krylov {

class KrylovBasis {
 public:
  // `matrix` keeps the type of `start`, which may be zero. H will have `steps` columns.
  KrylovBasis(iterative::Operator matrix, const Array& start, int steps, Symmetry symmetry);

  // Takes the steps that are missing. It waits once, unless the space runs out.
  void fill();

  // Keeps the first `kept` steps of what the start vector would give after a filter with these roots.
  void restart(std::span<const Number> shifts, int kept);

  const HostMatrix& projection() const { return projection_; }

  // The leading columns of V times `weights`.
  Array combination(const HostMatrix& weights) const;

 private:
  void take_lanczos_steps();
  void take_arnoldi_steps(int end);
  void store(int column, const Array& vector);
  void store_new_direction();

  iterative::Operator matrix_;
  Symmetry symmetry_;
  Array vectors_;
  HostMatrix projection_;
  int done_ = 0;  // V has one more column than this
  int new_directions_ = 0;
  bool suits_lanczos_;
};

}  // namespace gpulab::krylov
