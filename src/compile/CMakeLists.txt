gpulab_layer(compile USES core trace runtime array builtins translate kernels PRECOMPILES <builtins/table.hpp>)
