function answer = canUseGPU()
    % CANUSEGPU  True if there is a GPU to compute on.
    %   TF = CANUSEGPU lets a program choose between its GPU and CPU paths. It is false after a fatal fault.
    %
    %   Example:
    %     if canUseGPU
    %         x = gpuArray(x);
    %     end
    %
    %   See also gpuDeviceCount, gpuArray.
    answer = gpuDeviceCount() > 0 && ~gpulab_call('device_is_lost');
end
