function tests = test_missing_functions()
    % Questions about MATLAB, and its small features that Octave lacks.
    tests = localfunctions();
end

function test_gpulabs_classes_exist()
    assert([exist('gpuArray', 'class'), exist('parallel.gpu.GPUDevice', 'class')], [8 8]);
    assert(cellfun(@exist, {'gpuArray', 'parallel.gpu.CUDAKernel'}), [2 8]);
    assert(exist('gpuArray', 'var'), 0);
    assert(evalc('exist(''gpuArray'', ''class'');'), '');
    local = 1; %#ok<NASGU>
    assert([exist('local', 'var'), exist('local'), exist('absent')], [1 1 0]); %#ok<EXIST>
end

function test_versions()
    for name = {'matlab', 'MATLAB', 'distcomp', 'parallel'}
        assert([verLessThan(name{1}, '9.13'), verLessThan(name{1}, '24.2'), verLessThan(name{1}, '25.1')], ...
               [false false true] | strcmp(name{1}, 'parallel') & ~isempty(pkg('list', 'parallel')));
    end
    assert([verLessThan('Octave', '7'), verLessThan('Octave', '20')], [false true]);
    assert_error(@() verLessThan('images', '1'), '', 'not installed');
    assert(~license('test', 'distrib_computing_toolbox'));
end

function test_contains()
    assert(contains({'Tesla T4', 'CPU'; '', 'a.b'}, {'T4', '.'}), [true false; false true]);
    assert([contains('abc', 'B'), contains('abc', 'B', 'IgnoreCase', true), contains('', '')], ...
           [false true true]);
    assert(contains({}, 'a'), false(0));
    assert_error(@() contains(1, 'a'), 'gpulab:call:badArgument', 'contains');
    assert_error(@() contains('a', 'a', 'Case', 1), 'gpulab:call:badOption');
end

function test_replace()
    assert(replace('aaa', 'aa', 'b'), 'ba');
    assert(replace({'ab', ''; 'c', 'ba'}, {'a', 'b'}, {'b', '$1\n'}), {'b$1\n', ''; 'c', '$1\nb'});
    assert(replace('a-b_c', {'-', '_'}, ''), 'abc');
    assert(replace(['caf', char(233)], char(233), 'e'), 'cafe');
    assert_error(@() replace('a', {'a', 'b', 'c'}, {'x', 'y'}), 'gpulab:call:badArgument', '2 new');
end

function test_any_other_function_of_their_names_wins()
    write_file('last/contains.m', 'function y = contains(varargin)', 'y = 7;', 'end');
    assert(contains('a', 'a'));
    addpath(fullfile(pwd(), 'last'), '-end');
    restore = onCleanup(@() rmpath(fullfile(pwd(), 'last')));
    assert(contains('a', 'a'), 7);
end

function test_they_leave_the_path_with_gpulab()
    run_in_octave({'rmpath(fileparts(which(''gpuDevice'')));'
                   'assert(isempty(strfind(path(), ''missing_functions'')));'
                   'assert_error(@() verLessThan(''matlab'', ''9''), '''', ''not installed'');'}, '');
end

function test_mixins()
    write_file('mixed/Layer.m', 'classdef Layer < matlab.mixin.Copyable & matlab.mixin.SetGet', ...
               'properties', 'Weights', 'Width = 1', 'Inner', 'end', ...
               'properties (Access = private)', 'Secret', 'end', ...
               'properties (NonCopyable)', 'Cache = 5', 'end', 'methods', ...
               'function o = Layer(secret), o.Secret = secret; end', ...
               'function s = secret(o), s = o.Secret; end', 'end', 'methods (Access = protected)', ...
               'function c = copyElement(o)', 'c = copyElement@matlab.mixin.Copyable(o);', ...
               'if ~isempty(o.Inner), c.Inner = copy(o.Inner); end', 'end', 'end', 'end');
    write_file('mixed/Plain.m', 'classdef Plain < matlab.mixin.Copyable', ...
               'properties', 'Value', 'end', 'end');
    addpath(fullfile(pwd(), 'mixed'));
    a = Layer(42);
    set(a, 'weights', gpuArray(1:3), 'Inn', Plain(), struct('Cache', {{6}}), {'Width'}, {2});
    b = copy(a);
    set(b, 'Width', 3);
    inner = b.Inner;
    inner.Value = 1;
    assert({class(b), secret(b), gather(b.Weights), b.Cache, a.Cache}, {'Layer', 42, 1:3, 5, {6}});
    assert({get(a, 'width'), get(b, {'Width', 'Cache'}), get(b).Width, a.Inner.Value}, {2, {3, 5}, 3, []});
    assert_error(@() get(a, 'W'), 'gpulab:call:badArgument', 'Weights');
    assert_error(@() set(a, 'Width'), 'gpulab:call:badArgument');
    assert_error(@() get(a, 'Secret'), '', 'Secret');
end

function test_format_73_is_saved_as_format_7()
    kept = struct('g', gpuArray(single(1:3)), 'vast', 1:2^28);
    g = kept.g;
    save('new.mat', 'g', '-v7.3', '-nocompression');
    save('-v7.3', 'new.mat', '-struct', 'kept', 'g');
    assert(strncmp(fileread('new.mat'), 'MATLAB 5.0 MAT-file', 19));
    vast = kept.vast; %#ok<NASGU>
    for words = {{}, {'vast'}, {'-struct', 'kept'}}
        try
            save('-v7.3', 'new.mat', words{1}{:});
            error('it was saved');
        catch problem
            assert(problem.identifier, 'gpulab:save:tooLarge');
        end
    end
    assert(load('new.mat'), struct('g', gather(g)));
end
