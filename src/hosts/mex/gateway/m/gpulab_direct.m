function wrapper = gpulab_direct(~, ~, wrapper)
    % GPULAB_DIRECT  The handle for a compiled function. Only Octave's own front end has a quicker one.
    %   This serves gpulab's own functions, and may change.
end
