gpulab_layer(builtins USES core trace device runtime array PRECOMPILES <builtins/table.hpp> <runtime/routine.hpp>)
file(GLOB_RECURSE kernels CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cuh)
gpulab_embed(gpulab_builtins ${kernels})
