// What stands behind the front end's objects, each of which holds only a number.
#pragma once

#include <variant>

#include "ffi/call_value.hpp"
#include "interpreter.hpp"

namespace gpulab::gateway {

// A Handle is a kernel.
using ObjectContents = std::variant<Array, Sparse, Handle, ffi::SharedPointer, ffi::SessionReference>;

// A new object of the class that suits `contents`, which lives until the object's last copy goes.
Mx make_object(ObjectContents contents);

// Null unless `array` is an object of those classes.
const ObjectContents* contents_of(Mx array, const MxInfo& info);

void release_object(double number);

}  // namespace gpulab::gateway
