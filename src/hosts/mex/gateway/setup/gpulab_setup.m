function folder = gpulab_setup(folder)
    % GPULAB_SETUP  Put gpulab on MATLAB's path, building its MEX gateway the first time.
    %   GPULAB_SETUP compiles one C file with mex, writes the gpuArray class and gpulab's functions into the
    %   folder gpulab_front_end under prefdir, and adds that to the path. Later calls only add it, unless
    %   gpulab or MATLAB has changed, so the call can go in startup.m.
    %   GPULAB_SETUP(FOLDER) uses FOLDER, which must be new, empty, or from an earlier call.
    %   FOLDER = GPULAB_SETUP(...) returns the folder.
    %
    %   Beside the Parallel Computing Toolbox nothing is shadowed: the names are gpulab.gpuArray,
    %   gpulab.gpuDevice, gpulab.mexcuda, gpulab.CUDAKernel and so on.
    %
    %   Example:
    %     addpath('/path/to/gpulab/build/matlab');
    %     gpulab_setup
    %     gpulab.selftest
    %
    %   See also gpulab.selftest, gpuArray, mexcuda.
    if nargin == 0
        folder = fullfile(prefdir(), 'gpulab_front_end');
    end
    home = fileparts(mfilename('fullpath'));
    folder = claimed(char(folder));
    others = found_elsewhere('gpulab_locate.m', folder);
    if ~isempty(others)
        error('gpulab:setup:alreadyLoaded', ...
              'gpulab_setup: another gpulab is on the path, in %s. Remove that, restart, and try again', ...
              others{1});
    end
    quiet = warning('off', 'Octave:shadowed-function');
    restore_warning = onCleanup(@() warning(quiet));
    bring_up_to_date(home, folder);
    addpath(folder);
    rehash();
    if exist('gpulab_gateway', 'file')
        gpulab_call('stats');  % loads the runtime, where users' MEX files will look for it
    end
    if nargout == 0
        clear folder;
    end
end

function bring_up_to_date(home, folder)
    beside_toolbox = ~isempty(found_elsewhere('gpuDevice.m', folder));
    files = files_under(home);
    facts = [{files.name}; {files.bytes}; {files.datenum}];
    wanted = [sprintf('%s\n%s\n%d\n', home, version(), beside_toolbox), sprintf('%s %d %.6f\n', facts{:})];
    if isfile(record_file(folder)) && strcmp(fileread(record_file(folder)), wanted)
        return
    end
    if mislocked('gpulab_gateway')
        error('gpulab:setup:restart', ...
              'gpulab_setup: gpulab or its surroundings changed while it was loaded. Restart, and try again');
    end
    % Compiling is what may fail, so it comes before anything is removed.
    gateway = [];
    if isfile(fullfile(home, 'libgpulab.so'))
        gateway = compile_gateway(fullfile(home, 'private', 'c'));
    end
    write_bytes(record_file(folder), '');
    for file = files_under(folder)
        if ~strcmp(fullfile(folder, file.name), record_file(folder))
            delete(fullfile(folder, file.name));
        end
    end
    write_front_end(home, folder, gateway, beside_toolbox);
    write_bytes(record_file(folder), wanted);
end

% Gives its full name. Set-up deletes what is in it, so it must not be anything else of the user's.
function folder = claimed(folder)
    if ~isfolder(folder)
        [made, reason] = mkdir(folder);
        if ~made
            error('gpulab:setup:cannotWrite', 'gpulab_setup: cannot make %s: %s. Name another folder', ...
                  folder, reason);
        end
    end
    if ~isfile(record_file(folder)) && numel(dir(folder)) > 2
        error('gpulab:setup:folderInUse', ...
              'gpulab_setup: %s holds other files. Name a new or empty folder', folder);
    end
    [~, about] = fileattrib(folder);
    folder = about.Name;
end

% It says what the folder was made from, and is empty until that is finished.
function file = record_file(folder)
    file = fullfile(folder, 'gpulab_setup.txt');
end
