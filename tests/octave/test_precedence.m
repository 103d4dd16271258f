function tests = test_precedence()
    % Which function a call with a gpuArray reaches, when several have its name.
    tests = localfunctions();
end

function restore = with_files(varargin)
    folder = tempname();
    for file = varargin
        write_file(fullfile(folder, file{1}{1}), file{1}{2:end});
    end
    warning('off', 'Octave:shadowed-function', 'local');
    addpath(folder);
    restore = onCleanup(@() rmpath(folder));
end

function test_a_users_function_wins_as_on_the_host()
    % A name that only gpulab has, one of Octave's files, a built-in, a fallback and host work.
    names = {'normalize', 'trapz', 'cummax', 'dawson', 'dec2hex', 'pagemtimes'};
    files = cellfun(@(name) {[name, '.m'], ['function y = ', name, '(x)'], 'y = -x;', 'end'}, names, ...
                    'UniformOutput', false);
    restore = with_files(files{:});
    for name = names
        conform(str2func(name{1}), {[3 4]});
        conform(@(x) feval(name{1}, x), {[3 4]});
    end
    conform(@(x) arrayfun('trapz', x), {[3 4]});
    clear('restore');
    assert(gather(trapz(gpuArray([3 4]))), 3.5);
end

function test_a_function_from_a_script_or_just_written_wins()
    restore = enter_new_folder();
    pause(1.1);
    write_file('maxk.m', 'function y = maxk(x, k)', 'y = x + k;', 'end');
    assert(gather(maxk(gpuArray([3 4]), 1)), [4 5]);
    eval(sprintf('function y = vecnorm(x)\n y = -x;\n end'));
    assert(gather(vecnorm(gpuArray([3 4]))), [-3 -4]);
    clear('vecnorm');
    assert(gather(vecnorm(gpuArray([3 4]))), 5);
end

function test_a_file_wins_once_octave_has_come_upon_it_by_itself()
    restore = enter_new_folder();
    warning('off', 'Octave:shadowed-function', 'local');
    compiled = gpulab.compile(@(x) trapz(x));
    x = gpuArray([3 4]);
    assert(gather([trapz(x), compiled(x), compiled(x)]), [3.5 3.5 3.5]);
    pause(1.1);
    write_file('trapz.m', 'function y = trapz(x)', 'y = -x;', 'end');
    % Octave reads its path again when it finds no function.
    assert_error(@() no_such_function(), 'Octave:undefined-function');
    clear('trapz');
    warning('off', 'gpulab:compile:plain', 'local');
    assert(trapz([3 4]), [-3 -4]);
    assert(gather([trapz(x), compiled(x)]), [-3 -4 -3 -4]);
end

function test_a_users_function_sees_its_caller()
    restore = with_files({'rms.m', 'function [a, b] = rms(x)', 'a = 1; b = {inputname(1), isargout(1)};', ...
                          'end'});
    signal = gpuArray(1:3);
    [~, seen] = rms(signal);
    assert(seen, {'signal', false});
end

function test_a_method_for_the_class_of_the_elements_wins()
    restore = with_files({'@single/cumprod.m', 'function y = cumprod(x)', 'y = -x;', 'end'});
    conform(@cumprod, {single([3 4])});
    conform(@cumprod, {[3 4]});
end

function test_a_users_class_gets_its_call_from_any_place()
    bodies = cellfun(@(name) ['function r = ', name, '(varargin), r = varargin; end'], ...
                     {'weigh', 'mtimes', 'max', 'horzcat'}, 'UniformOutput', false);
    restore = with_files([{'Modern.m', 'classdef Modern', 'methods'}, bodies, {'end', 'end'}], ...
                         {'@Ancient/Ancient.m', 'function o = Ancient()', ...
                          'o = class(struct(), ''Ancient'');', 'end'}, ...
                         {'@Ancient/weigh.m', bodies{1}}, {'@Ancient/mtimes.m', bodies{2}}, ...
                         {'@Ancient/max.m', bodies{3}}, {'@Ancient/horzcat.m', bodies{4}});
    g = gpuArray(1:3);
    for make = {@() Modern(), @() Ancient()}
        object = make{1}();
        for given = {weigh(g, object), weigh(g, 1, g, object), g * object, max(g, object), [g, object]}
            assert(isgpuarray(given{1}{1}) && isa(given{1}{end}, class(object)));
        end
        assert(gather(g, object), 1:3);
    end
end

function test_the_toolboxes_names_pass_over_stand_ins()
    stand_in = @(name, result) {[name, '.m'], ['function y = ', name, '(x)'], ['y = ', result, ';'], 'end'};
    restore = with_files(stand_in('gather', '{x}'), stand_in('gpuArray', 'x'), ...
                         stand_in('isgpuarray', 'false'), ...
                         stand_in('gpuDevice', '[]'), stand_in('existsOnGPU', 'false'), ...
                         stand_in('pagefun', '0'));
    g = gpuArray(magic(3));
    assert(isgpuarray(g) && existsOnGPU(g) && isa(gpuDevice(), 'parallel.gpu.CUDADevice'));
    assert(gather(pagefun(@transpose, g)), magic(3)');
    assert(gather(1), {1});
end
