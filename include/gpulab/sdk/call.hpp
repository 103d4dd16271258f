// The arguments and results of a plug-in's function, as C++ values.
#pragma once

#include <algorithm>
#include <memory>
#include <tuple>

#include "array.hpp"

namespace gpulab {
inline namespace sdk {
namespace detail {

inline void give_from_host(int32_t kind, int32_t type, const void* elements, std::size_t count) {
  const uint64_t extents[] = {1, count};
  const gpulab_value value = {kind, type, 2, extents, count, elements, 0};
  check(api().give(&value));
}

// How a C++ type crosses the ABI. This one serves numbers.
template <class T>
struct Passing {
  static constexpr gpulab_parameter parameter() { return {GPULAB_SCALAR, type_code<T>}; }
  static T take(const gpulab_value& value) { return *static_cast<const T*>(value.elements); }
  static void give(const T& number) { give_from_host(GPULAB_HOST_ARRAY, type_code<T>, &number, 1); }
};

template <>
struct Passing<std::string> {
  static constexpr gpulab_parameter parameter() { return {GPULAB_TEXT, GPULAB_ANY_TYPE}; }
  static std::string take(const gpulab_value& value) {
    return std::string(static_cast<const char*>(value.elements), value.count);
  }
  static void give(const std::string& text) { give_from_host(GPULAB_TEXT, 0, text.data(), text.size()); }
};

template <class T>
struct Passing<std::vector<T>> {
  static constexpr gpulab_parameter parameter() { return {GPULAB_HOST_ARRAY, type_code<T>}; }
  static std::vector<T> take(const gpulab_value& value) {
    const T* first = static_cast<const T*>(value.elements);
    return std::vector<T>(first, first + value.count);
  }
  static void give(const std::vector<T>& row) {
    const std::unique_ptr<T[]> elements(new T[row.size()]);  // a vector of bool has no data()
    std::copy(row.begin(), row.end(), elements.get());
    give_from_host(GPULAB_HOST_ARRAY, type_code<T>, elements.get(), row.size());
  }
};

template <>
struct Passing<AnyArray> {
  static constexpr gpulab_parameter parameter() { return {GPULAB_DEVICE_ARRAY, GPULAB_ANY_TYPE}; }
  static AnyArray take(const gpulab_value& value) { return AnyArray::share(value.array); }
  static void give(const AnyArray& array) {
    const gpulab_value value = {GPULAB_DEVICE_ARRAY, 0, 0, nullptr, 0, nullptr, array.handle()};
    check(api().give(&value));
  }
};

template <class T>
struct Passing<Array<T>> : Passing<AnyArray> {
  static constexpr gpulab_parameter parameter() { return {GPULAB_DEVICE_ARRAY, type_code<T>}; }
  static Array<T> take(const gpulab_value& value) { return AnyArray::share(value.array).as<T>(); }
};

template <class... Results>
struct Passing<std::tuple<Results...>> {
  static void give(const std::tuple<Results...>& results) {
    std::apply([](const Results&... each) { (Passing<Results>::give(each), ...); }, results);
  }
};

}  // namespace detail

// For a function that takes any arguments: declare it as void f(gpulab::Call&).
class Call {
 public:
  explicit Call(const gpulab_call& call) : call_(call) {}

  // How many arguments were given, and how many results the caller takes.
  std::size_t size() const { return call_.argument_count; }
  std::size_t outputs() const { return call_.result_count; }

  // Whether get<T>(index) would succeed.
  template <class T>
  bool is(std::size_t index) const {
    return detail::api().accepts(index, detail::Passing<T>::parameter()) != 0;
  }

  template <class T>
  T get(std::size_t index) const {
    gpulab_value value{};
    detail::check(detail::api().argument(index, detail::Passing<T>::parameter(), &value));
    return detail::Passing<T>::take(value);
  }

  // Adds the next result.
  template <class T>
  void give(const T& result) const {
    detail::Passing<T>::give(result);
  }
  void give(const char* text) const { give(std::string(text)); }

 private:
  gpulab_call call_;
};

}  // namespace sdk
}  // namespace gpulab
