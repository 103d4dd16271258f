// MATLAB's C++ MEX API, on top of Octave's C API. One source must also include mexAdapter.hpp.
//
// It has Array, TypedArray, CharArray, StringArray, CellArray, StructArray and SparseArray, with their
// references and iterators, and ArrayFactory with its buffers. It lacks ObjectArray, EnumArray and
// apply_visitor.
//
// MATLABEngine has feval, eval, getVariable, setVariable, getProperty and setProperty, and their exceptions.
// It lacks the Async calls, stream buffers, and the properties of one element of an object array. It works
// only on the calling thread. In ~MexFunction it gives no results, and ignores errors.
//
// Copies of an array share its elements until one is written, and a non-const begin() counts as writing. An
// input is not copied to be read, except for characters, and for complex numbers without -R2018a.
//
// Octave's values differ from MATLAB's in these ways:
// - It has no strings. An input in double quotes has the type CHAR, and converts to a StringArray. One
//   string comes back as a row of characters, and several as a cell array.
// - A row of characters is converted between UTF-8 and UTF-16. In a matrix, each byte is a character.
// - It makes an array real when the imaginary parts are zero, so a real array converts to a complex
//   TypedArray. It cannot be given complex integers.
// - Objects, function handles and gpuArrays have the type VALUE_OBJECT. They can be kept, returned and passed
//   to feval.
// - A ROW_MAJOR buffer is rearranged, so iterators always go down the columns.
#pragma once

// Sources written for MATLAB count on its header for these.
#include <codecvt>
#include <iostream>
#include <locale>
#include <sstream>

#include "MatlabDataArray.hpp"
#include "cpp_api/engine.hpp"

namespace matlab {
namespace mex {

// The inputs or the outputs of a call. There is room for one output even when none was asked for.
class ArgumentList {
 public:
  using iterator = std::vector<data::Array>::iterator;

  ArgumentList(std::vector<data::Array>& arrays, std::size_t count) : arrays_(&arrays), count_(count) {}

  std::size_t size() const { return count_; }
  bool empty() const { return count_ == 0; }
  iterator begin() const { return arrays_->begin(); }
  iterator end() const { return begin() + static_cast<std::ptrdiff_t>(count_); }

  data::Array& operator[](std::size_t index) const {
    if (index < arrays_->size()) return (*arrays_)[index];
    throw data::InvalidArrayIndexException("argument " + std::to_string(index + 1) +
                                           " is used, and the call has " + std::to_string(count_));
  }

 private:
  std::vector<data::Array>* arrays_;
  std::size_t count_;
};

// The user's class MexFunction derives from this. One is made at the first call, and lasts until it is
// cleared.
class Function {
 public:
  virtual ~Function() noexcept(false) {}

  virtual void operator()(ArgumentList outputs, ArgumentList inputs) = 0;

  std::shared_ptr<engine::MATLABEngine> getEngine() const { return engine_; }
  std::u16string getFunctionName() const { return name_; }
  void mexLock() { ::mexLock(); }
  void mexUnlock() { ::mexUnlock(); }

 private:
  std::shared_ptr<engine::MATLABEngine> engine_ = std::make_shared<engine::MATLABEngine>();
  std::u16string name_ = gpulab_cpp::to_utf16(mexFunctionName());
};

}  // namespace mex
}  // namespace matlab
