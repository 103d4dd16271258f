function tests = test_help()
    % Every name that gpulab adds answers to help.
    tests = localfunctions();
end

% The functions and classes in a folder on the path, by the names that call them.
function names = names_in(folder, prefix)
    names = strcat(prefix, regexprep({dir(fullfile(folder, '*.m')).name}, '\.m$', ''));
    for package = dir(fullfile(folder, '+*'))'
        if package.isdir && package.name(1) == '+'
            inner = names_in(fullfile(folder, package.name), [prefix package.name(2:end) '.']);
            names = [names, inner]; %#ok<AGROW>
        end
    end
end

function expect_help(names)
    assert(numel(names) > 5);
    lacking = names(~cellfun(@has_help, names));
    assert(isempty(lacking), 'help does not start with "NAME  Summary." for: %s', strjoin(lacking, ', '));
end

function answer = has_help(name)
    try
        text = evalc('help(name)');
    catch
        text = '';
    end
    summary = ['^ *(\w+\.)*' regexprep(name, '.*[./]', '') '  [^\n]+\.$'];
    answer = ~isempty(regexpi(text, summary, 'once', 'lineanchors'));
end

function test_files()
    names = names_in(fullfile(getenv('GPULAB_TEST_BUILD'), 'octave'), '');
    missing = names_in(fullfile(getenv('GPULAB_TEST_BUILD'), 'octave', 'missing_functions'), '');
    expect_help([names(~strncmp(names, 'gpulab_', 7)), {'gpulab_demo'}, missing]);
end

function test_names_that_are_built_in()
    expect_help({'gpulab.eval', 'gpulab.load', 'loadlibrary', 'unloadlibrary', 'libisloaded', 'calllib', ...
                 'libfunctions', 'libpointer', 'libstruct'});
end

function test_functions_of_gpu_arrays_that_octave_lacks()
    names = regexp(gpulab_call('coverage'), '## On the device\n\n[^\n]*\n([^#]*)', 'tokens', 'once');
    names = regexp(names{1}, '\w+', 'match');
    names = names(cellfun(@(name) isempty(which(name)), names));
    names = strcat('@gpuArray/', names);
    expect_help(names);
    points_at_the_host = cellfun(@(name) any(strfind(get_help_text(name), 'see help')), names);
    assert(strjoin(names(points_at_the_host)), '');
end
