function limit_the_device()
    % LIMIT_THE_DEVICE  Make the sweep's large arrays a noticeable part of the device, before it starts.
    %   Only then does a function trade speed for memory.
    setenv('GPULAB_MEMORY_LIMIT', sprintf('%d', 1024 * large_side()^2));
end
