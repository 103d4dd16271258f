function unload(varargin)
    % UNLOAD  Unload a plug-in.
    %   GPULAB.UNLOAD(FILE) removes the functions that gpulab.load(FILE) made callable, and frees the
    %   arrays that they kept.
    %
    %   See also gpulab.load.
    file = gpulab_locate(varargin, 1);
    gpulab_call('gpulab.unload', file{:});
    gpulab_write_plugin_functions();
end
