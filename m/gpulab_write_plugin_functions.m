function taken = gpulab_write_plugin_functions()
    % GPULAB_WRITE_PLUGIN_FUNCTIONS  Keep a file on the path for each function of the loaded plug-ins.
    %   TAKEN lists those that get none, because it would hide another function.
    %   This serves gpulab's own functions, and may change.
    persistent cleanup
    mlock();
    cleanup = [];  % takes the files of the last call off the path, and deletes them
    signatures = gpulab_call('plugin_functions');
    names = fieldnames(signatures)';
    is_taken = cellfun(@is_function, names);
    taken = names(is_taken);
    if all(is_taken)
        return
    end
    folder = tempname();
    mkdir(folder);
    remover = @remove;  % by name it is no longer found when Octave exits
    cleanup = onCleanup(@() remover(folder));
    for name = names(~is_taken)
        write_function(folder, name{1}, signatures.(name{1}));
    end
    addpath(folder);
end

function answer = is_function(name)
    answer = iskeyword(name) || exist(name, 'builtin') || any(exist(name, 'file') == [2, 3, 6]);
end

function write_function(folder, name, signatures)
    lines = regexp(signatures, '[^\n]+', 'match');
    text = [sprintf('function varargout = %s(varargin)\n', name), ...
            sprintf('    %% %s\n', 'A function of a plug-in that gpulab.load has loaded:', lines{:}), ...
            '    [varargout{1:nargout}] = ', ...
            sprintf('gpulab_call(''plugin_call'', ''%s'', nargout, varargin{:});\nend\n', name)];
    problem = gpulab_write_text(fullfile(folder, [name, '.m']), text);
    if ~isempty(problem)
        error('gpulab:plugin:cannotWrite', 'gpulab.load: cannot write %s.m in %s: %s', name, folder, problem);
    end
end

function remove(folder)
    if any(strcmp(strsplit(path(), pathsep()), folder))
        rmpath(folder);
    end
    delete(fullfile(folder, '*.m'));
    rmdir(folder);
end
