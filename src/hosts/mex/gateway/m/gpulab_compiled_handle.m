function wrapper = gpulab_compiled_handle(~, ~, wrapper)
    % GPULAB_COMPILED_HANDLE  The handle for a compiled function.
    %   Only Octave's own front end has a quicker one than WRAPPER.
    %   This serves gpulab's own functions, and may change.
end
