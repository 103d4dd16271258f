gpulab_layer(graph USES core trace device ir schedule codegen PRECOMPILES <graph/node.hpp>)
gpulab_embed(gpulab_graph kernels/written.cuh kernels/scatter.cuh)
