gpulab_layer(compile USES core runtime array builtins translate kernels PRECOMPILES <builtins/table.hpp>)
