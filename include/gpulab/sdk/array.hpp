// Arrays on the device, in gpulab's pool.
#pragma once

#include <string>
#include <vector>

#include "runtime.hpp"
#include "view.hpp"

namespace gpulab {
inline namespace sdk {

// Shape(n) is a column. As in the language, it has at least two dimensions and no trailing ones after those.
class Shape {
 public:
  template <class... Sizes, class = std::enable_if_t<(std::is_integral_v<Sizes> && ...)>>
  Shape(Sizes... sizes) : Shape(std::vector<uint64_t>{static_cast<uint64_t>(sizes)...}) {}

  explicit Shape(std::vector<uint64_t> extents) : extents_(std::move(extents)) {
    while (extents_.size() > 2 && extents_.back() == 1) extents_.pop_back();
    if (extents_.size() < 2) extents_.resize(2, extents_.size());
  }

  std::size_t rank() const { return extents_.size(); }
  const uint64_t* data() const { return extents_.data(); }
  std::size_t operator[](std::size_t dimension) const { return dimension < rank() ? extents_[dimension] : 1; }

  // The product of the dimensions from `first` on.
  std::size_t count(std::size_t first = 0) const {
    std::size_t product = 1;
    for (; first < rank(); ++first) product *= extents_[first];
    return product;
  }

  bool operator==(const Shape& other) const { return extents_ == other.extents_; }
  bool operator!=(const Shape& other) const { return extents_ != other.extents_; }

 private:
  std::vector<uint64_t> extents_;
};

template <class T>
class Array;

// An array of any element type. Copies of this object are the same array; the interpreter's variables are
// not.
class AnyArray {
 public:
  AnyArray() = default;
  AnyArray(const AnyArray& other) : AnyArray(share(other.handle_)) {}
  AnyArray(AnyArray&& other) noexcept : handle_(std::exchange(other.handle_, 0)) {}
  AnyArray& operator=(AnyArray other) noexcept {
    std::swap(handle_, other.handle_);
    return *this;
  }
  ~AnyArray() {
    if (handle_ != 0) detail::given_api->release(handle_);
  }

  // Holds the array of a handle that remains the caller's.
  static AnyArray share(gpulab_handle handle) {
    if (handle != 0) detail::check(detail::api().retain(handle));
    AnyArray array;
    array.handle_ = handle;
    return array;
  }

  // False for one that was made with no size, or moved from.
  explicit operator bool() const { return handle_ != 0; }
  gpulab_handle handle() const { return handle_; }

  std::size_t size() const { return describe().count; }
  Shape shape() const {
    const gpulab_description facts = describe();
    return Shape(std::vector<uint64_t>(facts.extents, facts.extents + facts.rank));
  }

  template <class T>
  bool is() const {
    return describe().type == type_code<T>;
  }

  // Throws unless is<T>().
  template <class T>
  Array<T> as() const {
    detail::check(detail::api().require_type(handle_, type_code<T>));
    return Array<T>(*this);
  }

 protected:
  gpulab_description describe() const {
    gpulab_description facts{};
    detail::check(detail::api().describe(handle_, &facts));
    return facts;
  }

  gpulab_handle handle_ = 0;
};

template <class T>
class Array : public AnyArray {
 public:
  Array() = default;

  // The elements are not set.
  explicit Array(const Shape& shape) { create(shape, false); }
  template <class... Sizes>
  Array(std::size_t rows, std::size_t columns, Sizes... more) : Array(Shape(rows, columns, more...)) {}

  // Copies shape.count() elements from the host's memory.
  Array(const T* elements, const Shape& shape) : Array(shape) {
    detail::check(detail::api().upload(handle_, elements));
  }

  template <class... Sizes>
  static Array zeros(const Sizes&... sizes) {
    Array array;
    array.create(Shape(sizes...), true);
    return array;
  }

  // A view serves until the function returns. Work on gpulab's stream sees the elements; nothing waits.
  View<const T> read() const {
    const void* elements = nullptr;
    detail::check(detail::api().read(handle_, detail::device, &elements));
    return view_of(static_cast<const T*>(elements));
  }

  // First copies the elements if a variable shares them, so that variable keeps its value.
  View<T> write() const {
    void* elements = nullptr;
    detail::check(detail::api().write(handle_, detail::device, &elements));
    return view_of(static_cast<T*>(elements));
  }

  // A separate array with the same values.
  Array clone() const {
    Array copy;
    detail::check(detail::api().copy(handle_, &copy.handle_));
    return copy;
  }

  // These wait for the device.
  void download(T* elements) const { detail::check(detail::api().download(handle_, elements)); }
  std::vector<T> to_host() const {
    std::vector<T> elements(size());
    download(elements.data());
    return elements;
  }

 private:
  friend class AnyArray;
  explicit Array(const AnyArray& checked) : AnyArray(checked) {}

  void create(const Shape& shape, bool zeroed) {
    detail::check(detail::api().create(type_code<T>, shape.rank(), shape.data(), zeroed ? 1 : 0, &handle_));
  }

  template <class Element>
  View<Element> view_of(Element* elements) const {
    const Shape sizes = shape();
    return {elements, sizes[0], sizes[1], sizes.count(2)};
  }
};

// Named arrays stay on the device between calls. A core has its own; gpulab.load's plug-ins share one set.

inline bool has_named(const std::string& name) { return detail::api().has_named(name.c_str()) != 0; }

// The array itself, so a write changes what the name holds. The error for an unknown name lists the others.
inline AnyArray named(const std::string& name) {
  gpulab_handle handle = 0;
  detail::check(detail::api().find_named(name.c_str(), GPULAB_ANY_TYPE, &handle));
  return AnyArray::share(handle);
}

template <class T>
Array<T> named(const std::string& name) {
  gpulab_handle handle = 0;
  detail::check(detail::api().find_named(name.c_str(), type_code<T>, &handle));
  return AnyArray::share(handle).as<T>();
}

// Replaces any array of that name, and returns `array`.
template <class Any>
Any set_named(const std::string& name, Any array) {
  detail::check(detail::api().set_named(name.c_str(), array.handle()));
  return array;
}

inline void delete_named(const std::string& name) { detail::check(detail::api().delete_named(name.c_str())); }

}  // namespace sdk
}  // namespace gpulab
