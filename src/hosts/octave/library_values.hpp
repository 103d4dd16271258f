// Converts between Octave's values and those of calls into libraries, three of which are types of their own.
#pragma once

#include <octave/oct.h>

#include "ffi/commands.hpp"
#include "handle_value.hpp"

namespace gpulab::octave_host {

using LibraryArguments = SmallVector<ffi::CallValue, 16>;

ffi::CallValue to_call_value(const octave_value& value);
LibraryArguments to_call_values(const octave_value_list& values);
octave_value from_call_value(const ffi::CallValue& given);
octave_value_list from_call_values(const ffi::CallValues& data);

// Raises Octave's errors.
octave_value_list run(const ffi::Verb& verb, const octave_value_list& arguments, int outputs);

// Each type has the same three calls. The last gives null for a value of any other type.

void register_enum_type(octave::type_info& types);
octave_value wrap(const ffi::EnumValue& value);
const ffi::EnumValue* enum_in(const octave_base_value& value);

void register_pointer_type(octave::type_info& types);
octave_value wrap(const ffi::SharedPointer& pointer);
const ffi::SharedPointer* pointer_in(const octave_base_value& value);

void register_session_type(octave::type_info& types);
octave_value wrap(const ffi::SessionReference& bound);
const ffi::SessionReference* session_in(const octave_base_value& value);

}  // namespace gpulab::octave_host
