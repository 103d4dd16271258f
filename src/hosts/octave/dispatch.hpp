// Makes Octave call C++ for functions of gpuArrays. This rests on the interpreter's method cache,
// which is not a public interface, so nothing else may depend on how it works.
#pragma once

#include <octave/oct.h>

#include <functional>
#include <string>

namespace octave {
class symbol_table;
}

namespace gpulab::octave_host {

using Body = std::function<octave_value_list(const octave_value_list& arguments, int outputs)>;

// Runs `body` when an argument has the class. It survives every clear, and slows no other call. A
// gpuArray's method stands for Octave's own function, and gives way to whatever that would. Of two
// with one name and class, the first stays.
void install_method(octave::symbol_table& symbols, const std::string& name, Body body,
                    const std::string& class_name = "gpuArray");

// A method that takes the counted fallback.
void install_fallback(octave::symbol_table& symbols, const std::string& name);

using Wrapper =
    std::function<octave_value_list(const Body& original, const octave_value_list& arguments, int outputs)>;

// Runs `wrapper` for every call of a built-in function, or of one on the path.
void wrap_function(octave::symbol_table& symbols, const std::string& name, Wrapper wrapper);

// Runs `wrapper` for the calls with host arguments that reach Octave's own function of that name, or that
// find none. What `exist`, `which` and `nargin` say of the name stays as it was.
void wrap_host_calls(octave::symbol_table& symbols, const std::string& name, Wrapper wrapper);

// Lets [g, 1; 2, 3] join its rows of host values, and [{1}, g; {2}, 3] its rows of cells, for which
// Octave would find no method.
void allow_host_rows(octave::symbol_table& symbols);

}  // namespace gpulab::octave_host
