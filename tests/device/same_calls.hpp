// NVIDIA's headers, and what it takes for a declaration of gpulab's to call the same as one of theirs.
#include <cublas_v2.h>
#include <cuda.h>
#include <cufftXt.h>
#include <cusolverDn.h>
#include <cusparse.h>
#include <nvrtc.h>

#include <type_traits>

template <class Ours, class Theirs>
constexpr bool is_alike() {
  if constexpr (std::is_pointer_v<Ours> && std::is_pointer_v<Theirs>) {
    return is_alike<std::remove_cv_t<std::remove_pointer_t<Ours>>,
                    std::remove_cv_t<std::remove_pointer_t<Theirs>>>();
  } else if constexpr (std::is_enum_v<Ours> && std::is_enum_v<Theirs>) {
    return sizeof(Ours) == sizeof(Theirs);
  } else if constexpr (std::is_class_v<Ours> && std::is_class_v<Theirs>) {
    if constexpr (requires { sizeof(Ours); }) return sizeof(Ours) == sizeof(Theirs);
    return true;
  } else {
    return std::is_same_v<Ours, Theirs>;
  }
}

template <class Ours, class Theirs>
constexpr bool is_called_alike = false;

template <class Result, class... Parameters, class Other, class... Others>
constexpr bool is_called_alike<Result(Parameters...), Other(Others...)> = is_alike<Result, Other>() &&
                                                                          (is_alike<Parameters, Others>() &&
                                                                           ...);
