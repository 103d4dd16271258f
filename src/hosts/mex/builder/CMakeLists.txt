# It holds its own copy of the layers that it uses, so building needs nothing of the array runtime.
add_library(gpulab_builder MODULE builder.cpp reload.cpp)
set_target_properties(gpulab_builder PROPERTIES PREFIX "" SUFFIX .mex
                                                LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/octave)
target_link_libraries(gpulab_builder PRIVATE gpulab_core gpulab_toolchain gpulab_build gpulab_mex_R2017b)
target_link_options(gpulab_builder PRIVATE LINKER:-u,mexFunction
                                           LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
add_dependencies(gpulab_builder gpulab_command headers m_files shim_sources gpulab_mex_R2018a
                 gpulab_blas gpulab_lapack gpulab_narrowing)
gpulab_enable_warnings(gpulab_builder)
