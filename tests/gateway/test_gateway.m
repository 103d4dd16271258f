function tests = test_gateway()
    % These run with the MEX gateway and the classdef. Where Octave would not call a method as MATLAB
    % does, they call it by name.
    tests = localfunctions();
end

function test_every_function_of_the_table_is_a_method()
    page = fileread(fullfile(getenv('GPULAB_TEST_ROOT'), 'docs', 'functions.md'));
    listed = regexp(regexp(page, '## On the device(.*?)##', 'tokens', 'once'), '(?<=`)\w+(?=`)', 'match');
    class_text = fileread(fullfile(getenv('GPULAB_TEST_BUILD'), 'mex', 'gpuArray.m'));
    defined = regexp(class_text, '^ {8}function [^=\n]*= (\w+)\(', 'tokens', 'lineanchors');
    defined = [defined{:}];
    assert(numel(listed{1}) > 250);
    assert(strjoin(setdiff(listed{1}, defined)), '');
    assert(numel(unique(defined)), numel(defined));  % MATLAB refuses a class with a name twice
end

function test_an_expression_is_one_launch()
    g = gpuArray(sample('double', 4, 5));
    assert(counted(@() gather(g .* g(:, 1) + g(4:-1:1, :))).launches, 1);
end

function test_questions_answer_as_for_the_host_array_and_move_nothing()
    questions = {@size, @numel, @ndims, @length, @isempty, @isscalar, @isvector, @isrow, @iscolumn, ...
                 @ismatrix, @isreal, @isnumeric, @islogical, @isfloat, @isinteger, @issparse, ...
                 @underlyingType, @(x) size(x, 2), @(x) size(x, [5 1]), @(x) nthargout(1:2, @size, x), ...
                 @(x) nthargout(1:4, @size, x), @(x) isa(x, 'single'), @(x) isa(x, 'numeric')};
    for value = {true(2, 3, 4), uint16(1:3), single(1i), zeros(3, 0), speye(3, 1)}
        g = gpuArray(value{1});
        ask = @(x) cellfun(@(question) question(x), questions, 'UniformOutput', false);
        [change, answers] = counted(@() ask(g));
        assert(answers, ask(value{1}));
        assert(change.downloaded_bytes + change.launches, 0);
    end
end

function test_errors_keep_their_ids_and_text()
    g = gpuArray(ones(2, 3));
    assert_error(@() g + ones(3), 'gpulab:size:mismatch', '2x3');
    assert_error(@() sum(g, 'a%s\n'), 'gpulab:fallback:strict', 'a%s\n');
    assert_error(@() subsasgn(g, substruct('()', {1}), {1}), 'gpulab:value:unsupported', 'cell');
    assert_error(@() gpuArray({1}), 'gpulab:value:unsupported');
    assert_error(@() pcg(@(x) error('mine:id', 'from my function'), g(:, 1)), 'mine:id', 'from my function');
    assert(gather(g), ones(2, 3));
end

function test_the_gateway_refuses_bad_calls()
    assert_error(@() gpulab_gateway('plus'), 'gpulab:call:badArgument');
    assert(gpulab_gateway(1, 'plus', 2).identifier, 'gpulab:call:badArgument');
    assert_error(@() gpulab_call('nothing'), 'gpulab:call:unknownFunction');
    forged = struct('gpulab_ticket', 1, 'Number', 1e15, 'Cleanup', []);
    assert_error(@() gpuArray(forged) + gpuArray(1), 'gpulab:object:stale');
end

function bytes = bytes_in_use()
    totals = gpulab.stats();
    bytes = totals.bytes_in_use;
end

function test_an_array_goes_with_its_last_copy()
    before = bytes_in_use();
    g = gpuArray(ones(100));
    held = {g}; %#ok<NASGU>
    clear g;
    assert(bytes_in_use() - before, 80000);
    clear held;
    assert(bytes_in_use(), before);
end

function test_a_solver_keeps_nothing_from_its_steps()
    weights = gpuArray((1:1000)');
    b = gpuArray(ones(1000, 1));
    peak = @(steps) counted(@() nthargout(2, @pcg, @(x) weights .* x, b, 1e-14, steps)).peak_bytes;
    assert(peak(60) < peak(10) + 10 * 8000);
end

% MATLAB's cell2mat asks this of its first cell, and then only concatenates.
function test_cell2mat_is_told_that_an_array_is_no_object()
    g = gpuArray([1 2]);
    folder = enter_new_folder(); %#ok<NASGU>
    state = warning('off', 'Octave:shadowed-function');
    restore = onCleanup(@() warning(state));
    write_file('cell2mat.m', 'function refuses = cell2mat(c)', 'refuses = isobject(c{1});', 'end');
    rehash();
    assert([isobject(g), feval('cell2mat', {g})], [true, false]);
end

function test_fallbacks_are_counted_and_strict_forbids_them()
    g = gpuArray([4 1; 1 3]);
    assert_error(@() hess(g), 'gpulab:fallback:strict', 'hess');
    restore = allow_fallbacks(); %#ok<NASGU>
    assert(counted(@() conform(@schur, {[4 1; 1 3]}, 'outputs', 2)).fallbacks, 1);
    assert(circshift('abc', gpuArray(1)), 'cab');
    conform(@(x) x + char([97 0 200]), {1:3});
    conform(@(x) x + char([195 169]), {1:2});
    conform(@(x) x(['a'; 'b']), {1:100});
    assert(counted(@() assert(sprintf('%d,', g), '4,1,1,3,')).fallbacks, 0);
    conform(@(x) 'a' + x, {1:3});
end

function test_a_warning_that_was_made_an_error_stops_the_call()
    warning('error', 'Octave:singular-matrix', 'local');
    assert_error(@() inv(gpuArray(zeros(2))), 'Octave:singular-matrix');
end

function test_static_methods_and_like()
    prototype = gpuArray(single(1i));
    assert(gather(gpuArray.zeros(2, 3)), zeros(2, 3));
    assert(gather(gpuArray.ones([1 2], 'int8')), int8([1 1]));
    assert(gather(gpuArray.nan(1, 'like', single(1))), single(NaN));
    assert(gather(onesLike(gpuArray(uint8(7)), 2, 1)), uint8([1; 1]));
    restore = as_in_release(0);
    assert(~isreal(zerosLike(prototype, 2)) && isa(infLike(prototype), 'single'));
    assert(gather(castLike(gpuArray(int8(1)), 300)), int8(127));
    assert(gather(randiLike(gpuArray(int16(1)), [5 5], 1, 2)), int16([5 5]));
    assert(issparse(eyeLike(gpuArray(speye(2)), 3)));
    assert(gather(intmax('like', gpuArray(int8(1)))), int8(127));
    assert(cast(gpuArray(2.5), 'like', int8(1)), int8(3));
end

function test_what_matlab_calls_for_conditions_and_subscripts()
    assert(logical(gpuArray(2) > 1), true);
    assert(logical(gpuArray([])), false(0));
    assert(isgpuarray(logical(gpuArray([1 0]))));
    x = magic(4);
    for subscript = {[3 1; 2 2], x > 8, [true false true], int8(4)}
        assert(x(subsindex(gpuArray(subscript{1})) + 1), x(subscript{1}));
    end
    assert(numArgumentsFromSubscript(gpuArray(1:3), substruct('()', {1:2}), []), 1);
    assert(gather(subsasgn([], substruct('()', {2}), gpuArray(int8(5)))), int8([0 5]));
    assert(gather(vertcat([gpuArray(1), 1], [2, 3])), [1 1; 2 3]);
    assert(cellfun(@isgpuarray, horzcat({1}, gpuArray(2), gpuArray([]))), [false true]);
end

function test_what_matlab_calls_to_save_and_load()
    for value = {int8([1 2]), single(1i), sparse([0 2]), zeros(0, 3)}
        assert(gather(gpuArray.loadobj(saveobj(gpuArray(value{1})))), value{1});
    end
    assert(~isreal(gpuArray.loadobj(saveobj(complex(gpuArray(1))))));
    format_1 = struct('format', 1, 'complex', false, 'elements', [1 2]);
    assert(gather(gpuArray.loadobj(format_1)), [1 2]);
    assert_error(@() gpuArray.loadobj(setfield(format_1, 'format', 2)), 'gpulab:load:format');
    bad = sqrt(gpuArray([-1 1]));
    assert(warning_of(@() saveobj(bad > 0)), 'gpulab:save:lost');
    assert(warning_of(@() saveobj(bad)), 'gpulab:save:badElements');
    assert(saveobj(bad).elements, [NaN 1]);
end

function test_display()
    g = gpuArray(single([1 2]));
    assert(evalc('g'), sprintf('\ng =\n\n  1x2 single gpuArray\n\n%s', evalc('disp(single([1 2]))')));
    reset(gpuDevice());
    assert(evalc('disp(g)'), sprintf('  <1x2 single gpuArray whose data went with a reset>\n'));
    assert(size(g), [1 2]);
end

function made = as_string(text)
    if ~exist('string', 'file')
        write_file('stand_in/string.m', 'classdef string', 'properties', 'Text', 'end', 'methods', ...
                   'function text = char(value)', 'text = value.Text;', 'end', 'end', 'end');
        addpath(fullfile(pwd(), 'stand_in'));
    end
    made = string();
    made.Text = text;
end

function test_matlabs_strings_are_text()
    x = gpuArray(magic(3));
    assert(gather(sum(x, as_string('all'))), 45);
    twice = gpulab.elementwise(as_string('2 * v'), as_string('v'), as_string('Result'), as_string('single'));
    assert(gather(twice(x)), single(2 * magic(3)));
    write_file('on_path/first.cu', '__global__ void first(double* x) { *x = -1; }');
    addpath(fullfile(pwd(), 'on_path'));
    k = gpulab.kernel(as_string('first.cu'));
    assert(gather(k(gpuArray(5))), -1);
    gpulab.profile(as_string('on'));
    gather(x + 1);
    gpulab.profile(as_string('off'));
    gpulab.profile(as_string('trace'), as_string('trace.json'));
    assert(isfile('trace.json'));
    [solution, ~] = pcg(gpuArray(eye(3)), x(:, 1), 1e-9, 5, as_string('double'));
    assert(gather(solution), [8; 3; 4], 1e-12);
end

function test_an_option_that_only_the_host_knows_falls_back()
    write_file('newer/discretize.m', 'function bins = discretize(x, ~, option)', ...
               'assert(option, ''categorical''); bins = -x;', 'end');
    folder = fullfile(pwd(), 'newer');
    addpath(folder);
    leave = onCleanup(@() rmpath(folder));
    x = gpuArray([1 2]);
    assert_error(@() discretize(x, 0:3, 'categorical'), 'gpulab:call:badOption');
    restore = allow_fallbacks(); %#ok<NASGU>
    [change, bins] = counted(@() discretize(x, 0:3, 'categorical'));
    assert({change.fallbacks, gather(bins)}, {1, [-1 -2]});
    assert_error(@() discretize(x, 0:3, 'misspelt'), 'gpulab:call:badOption', 'IncludedEdge');
end

function test_the_self_test_passes()
    report = evalc('is_well = gpulab.selftest();');
    assert(is_well, report);
    assert(numel(strfind(report, ' ok (')) >= 12, report);
end
