// One call of a plug-in's function: which overload it is, and the arguments and results that cross the ABI.
#pragma once

#include <gpulab/abi.h>

#include <exception>
#include <list>
#include <span>

#include "builtins/value.hpp"
#include "kernels/abi/handles.hpp"
#include "kernels/plugins/named_arrays.hpp"

namespace gpulab {

// "add(single gpuArray, double)"
std::string signature_of(const gpulab_function& function);

class Invocation {
 public:
  // Runs the overload that fits best. `label` is the function as the user called it.
  static SmallVector<Value, 2> run(std::string_view label, std::span<const gpulab_function* const> overloads,
                                   std::span<const Value> arguments, int outputs, NamedArrays& named);

  // Null outside a plug-in's function, where `current` throws.
  static Invocation* running();
  static Invocation& current();

  bool accepts(std::size_t index, gpulab_parameter parameter) const;
  gpulab_value argument(std::size_t index, gpulab_parameter parameter);
  void give(const gpulab_value& result);
  NamedArrays& named() const { return named_; }

  // The interpreter's own exception must not unwind through the plug-in, so it waits until that has returned.
  void postpone(std::exception_ptr exception) { postponed_ = std::move(exception); }

 private:
  Invocation(std::span<const Value> arguments, NamedArrays& named);
  Invocation(const Invocation&) = delete;
  ~Invocation();

  std::span<const Value> arguments_;
  NamedArrays& named_;
  Invocation* outer_;
  std::vector<HeldHandle> lent_arrays_;
  std::list<std::pair<Shape, std::vector<std::byte>>> lent_elements_;
  SmallVector<Value, 2> results_;
  std::exception_ptr postponed_;
};

}  // namespace gpulab
