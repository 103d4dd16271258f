# For MATLAB, mexcuda compiles the shim itself.
gpulab_copy_folder(shim_sources ${CMAKE_CURRENT_SOURCE_DIR}/shim lib/gpulab/shim)

if(OCTAVE_CONFIG)
  add_subdirectory(shim)
  add_subdirectory(builder)
endif()
add_subdirectory(gateway)
