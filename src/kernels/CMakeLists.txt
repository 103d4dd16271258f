gpulab_layer(kernels USES core toolchain device graph array builtins PRECOMPILES <builtins/table.hpp>)
