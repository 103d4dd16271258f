gpulab_layer(schedule USES core ir)
