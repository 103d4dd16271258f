gpulab_layer(array USES core trace device graph PRECOMPILES <graph/step.hpp>)
file(GLOB_RECURSE kernels CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cuh)
gpulab_embed(gpulab_array ${kernels})
