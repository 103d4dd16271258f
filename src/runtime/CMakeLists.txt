gpulab_layer(runtime USES core trace device ir schedule codegen PRECOMPILES <runtime/node.hpp>)
gpulab_embed(gpulab_runtime kernels/written.cuh kernels/scatter.cuh)
