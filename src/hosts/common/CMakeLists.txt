gpulab_layer(common USES kernels ffi)
