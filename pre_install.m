function pre_install(package)
    % PRE_INSTALL  Build gpulab, or what a prebuilt package lacks, into inst/, for Octave's pkg to copy.
    %   pkg calls this in the package's folder, before it removes an earlier installation. So all that can
    %   fail is done or checked here. GPULAB_CMAKE_OPTIONS holds further options for CMake.
    if ~isunix() || ismac()
        refuse('system', 'the Octave package needs Linux');
    end
    is_prebuilt = isfolder('module');
    require_programs(is_prebuilt);
    require_writable(package);

    octave_config = quoted(fullfile(OCTAVE_EXEC_HOME(), 'bin', 'octave-config'));
    if is_prebuilt
        fprintf('Building gpulab''s module for this Octave, which takes about a minute.\n');
        run_step('building', ['bash module/build ' octave_config], '');
    else
        build_all(octave_config);
    end

    if isappdata(0, 'gpulab_loaded_from')
        setappdata(0, 'gpulab_loaded_from', 'an earlier installation');
        fprintf('Start Octave again to use the new gpulab.\n');
    end
end

function build_all(octave_config)
    build = 'build-pkg';
    cleanup = onCleanup(@() system(['rm -rf ' build]));
    % pkg loads each folder of a package in turn to index it, except one named private.
    options = {'-DGPULAB_INSTALL_FOLDER=private -DGPULAB_TESTS=OFF -DGPULAB_MATLAB=OFF', ...
               ['-DOCTAVE_CONFIG=', octave_config], getenv('GPULAB_CMAKE_OPTIONS')};
    configure = sprintf('rm -rf inst %s && cmake --preset default -B %s %s', build, build, strjoin(options));
    run_step('configuring', configure, 'Sorts and scans[^\n]*');
    fprintf('Building gpulab, which takes some minutes.\n');
    run_step('building', ['cmake --build ' build], '');
    run_step('copying', ['cmake --install ' build ' --prefix inst --strip && cp cmake/pkg/PKG_* inst'], '');
end

function require_programs(is_prebuilt)
    compiler = strtok([getenv('CXX'), ' c++']);
    needs = {compiler, 'g++'; 'cmake', 'cmake'; 'ninja', 'ninja-build'};
    if is_prebuilt
        needs = needs(1, :);
    end
    is_missing = cellfun(@(name) system(['command -v ', quoted(name), ' >/dev/null']) ~= 0, needs(:, 1));
    if any(is_missing)
        refuse('missingProgram', 'cannot find %s. On Debian or Ubuntu: sudo apt install %s', ...
               strjoin(needs(is_missing, 1), ', '), strjoin(needs(is_missing, 2), ' '));
    end
end

function require_writable(package)
    % pkg itself would learn of most of these only after it had deleted the earlier installation.
    prefix = fileparts(package.dir);
    if startsWith(prefix, fullfile(OCTAVE_HOME(), 'share'))
        list = pkg('global_list');
    else
        list = pkg('local_list');
    end
    while ~exist(list, 'file')
        list = fileparts(list);
    end
    [~, places] = system(sprintf(['find -H %s %s %s -maxdepth 0 ! -writable; ', ...
                                  'find %s/gpulab-* -type d ! -writable 2>/dev/null'], ...
                                 quoted(pwd()), quoted(prefix), quoted(list), quoted(prefix)));
    if ~isempty(places)
        refuse('unwritable', 'cannot write to %s. Change its permissions, or choose another place', ...
               strtok(places, newline()));
    end
end

function run_step(name, command, news)
    % Prints the part of the output that matches NEWS, or all of it after a failure.
    fflush(stdout());
    [status, output] = system(['(', command, ') 2>&1']);
    if status ~= 0
        progress = '^(-- |\[\d+/\d+\] )[^\n]*\n';
        refuse('build', '%s failed.\n%s', name, regexprep(output, progress, '', 'lineanchors'));
    end
    cellfun(@disp, regexp(output, news, 'match'));
end

function refuse(reason, template, varargin)
    error(['gpulab:install:', reason], ['gpulab was not installed: ', template, '\n'], varargin{:});
end

function word = quoted(text)
    word = ['''', strrep(text, '''', '''\'''''), ''''];
end
