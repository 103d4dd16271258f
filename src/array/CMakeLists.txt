gpulab_layer(array USES core trace device runtime PRECOMPILES <runtime/routine.hpp>)
file(GLOB_RECURSE kernels CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cuh)
gpulab_embed(gpulab_array ${kernels})
