gpulab_layer(diagnosis USES core toolchain trace device runtime array builtins kernels)
