// Reaches what is Octave's own behind the functions that the shim stands in for, in this MEX file alone.
#pragma once

#include <dlfcn.h>

namespace gpulab::shim {

// The link hides the shim's functions, so their names lead to Octave's.
template <class Function>
Function* octave_original(Function& /*ours*/, const char* name) {
  return reinterpret_cast<Function*>(dlsym(RTLD_DEFAULT, name));
}

// The two members of Octave's class mxArray, whose header cannot be included beside mex.h.
struct ArrayMembers {
  void* value;
  char* name;  // of the variable that it came from
};

inline ArrayMembers& members_of(void* array) { return *static_cast<ArrayMembers*>(array); }

}  // namespace gpulab::shim
