classdef gpulab_mex_package
    % GPULAB_MEX_PACKAGE  The functions that MATLAB keeps in its package mex.
    %   This serves gpulab's mex, and may change.

    methods

        function found = getCompilerConfigurations(~, language, list)
            % GETCOMPILERCONFIGURATIONS  Describe the compilers that mex runs.
            %   Each language has at most one, so 'Selected', 'Installed' and 'Supported' list the same.
            if nargin < 2
                language = 'Any';
            end
            if nargin > 2
                one_of(list, {'Selected', 'Installed', 'Supported'});
            end
            language = strrep(one_of(language, {'Any', 'C', 'C++', 'CPP', 'Fortran'}), 'CPP', 'C++');
            kinds = {'C', 'CC', 'CFLAGS'; 'C++', 'CXX', 'CXXFLAGS'; 'Fortran', 'F77', 'FFLAGS'};
            kinds = kinds(strcmp(language, 'Any') | strcmp(language, kinds(:, 1)), :)';
            found = cellfun(@configuration, kinds(1, :), kinds(2, :), kinds(3, :));
            found = found(~cellfun(@isempty, {found.Location}));
        end

    end
end

function choice = one_of(given, choices)
    choice = choices(ischar(given) & strcmpi(given, choices));
    if numel(choice) ~= 1
        error('gpulab:build:badOption', ...
              'mex.getCompilerConfigurations: give one of %s', strjoin(choices, ', '));
    end
    choice = choice{1};
end

function described = configuration(language, compiler_variable, flags_variable)
    [location, name, version, maker] = program(setting(compiler_variable));
    [linker, linker_name, linker_version] = program(setting('CXXLD'));
    flags = setting(flags_variable);
    flags_like = @(start) strjoin(regexp(flags, ['(?<!\S)', start, '\S*'], 'match'), ' ');
    details = struct('CompilerExecutable', location, 'CompilerFlags', flags, ...
                     'OptimizationFlags', flags_like('-O'), 'DebugFlags', flags_like('-g'), ...
                     'LinkerExecutable', linker, 'LinkerFlags', setting('DL_LDFLAGS'), ...
                     'LinkerOptimizationFlags', '', 'LinkerDebugFlags', '', 'SetEnv', '', ...
                     'CommandLineShell', '', 'CommandLineShellArg', '');
    described = struct('Name', name, 'Manufacturer', maker, 'Language', language, 'Version', version, ...
                       'Location', location, 'ShortName', name, 'Priority', 'A', 'Details', details, ...
                       'LinkerName', linker_name, 'LinkerVersion', linker_version, 'MexOpt', '');
end

function value = setting(name)
    value = mkoctfile('-p', name);
end

% The location is empty if the program is not installed.
function [location, name, version, maker] = program(command)
    location = char(file_in_path(getenv('PATH'), strtok(command)));
    name = regexprep(strtok(command), '.*/', '');
    [~, said] = system([command, ' --version 2>&1']);
    version = regexp(regexprep(said, '^\S+|\([^)]*\)', ''), '\d+(\.\d+)+', 'match', 'once');
    makers = {'Free Software Foundation', 'GNU'; 'clang', 'LLVM'; 'Intel', 'Intel'; '^', ''};
    maker = makers{find(~cellfun(@isempty, regexp(said, makers(:, 1), 'emptymatch')), 1), 2};
end
