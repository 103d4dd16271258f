gpulab_layer(kernels USES core toolchain device runtime array builtins PRECOMPILES <builtins/table.hpp>)
