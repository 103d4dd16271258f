gpulab_layer(codegen USES core ir schedule)
gpulab_embed(gpulab_codegen kernels/types.cuh kernels/tile.cuh kernels/map.cuh kernels/reduce.cuh
             kernels/quick.cuh kernels/run.cuh kernels/stencil.cuh)
