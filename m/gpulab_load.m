function handles = gpulab_load(varargin)
    % LOAD  Load a plug-in that was written with gpulab's C++ SDK.
    %   GPULAB.LOAD(FILE) makes its functions callable by name, and help then shows their signatures. Where
    %   two plug-ins have a function of one name, the one loaded last is called. All the plug-ins that are
    %   loaded this way share one set of named arrays.
    %   P = GPULAB.LOAD(FILE) also gives the functions as the fields of a struct. A name that belongs to
    %   another function is left to that one, with a warning, so the plug-in's is reached only through P.
    %
    %   Loading a rebuilt FILE replaces the old build and frees its global arrays. A plug-in is refused if it
    %   was built for the other device or for a C interface that this gpulab lacks. The old build then stays.
    %
    %   An error in a plug-in's function has one of these ids:
    %     gpulab:plugin:REASON      It threw gpulab::Error("REASON", message).
    %     gpulab:plugin:error       It threw gpulab::Error(message), or gpulab::require failed.
    %     gpulab:plugin:exception   It threw something else.
    %     gpulab:plugin:cuda        A launch failed, or gpulab::check was given a failure.
    %   gpulab's own errors, such as running out of memory, pass through as gpulab::Error and keep their ids.
    %
    %   Example:
    %     mexcuda -shared add.cu
    %     gpulab.load('libadd.so');
    %     c = add(a, b);
    %
    %   See also gpulab.unload, gpulab.kernel, mexcuda.
    file = gpulab_locate(varargin, 1);
    names = regexp(gpulab_call('gpulab.load', file{:}), '[^\n]+', 'match');
    taken = intersect(gpulab_write_plugin_functions(), names);
    if nargout > 0
        handles = struct();
        for name = names
            handles.(name{1}) = @(varargin) gpulab_plugin_call(name{1}, varargin{:});
        end
    elseif ~isempty(taken)
        warning('gpulab:plugin:nameTaken', ...
                ['gpulab.load: other functions already have these names: %s. ' ...
                 'Reach the plug-in''s through p = gpulab.load(file)'], strjoin(taken, ', '));
    end
end
