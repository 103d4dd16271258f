// The compiled part of fmt, whose shared library differs between systems, and would bring the system's
// libstdc++ into MATLAB. The build keeps this file's inline functions.
#define FMT_HEADER_ONLY
#include <fmt/format.h>
