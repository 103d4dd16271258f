function tests = test_compiled_refusals()
    % Nothing is frozen: what cannot be replayed runs plainly, and an edit takes effect.
    tests = localfunctions();
end

function [result, said] = call(compiled, varargin) %#ok<STOUT>
    warning('on', 'gpulab:compile:plain');
    said = evalc('result = compiled(varargin{:});');
end

function assert_says(said, varargin)
    for k = 1:numel(varargin)
        assert(numel(strfind(said, varargin{k})) == 1, 'expected "%s" once in: %s', varargin{k}, said);
    end
end

function test_each_kind_warns_once_with_its_line()
    leave = enter_new_folder(); %#ok<NASGU>
    write_file('number.txt', '0');
    kinds = {'global shared_number', 'global'
             'persistent kept', 'persistent'
             'started = tic();', '''tic'''
             'c = clock();', '''clock'''
             'text = fileread(''number.txt'');', '''fileread'''
             'r = rand();', 'draws on the host'
             'r = randn(2, ''single'');', 'draws on the host'
             'fprintf('''');', '''fprintf'''
             'disp([]);', '''disp'''
             'z = 1', 'prints'
             'eval(''z = 1;'');', '''eval'''
             'z = feval(''sin'', 1);', 'only the host'
             'z = cellfun(@(v) v, {1});', '''cellfun'''
             'z = containers.Map();', '''containers.Map'''
             'try, z = 1; catch, end', 'try'};
    for k = 1:size(kinds, 1)
        name = sprintf('impure_%d', k);
        compiled = gpulab.compile(function_file(name, ['function x = ' name '(x)'], 'x = x + 1;', ...
                                                kinds{k, 1}, 'x = 2 * x;', 'end'));
        [result, said] = call(compiled, gpuArray(1));
        assert_says(said, 'runs plainly', [name '.m, line 3'], kinds{k, 2});
        is_a_draw = strcmp(kinds{k, 2}, 'draws on the host');
        assert(numel(strfind(said, 'Draw on the device')), double(is_a_draw));
        assert(numel(strfind(said, 'Move that out')), double(~is_a_draw));
        [result, said] = call(compiled, result);
        assert(gather(result), 10);
        assert(isempty(strfind(said, 'plainly')));
    end
end

function test_state_in_a_callee_is_read_at_each_call()
    leave = enter_new_folder(); %#ok<NASGU>
    function_file('next_count', 'function n = next_count()', 'persistent count', ...
                  'count = sum(count) + 1;', 'n = count;', 'end');
    compiled = gpulab.compile(@(x) x + next_count());
    [result, said] = call(compiled, gpuArray(0));
    assert_says(said, 'next_count.m, line 2');
    assert(gather([result, compiled(gpuArray(0)), compiled(gpuArray(0))]), [1 2 3]);
end

function x = reports_late(x, t)
    x = x + rand(size(x), 'like', x);
    if t == 5
        fprintf('step %d\n', t);
    end
end

function test_a_refusal_part_way_repeats_no_output_and_no_draw()
    compiled = gpulab.compile(@reports_late);
    [x, expected] = deal(gpuArray([1 2 3]));
    gpurng(3);
    evalc('for t = 1:7, expected = reports_late(expected, t); end');
    gpurng(3);
    said = cell(1, 7);
    for t = 1:7
        [x, said{t}] = call(compiled, x, t);
    end
    assert(cellfun(@isempty, said), 1:7 ~= 5);
    assert_says(said{5}, 'step 5', 'runs plainly');
    assert(gather(x), gather(expected));
end

function test_an_object_is_passed_on_but_not_looked_into()
    map = containers.Map({'k'}, {1});
    assert(feval(surely_compiled(@(m) m), map).Count == 1);
    compiled = gpulab.compile(@(x, m) x + m('k'));
    [~, said] = call(compiled, gpuArray(0), map);
    assert_says(said, 'an object');
    map('k') = 5;
    assert(gather(compiled(gpuArray(0), map)), 5);
end

function assert_gives(compiled, expected)
    for repeat = 1:3
        assert(gather(compiled(gpuArray([1 2]))), expected);
    end
end

function test_an_edit_takes_effect_at_the_next_call()
    leave = enter_new_folder(); %#ok<NASGU>
    function_file('edited_inner', 'function x = edited_inner(x)', 'x = x + 1;', 'end');
    outer = function_file('edited_outer', 'function x = edited_outer(x)', 'x = 2 * edited_inner(x);', 'end');
    compiled = surely_compiled(outer);
    assert_gives(compiled, [4 6]);
    function_file('edited_inner', 'function x = edited_inner(x)', 'x = x + 2;', 'end');
    assert_gives(compiled, [6 8]);
    function_file('edited_outer', 'function x = edited_outer(x)', 'x = 3 * edited_inner(x);', 'end');
    assert_gives(compiled, [9 12]);
end

function test_a_mended_function_is_compiled_again()
    skip_under_compute_sanitizer('nothing is replayed');
    leave = enter_new_folder(); %#ok<NASGU>
    compiled = gpulab.compile(function_file('mended', 'function x = mended(x)', 't = tic();', 'end'));
    [~, said] = call(compiled, 1);
    assert_says(said, '''tic''');
    function_file('mended', 'function x = mended(x)', 'x = 2 * x;', 'end');
    assert(counted(@() assert_gives(compiled, [2 4])).replays, 1);
end

function test_a_new_file_that_hides_a_function_is_heeded()
    leave = enter_new_folder(); %#ok<NASGU>
    warning('off', 'Octave:shadowed-function');
    action = function_file('choosing', 'function x = choosing(x)', 'x = x + nchoosek(3, 2);', 'end');
    compiled = gpulab.compile(action);
    assert_gives(compiled, [4 5]);
    function_file('nchoosek', 'function n = nchoosek(~, ~)', 'n = 100;', 'end');
    clear('nchoosek');
    assert(gather(call(compiled, gpuArray([1 2]))), [101 102]);
end

function test_a_private_function_hides_a_known_one()
    leave = enter_new_folder(); %#ok<NASGU>
    write_file('private/gcd.m', 'function n = gcd(~, ~)', 'n = 100;', 'end');
    action = function_file('uses_gcd', 'function x = uses_gcd(x)', 'x = x + gcd(4, 6);', 'end');
    assert(gather(call(gpulab.compile(action), gpuArray(1))), 101);
end

function test_a_method_of_a_built_in_class_is_heeded()
    leave = enter_new_folder(); %#ok<NASGU>
    write_file('methods/@double/lcm.m', 'function n = lcm(~, ~)', 'n = 100;', 'end');
    folder = fullfile(pwd(), 'methods');
    addpath(folder);
    restore = onCleanup(@() rmpath(folder));
    [result, said] = call(gpulab.compile(@(x) x + lcm(4, 6)), gpuArray(1));
    assert(gather(result), 101);
    assert_says(said, '''lcm''');
end

function x = endless(x)
    x = endless(x + 1);
end

function test_recursion_within_nested_blocks_keeps_within_the_stack()
    leave = enter_new_folder(); %#ok<NASGU>
    warning('off', 'gpulab:compile:plain');
    opening = repmat({'for k = 1', 'if true'}, 1, 5);
    closing = repmat({'end'}, size(opening));
    write_file('descend.m', 'function x = descend(x, steps)', 'if steps == 0, return; end', ...
               opening{:}, 'x = descend(x + 1, steps - 1);', closing{:}, 'end');
    compiled = gpulab.compile(@descend);
    assert(gather(compiled(gpuArray(1), 200)), 201);
    problem = raised_by(@() descend(1, Inf));
    assert_error(@() compiled(1, Inf), problem.identifier, problem.message);
end

function test_endless_recursion_is_the_hosts_error()
    warning('off', 'gpulab:compile:plain');
    problem = raised_by(@() endless(1));
    assert_error(@() feval(gpulab.compile(@endless), 1), problem.identifier, problem.message);
end
