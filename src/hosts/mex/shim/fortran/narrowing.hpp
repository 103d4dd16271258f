// Calls Octave's BLAS and LAPACK for code that passes MATLAB's 64-bit integers.
#pragma once

#include <atomic>
#include <cstdarg>
#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include "mex.h"

namespace gpulab::fortran {

using Integer = octave_f77_int_type;

enum class Role : std::uint8_t {
  other,       // no integers, or room that only the routine uses
  size,        // one number, which must fit
  option,      // one number that some calls ignore, and so leave unset
  result,      // written: one number, or at most two for each of the first size
  pivots,      // read, as many as the first size
  own_pivots,  // the same, and written
  columns,     // read and written, as many as the second size
  asked_work   // room whose first element comes back as the size that it should have
};

template <Role>
struct Integers;

template <class Parameter>
constexpr Role role_of = Role::other;
template <Role role>
constexpr Role role_of<Integers<role>*> = role;
template <Role role>
constexpr Role role_of<const Integers<role>*> = role;

// With the length of each text, which Fortran takes after the others.
constexpr std::size_t most_arguments = 30;

// The arguments of one call, as Octave's library takes them.
class Narrowed {
 public:
  Narrowed(std::span<const Role> roles, void* first, std::va_list rest);
  Narrowed(const Narrowed&) = delete;
  ~Narrowed();  // gives the results back

  template <class Result, std::size_t... place>
  Result call(void* routine, std::index_sequence<place...> /*places*/) const {
    return reinterpret_cast<Result (*)(std::conditional_t < place<most_arguments, void*, void>...)>(routine)(
        passed_[place]...);
  }

 private:
  std::span<const Role> roles_;
  std::ptrdiff_t* given_[most_arguments] = {};
  void* passed_[most_arguments] = {};
  Integer sizes_[most_arguments] = {};
  std::vector<Integer> copies_[most_arguments];
};

// Octave's own, since the routines here have the same names but are hidden.
void* routine_named(const char* name, std::atomic<void*>& found);

template <class Signature>
struct FortranRoutine;

template <class Result, class... Parameters>
struct FortranRoutine<Result(Parameters...)> {
  static constexpr Role roles[] = {role_of<Parameters>...};
  static_assert(sizeof...(Parameters) + (std::is_same_v<Parameters, const char*> + ... + 1) <=
                most_arguments);
};

template <class Result>
[[gnu::noinline]] Result call(void* routine, std::span<const Role> roles, void* first, std::va_list rest) {
  using Narrow = std::conditional_t<std::is_same_v<Result, std::ptrdiff_t>, Integer, Result>;
  return Narrowed(roles, first, rest).call<Narrow>(routine, std::make_index_sequence<most_arguments>());
}

// For a routine whose parameters are not listed: that of a library whose integers need no converting.
void* wide_routine_named(const char* name, std::atomic<void*>& found);

// More words than any routine takes. It ignores those that its caller did not pass.
constexpr std::size_t most_wide_arguments = 48;

template <class Result, std::size_t... place>
Result pass_on(void* routine, void* first, std::va_list rest, std::index_sequence<place...> /*places*/) {
  void* const words[] = {(place == 0 ? first : va_arg(rest, void*))...};
  return reinterpret_cast<Result (*)(std::remove_cvref_t<decltype(words[place])>...)>(routine)(
      words[place]...);
}

template <class Result>
[[gnu::noinline]] Result call_wide(const char* name, std::atomic<void*>& found, void* first,
                                   std::va_list rest) {
  return pass_on<Result>(wide_routine_named(name, found), first, rest,
                         std::make_index_sequence<most_wide_arguments>());
}

struct ListEnd {
  ~ListEnd() { va_end(list); }
  std::va_list list;
};

}  // namespace gpulab::fortran

// Every parameter is a pointer, so one variadic form takes them all. A user's own definition wins.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define GPULAB_INTEGERS(role) gpulab::fortran::Integers<gpulab::fortran::Role::role>
#define GPULAB_ENTRY(Result, name, ...)                                                  \
  extern "C" [[gnu::weak, gnu::visibility("hidden")]] Result name##_(void* first, ...) { \
    using namespace gpulab::fortran;                                                     \
    static std::atomic<void*> found;                                                     \
    ListEnd rest;                                                                        \
    va_start(rest.list, first);                                                          \
    return __VA_ARGS__;                                                                  \
  }
#define GPULAB_ROUTINE(Result, name, parameters)                                                       \
  GPULAB_ENTRY(Result, name,                                                                           \
               call<Result>(routine_named(#name "_", found), FortranRoutine<Result parameters>::roles, \
                            first, rest.list))
#define GPULAB_WIDE_ROUTINE(Result, name) \
  GPULAB_ENTRY(Result, name, call_wide<Result>(#name "_", found, first, rest.list))
// NOLINTEND(bugprone-macro-parentheses)

#include "fortran_routines.h"
