gpulab_layer(translate USES core device runtime array builtins PRECOMPILES <builtins/table.hpp>)
gpulab_embed(gpulab_translate kernels/translated.cuh)
