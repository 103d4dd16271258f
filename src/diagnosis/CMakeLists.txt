gpulab_layer(diagnosis USES core toolchain trace device graph array builtins kernels)
