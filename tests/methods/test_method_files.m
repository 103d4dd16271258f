function tests = test_method_files()
    % Files of m/methods, in a copy of the build that also has those of samples/.
    tests = localfunctions();
end

function folder = installation()
    persistent made
    if isempty(made)
        folder = tempname(pwd());
        mkdir(folder);
        in_build = @(part) fullfile(getenv('GPULAB_TEST_BUILD'), part);
        cellfun(@(part) copyfile(in_build(part), fullfile(folder, part)), {'octave', 'matlab'});
        cellfun(@(part) symlink(in_build(part), fullfile(folder, part)), {'bin', 'include', 'lib'});
        for place = fullfile(folder, {'octave', 'matlab/private/shared'})
            copyfile(sample_file('private/half_weight.m'), fullfile(place{1}, 'private'));
            for name = {'blend', 'erfi'}
                write_file(fullfile(place{1}, ['gpulab_method_', name{1}, '.m']), renamed(name{1}));
            end
        end
        run_from(folder, 'matlab', {sprintf('gpulab_setup(''%s/mex'');', folder)});
        made = folder;
    end
    folder = made;
end

function file = sample_file(name)
    file = fullfile(fileparts(mfilename('fullpath')), 'samples', name);
end

% What the build makes of a sample.
function text = renamed(name)
    text = fileread(sample_file([name, '.m']));
    text = regexprep(text, [name, '\('], ['gpulab_method_', name, '('], 'once');
end

function output = run_from(folder, front_end, code)
    output = run_in_octave(code, sprintf('GPULAB_TEST_BUILD="%s"', folder), front_end);
end

function output = in_octave(varargin)
    output = run_from(installation(), 'octave', [{'g = gpuArray([1 4]);'}, varargin]);
end

function outputs = in_both(varargin)
    start = {'maker = @gpuArray; g = gpuArray([1 4]);'};  % see run_through_gateway for the handle
    outputs = {in_octave(varargin{:}), run_from(installation(), 'mex', [start, varargin])};
end

function assert_each_says(outputs, varargin)
    for output = outputs
        for text = varargin
            assert(~isempty(strfind(output{1}, text{1})), 'expected "%s" in:\n%s', text{1}, output{1});
        end
    end
end

function test_a_file_is_a_method_that_fuses()
    in_both('[~, weight] = blend(g, 3); assert(weight, 0.5);', ...
            'blend(3, g); assert(gather(ans), [2 3.5]);', ...
            'assert(counted(@() gather(blend(g .* g, g) + 1)).launches, 1);', ...
            'f = @blend; assert(gather(f(g, g)), [1 4]); assert(gather(feval(''blend'', g, g)), [1 4]);');
    in_octave('clear all; assert(gather(blend(gpuArray(1), 3)), 2);');
end

function test_a_file_runs_within_a_compiled_function()
    write_file('dropping.m', 'function g = dropping(g)', 'blend(g, g);', 'end');
    in_both('assert_same_compiled(@(x) 2 * blend(x, 3) + 1, 1, g);', ...
            'f = surely_compiled(@(x) blend(x, 3)); f(g); assert(gather(ans), [2 3.5]);', ...
            'f = surely_compiled(@(x) x + erfi(1));', ...
            'assert_error(@() f(g), ''gpulab:compile:plain'', ''Make one argument a gpuArray'');', ...
            'f = surely_compiled(@dropping);', ...
            ['assert_error(@() f(g), ''gpulab:compile:plain'', ''may print or plot'', ' ...
             '''Assign its result'');'], ...
            'f = surely_compiled(@(x) hilbert(x)); z = g * 1i;', ...
            'for k = 1:5, assert(warning_of(@() f(z)), ''gpulab:signal:imaginaryPart''); end');
    write_file('own/blend.m', 'function y = blend(a)', 'y = -a;', 'end');
    in_octave('addpath(''own''); assert_same_compiled(@(x) blend(x) + 1, 1, g);');
end

function test_host_data_never_meets_it()
    in_both('assert_error(@() blend(1, 2), ''Octave:undefined-function'');', ...
            'assert(~exist(''half_weight'') && ~exist(''decline''));', ...
            'assert(erfi(1), 1.650425758797543, 1e-14);', ...
            'assert(gather(erfi(g * 1e-10)), erfi([1 4] * 1e-10), -1e-12);');
    in_octave('addpath(genpath(fileparts(which(''gpulab_call'')))); assert(~exist(''blend''));');
end

function test_a_declined_form_takes_the_counted_fallback()
    outputs = in_both(['assert_error(@() erfi(g), ''gpulab:fallback:strict'', ', ...
                       '''erfi: no device code for large values, and'');'], ...
                      'setenv(''GPULAB_STRICT'', ''0''); [change, y] = counted(@() erfi(g));', ...
                      'assert(change.fallbacks == 1 && isgpuarray(y)); assert(gather(y), erfi([1 4]));', ...
                      'assert_error(@() blend(g, g, ''50%s''), ''gpulab:call:badArgument'', ...', ...
                      '             ''blend: no device code for the way 50%s, and the host has no'');', ...
                      'blend(gpuArray(eye(2)), 1, ''matrices'');');
    assert_each_says(outputs, 'warning: erfi: no device code for large values;', ...
                     'warning: blend: no device code in its call of hess;');
end

function test_errors_name_the_function_and_the_users_line()
    write_file('mine.m', 'function y = mine(g, varargin)', 'y = blend(g, varargin{:});', 'end');
    outputs = in_both('try, mine(g, 1:3); catch e, disp([e.identifier, '' '', e.message]); end', ...
                      'assert(e.stack(strcmp({e.stack.name}, ''mine'')).line, 2);', ...
                      'try, mine(g, 1, 2, 3); catch e, disp([''<'', e.message]); end', ...
                      'try, gather(mine(-g, 1, ''roots'')); catch e, disp(e.message); end', ...
                      'try, mine(g, 1, @(x) error(''my:id'', ''50%% mine'')); catch e, end', ...
                      'assert({e.identifier, e.message}, {''my:id'', ''50% mine''});', ...
                      'assert(gather(g), [1 4]);');
    assert_each_says(outputs, 'gpulab:size:mismatch blend: plus:', ...
                     '<blend: function called with too many', 'mine.m, line 2');
end

function test_the_profile_names_the_function_on_the_users_line()
    write_file('watched.m', 'function y = watched(g)', 'y = blend(g, g .* g);', 'y = gather(y);', 'end');
    outputs = in_both('figures = gpulab.profile(@watched, g); places = {figures.lines.place};', ...
                      'assert(all(ismember({''watched.m:2'', ''watched.m:3''}, places)));', ...
                      'assert(~any(strncmp(places, ''gpulab'', 6) | strncmp(places, ''blend'', 5)));', ...
                      'disp(figures.lines(strcmp(places, ''watched.m:2'')).operations);');
    assert_each_says(outputs, 'plus in blend');
end

function test_it_gives_way_to_all_but_the_package_that_it_stands_for()
    for folder = {'mixing-1.2.0', 'mixing-more-1.0', 'mixing-3'}
        write_file([folder{1}, '/blend.m'], 'function y = blend(a, varargin)', 'y = -a;', 'end');
    end
    write_file('mixing-1.2.0/packinfo/DESCRIPTION', 'Name: mixing');
    write_file('mixing-more-1.0/packinfo/DESCRIPTION', 'Name: mixing-more');
    in_octave('addpath(''mixing-1.2.0''); assert(gather(blend(g, g)), [1 4]); assert(blend(1, 1), -1);', ...
              'restore = allow_fallbacks(); [change, y] = counted(@() blend(g, g, ''other''));', ...
              'assert(change.fallbacks, 1); assert(gather(y), [-1 -4]);', ...
              'addpath(''mixing-more-1.0''); assert(gather(blend(g, g)), [-1 -4]);', ...
              'rmpath(''mixing-more-1.0''); assert(gather(blend(g, g)), [1 4]);', ...
              'addpath(''mixing-3''); assert(gather(blend(g, g)), [-1 -4]);');
end

function test_it_is_listed_and_has_help()
    output = in_octave('disp(gpulab_call(''coverage'')); disp(get_help_text(''@gpuArray/blend''));');
    assert(~isempty(regexp(output, '## On the device[^#]*`blend`[^#]*`erfi`', 'once')));
    assert(numel(strfind(output, '`erfi`')), 1);
    class_text = fileread(fullfile(installation(), 'mex', 'gpuArray.m'));
    assert_each_says({output, class_text}, 'BLEND  The mean', 'It costs $1 or 100%, and a \n stays');
end

function test_the_build_renames_a_file_however_it_was_saved()
    [status, ~] = system('cmake --version 2>&1');
    if status ~= 0
        skip_test('needs CMake');
    end
    script = fullfile(getenv('GPULAB_TEST_ROOT'), 'cmake', 'rename_function.cmake');
    command = sprintf('cmake "-Dfrom=a b/erfi.m" -Dto=gpulab_method_erfi.m -P "%s" 2>&1', script);
    plain = @(text) strtrim(strrep(strrep(text, char(13), ''), char([239 187 191]), ''));
    text = fileread(sample_file('erfi.m'));
    for saved = {text, [char([239 187 191]), strrep(text, newline(), char([13 10]))]}
        write_file('a b/erfi.m', saved{1});
        assert(system(command), 0);
        assert(plain(fileread('gpulab_method_erfi.m')), plain(renamed('erfi')));
        delete('gpulab_method_erfi.m');
    end
    write_file('a b/erfi.m', 'function y = other(x)', 'y = erfi(x);', 'end');
    [status, output] = system(command);
    assert(status ~= 0 && ~isempty(regexp(output, 'must\s+define', 'once')), output);
end
