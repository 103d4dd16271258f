function(gpulab_mex_archive name)
  add_library(${name} STATIC ${ARGN})
  target_include_directories(${name} PUBLIC ${PROJECT_SOURCE_DIR}/include/gpulab/octave
                                            ${PROJECT_SOURCE_DIR}/include)
  target_include_directories(${name} SYSTEM PUBLIC ${OCTAVE_INCLUDE_FOLDER}/..)
  # A user's file is linked with no sanitizer's library, however gpulab was built.
  target_compile_options(${name} PRIVATE -fno-sanitize=all)
  gpulab_enable_warnings(${name})
endfunction()

# The archives that mexcuda links into every MEX file, one for each layout of complex data.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/matlab\\.cpp$")
foreach(api R2017b R2018a)
  gpulab_mex_archive(gpulab_mex_${api} ${sources})
  if(OCTAVE_MEX_SOVERSION)
    target_compile_definitions(gpulab_mex_${api} PRIVATE GPULAB_OCTAVE_MEX_SOVERSION=${OCTAVE_MEX_SOVERSION})
  endif()
endforeach()
target_compile_definitions(gpulab_mex_R2018a PUBLIC MX_HAS_INTERLEAVED_COMPLEX=1)
# That one has all the code of the other, so editors and the linter need not see each file twice.
set_target_properties(gpulab_mex_R2017b PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

# What stands for MATLAB's -lmwblas and -lmwlapack.
include(fortran/wide_routines.cmake)
foreach(part blas lapack narrowing)
  gpulab_mex_archive(gpulab_${part} fortran/${part}.cpp)
  target_compile_options(gpulab_${part} PRIVATE -fvisibility=hidden)
endforeach()
target_include_directories(gpulab_lapack PRIVATE ${PROJECT_BINARY_DIR}/include/gpulab/octave)
