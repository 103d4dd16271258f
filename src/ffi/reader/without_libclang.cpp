// Stands in for the reader in a build without libclang's headers.
#include "core/error.hpp"
#include "ffi/reader/reader.hpp"

namespace gpulab::ffi {

Reading read_header(const Header& header) {
  fail("ffi:missingClang",
       "loadlibrary: cannot read {}, because gpulab was built without libclang. Install libclang-dev and "
       "build again, or load a prototype file",
       header.file.string());
}

}  // namespace gpulab::ffi
