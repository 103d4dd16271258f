// Calls the system's LAPACK, and the BLAS that it links, through Fortran's interface.
#pragma once

#include <climits>
#include <string_view>

#include "core/scalar.hpp"
#include "device/buffer.hpp"
#include "device/numerics/dense.hpp"
#include "device/numerics/dispatch.hpp"
#include "device/shared_library.hpp"

namespace gpulab::cpu {

inline const SharedLibrary& host_lapack() {
  static const SharedLibrary library("liblapack.so.3", "linear algebra on the CPU device");
  return library;
}

// Fortran takes everything by address. One of these lives until the call that it was made for returns.
class FortranArgument {
 public:
  explicit FortranArgument(const void* pointer) : pointer_(pointer) {}
  explicit FortranArgument(std::int64_t size) : size_(static_cast<int>(size)), pointer_(&size_) {
    if (size > INT_MAX) fail("device:tooLarge", "LAPACK takes sizes up to {}, got {}", INT_MAX, size);
  }
  FortranArgument(const FortranArgument&) = delete;

  const void* address() const { return pointer_; }

 private:
  int size_ = 0;
  const void* pointer_;
};

template <class>
using FortranAddress = const void*;

// `name` lacks the letter of the type. Each argument is a pointer, a text or a size, which becomes an
// INTEGER. The lengths of up to four texts follow the arguments; a routine with fewer does not read the rest.
template <class... Arguments>
void fortran(ElementType type, std::string_view name, Arguments... arguments) {
  using Pointer = void (*)(FortranAddress<Arguments>..., std::size_t, std::size_t, std::size_t, std::size_t);
  const auto routine = host_lapack().find<Pointer>(fmt::format("{}{}_", routine_letter(type), name).c_str());
  routine(FortranArgument(arguments).address()..., 1, 1, 1, 1);
}

// Returns the routine's last argument, INFO.
template <class... Arguments>
int lapack(ElementType type, std::string_view name, Arguments... arguments) {
  int info = 0;
  fortran(type, name, arguments..., &info);
  return info;
}

// Asks `call` for the size of its workspace, then runs it as one launch. Returns its INFO.
template <class Call>
int with_workspace(ElementType type, Call call) {
  double answer[2] = {};
  call(answer, std::int64_t{-1});
  // A single-precision answer may have been rounded down.
  const auto size = static_cast<std::int64_t>(Scalar(type, answer).real() * 1.001) + 1;
  // OpenBLAS can read a column past a panel of 32 there.
  const Buffer workspace((size + size / 16) * size_of(type));
  int info = 0;
  as_one_launch("LAPACK", [&] { info = call(workspace.data(), size); });
  return info;
}

inline const char* letter_of(Triangle triangle) { return triangle == Triangle::upper ? "U" : "L"; }

inline const char* letter_of(Transpose transpose, ElementType type) {
  if (transpose == Transpose::none) return "N";
  return transpose == Transpose::conjugate && is_complex(type) ? "C" : "T";
}

}  // namespace gpulab::cpu
