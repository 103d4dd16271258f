// The arguments and results of calls into libraries, in a form that belongs to no host.
#pragma once

#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "builtins/value.hpp"
#include "core/error.hpp"
#include "ffi/declarations.hpp"

namespace gpulab::ffi {

struct CallValue;
struct Pointer;
class Session;

// Copies of a lib.pointer are one object, as with any handle.
using SharedPointer = std::shared_ptr<Pointer>;

struct EnumValue {
  const Type* type;
  const Enumerator* enumerator;
};

// A struct array. `values` holds every field of the first struct, then of the second, and so on.
struct Structs {
  Shape shape;
  std::vector<std::string> names;
  std::vector<CallValue> values;
};

// A cell array.
struct List {
  Shape shape;
  std::vector<CallValue> items;
};

// A gpulab.library, or with `function` one of its functions.
struct SessionReference {
  std::shared_ptr<Session> session;
  std::string function = {};
};

struct CallValue : std::variant<Scalar, HostArray, Array, std::string, EnumValue, SharedPointer, Structs,
                                List, SessionReference, Opaque> {
  using variant::variant;

  template <class T>
  const T* as() const {
    return std::get_if<T>(this);
  }
};

using CallValues = SmallVector<CallValue, 2>;

// "1.5", "the text 'abc'", "a 3x4 single gpuArray"
std::string describe(const CallValue& value);

// [], which stands for a null pointer.
bool is_empty_array(const CallValue& value);

// A double where that is exact, and otherwise a 64-bit integer.
CallValue call_value_of(const Constant& constant);

CallValue column_of(const std::vector<std::string>& texts);

// A value that does not suit its C type. The message is a predicate, "must be ...", that lacks its subject.
struct Mismatch {
  std::string_view reason;
  std::string message;
};

[[noreturn]] void wrong_class(std::string_view wanted, const CallValue& given, std::string_view advice = {});

// Runs `action`, and makes a Mismatch an error about what `subject` returns.
template <class Subject, class Action>
auto about(Subject subject, Action action) {
  try {
    return action();
  } catch (const Mismatch& mismatch) {
    fail(mismatch.reason, "{} {}", subject(), mismatch.message);
  }
}

}  // namespace gpulab::ffi
