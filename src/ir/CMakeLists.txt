gpulab_layer(ir USES core)
