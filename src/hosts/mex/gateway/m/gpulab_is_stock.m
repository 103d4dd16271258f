function answer = gpulab_is_stock(names)
    % GPULAB_IS_STOCK  Which files or folders come with the host.
    %   This serves gpulab's own functions, and may change.
    persistent matlabs octaves  % a profile asks at every call, and fullfile is slow
    if isempty(matlabs)
        matlabs = fullfile(matlabroot(), 'toolbox');
        octaves = fullfile(matlabroot(), 'share', 'octave');
    end
    answer = strncmp(names, matlabs, numel(matlabs)) | strncmp(names, octaves, numel(octaves));
end
