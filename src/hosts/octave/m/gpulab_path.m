function gpulab_path(action)
    % GPULAB_PATH  Finish putting gpulab on Octave's path, or taking it off.
    %   Octave calls GPULAB_PATH('add') from addpath, and GPULAB_PATH('remove') from rmpath. They add and
    %   remove gpulab's mex, which passes CUDA code to mexcuda, and the folder of functions that Octave
    %   lacks. Before the module loads, GPULAB_PATH('check') refuses one that would crash this session.
    %
    %   See also mex, mexcuda.
    folder = make_absolute_filename(fileparts(mfilename('fullpath')));
    if strcmp(action, 'check')
        check_session(canonicalize_file_name(folder));
        return
    end
    mex_override = fullfile(folder, 'mex_override');
    missing_functions = fullfile(folder, 'missing_functions');
    entries = strsplit(path(), pathsep());
    if strcmp(action, 'remove')
        cellfun(@rmpath, entries(strcmp(entries, mex_override) | strcmp(entries, missing_functions)));
        return
    end
    % Octave 7 keeps a relative folder as it was given, and loses it at the next cd.
    is_relative = ~cellfun(@is_absolute_filename, entries) & ~strcmp(entries, '.');
    for entry = entries(is_relative & is_same_file(entries, folder))
        rmpath(entry{1});
        addpath(folder);
    end
    warning('off', 'Octave:shadowed-function', 'local');
    addpath(mex_override);
    addpath(missing_functions, '-end');
end

function check_session(folder)
    built_for = strtrim(fileread(fullfile(folder, '..', 'lib', 'octave-version')));
    loaded_from = getappdata(0, 'gpulab_loaded_from');
    if ~strcmp(built_for, OCTAVE_VERSION())
        rmpath(folder);
        error('gpulab:install:otherOctave', ...
              'this gpulab was built for Octave %s, not %s. Build or install it again with this Octave', ...
              built_for, OCTAVE_VERSION());
    elseif ~isempty(loaded_from) && ~strcmp(loaded_from, folder)
        rmpath(folder);
        error('gpulab:install:secondCopy', ...
              'this session has loaded gpulab from %s. Start Octave again to use the one in %s', ...
              loaded_from, folder);
    end
    setappdata(0, 'gpulab_loaded_from', folder);
end
