// mxIsFromGlobalWS, which in Octave only raises an error.
#include <cstring>
#include <set>

#include "mex.h"
#include "octave_internals.hpp"

namespace {

std::set<const mxArray*> from_global_workspace;

}  // namespace

mxArray* mexGetVariable(const char* space, const char* name) {
  static auto* const get = gpulab::shim::octave_original(mexGetVariable, "mexGetVariable");
  mxArray* array = get(space, name);
  from_global_workspace.erase(array);
  if (std::strcmp(space, "global") == 0) from_global_workspace.insert(array);
  return array;
}

const mxArray* mexGetVariablePtr(const char* space, const char* name) { return mexGetVariable(space, name); }

// An array that has since taken the same address has no name.
bool mxIsFromGlobalWS(const mxArray* ptr) {
  return from_global_workspace.contains(ptr) &&
         gpulab::shim::members_of(const_cast<mxArray*>(ptr)).name != nullptr;
}
