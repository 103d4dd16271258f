function tests = test_compiled_transcripts()
    % A whole call that comes again is replayed from the windows that it ran.
    tests = localfunctions();
end

function u = diffused(u, rate, steps)
    for t = 1:steps
        u(2:end - 1) = u(2:end - 1) + rate * (u(1:end - 2) - 2 * u(2:end - 1) + u(3:end));
        u(1) = sin(t / 10);
    end
end

function x = noise(varargin)
    x = gpuArray(rand(varargin{:}));
end

function assert_equal_parts(actual, expected)
    if isstruct(expected)
        assert(fieldnames(actual), fieldnames(expected));
        assert_equal_parts(struct2cell(actual), struct2cell(expected));
    elseif iscell(expected)
        assert(size(actual), size(expected));
        cellfun(@assert_equal_parts, actual, expected);
    else
        assert(class(actual), class(expected));
        assert(gather(actual), gather(expected));
    end
end

% INPUTS makes other values each time. The last call must be one replay, and leave them as they were.
function assert_replays_whole(compiled, action, inputs)
    skip_under_compute_sanitizer('nothing is replayed');
    for call = 1:4
        given = inputs();
        wait(gpuDevice());
        expected = action(given{:});
        wait(gpuDevice());
        [change, actual] = counted(@() compiled(given{:}));
        assert_equal_parts(actual, expected);
        assert_equal_parts(action(given{:}), expected);
    end
    assert([change.replays, change.records], [1 0]);
    assert(change.launches > 3);
end

function assert_transcribed(action, inputs)
    assert_replays_whole(surely_compiled(action), action, inputs);
end

function test_a_loop_is_one_replay_over_other_arrays()
    assert_transcribed(@diffused, @() {noise(50, 1), 0.25, 100});
end

function test_other_numbers_sizes_and_classes_get_their_own_results()
    compiled = surely_compiled(@diffused);
    for given = {{noise(50, 1), 0.25, 100}, {noise(50, 1), 0.2, 100}, {noise(50, 1), 0.25, 101}, ...
                 {noise(51, 1), 0.25, 100}, {noise(50, 1, 'single'), 0.25, 100}, ...
                 {gpuArray.zeros(50, 1), 0.25, 100}, {gpuArray.ones(50, 1), 0.25, 100}}
        assert_replays_whole(compiled, @diffused, @() given{1});
    end
end

function test_the_results_of_one_call_go_into_the_next()
    skip_under_compute_sanitizer('nothing is replayed');
    compiled = surely_compiled(@diffused);
    [u, expected] = deal(noise(50, 1) + 1);
    for call = 1:5
        [change, u] = counted(@() compiled(u * 0.5, 0.25, 100));
        kept{call} = u; %#ok<AGROW>
    end
    assert(change.replays, 1);
    for call = 1:5
        expected = diffused(expected * 0.5, 0.25, 100);
        assert(gather(kept{call}), gather(expected));
    end
end

function out = with_libraries(a, b)
    weights = cast(reshape(1:36, 6, 6) / 36, 'like', a);
    for t = 1:40
        [sorted, order] = sort(a, 2);
        [~, pivots] = sort(a(:, 1));
        a = tanh(b * sorted + real(ifft(fft(a) .* weights))) + order / 9;
        a([7 2 30 11 5 19]) = pivots / t;
    end
    out.cells = {a', order, 3, 'text', b, zeros(2, 'like', a), weights, t > 2};
    out.same = {a, a, a(2:3, :)};
end

function test_routines_tables_and_results_of_each_kind()
    assert_transcribed(@with_libraries, @() {noise(6), noise(6)});
end

function y = stepped(slope, y, options)
    for t = 1:options.steps
        y = y + 0.01 * slope(y([end 1:end - 1]));
    end
end

function test_what_a_handle_holds_is_never_frozen()
    compiled = surely_compiled(@stepped);
    options = struct('steps', 100);
    for rate = [1 2]
        assert_replays_whole(compiled, @stepped, @() {slope_of(rate, noise(9, 1)), noise(9, 1), options});
    end
    assert_replays_whole(compiled, @stepped, @() {@(y) y.^2 / 9, noise(9, 1), options});
    assert_replays_whole(compiled, @stepped, @() {@(y) y.^3 / 9, noise(9, 1), options});
end

function slope = slope_of(rate, source)
    slope = @(y) source - rate * y;
end

function test_an_edit_or_a_new_file_ends_a_transcript()
    leave = enter_new_folder(); %#ok<NASGU>
    warning('off', 'Octave:shadowed-function');
    inner = @(added) function_file('turned', 'function x = turned(x)', ...
                                   ['x = x([2:end 1]) + x + ' added], 'end');
    inner('nchoosek(3, 2);');
    outer = function_file('turning', 'function x = turning(x)', 'for t = 1:100', 'x = turned(x) / 2;', ...
                          'end', 'end');
    compiled = gpulab.compile(outer);
    assert_replays_whole(compiled, outer, @() {noise(9, 1)});
    inner('nchoosek(4, 2);');
    clear('turned');
    assert_replays_whole(compiled, outer, @() {noise(9, 1)});
    function_file('nchoosek', 'function n = nchoosek(~, ~)', 'n = 100;', 'end');
    clear('nchoosek');
    warning('off', 'gpulab:compile:plain');
    x = noise(9, 1);
    assert(gather(compiled(x)), gather(outer(x)));
    assert(gather(min(outer(x))) > 1000);
end

function [u, rounds] = until_flat(u)
    for rounds = 1:50
        u = diffused(u, 0.25, 40);
        if gather(max(u)) < 2
            break
        end
    end
end

function test_a_branch_on_the_device_is_decided_at_each_call()
    compiled = surely_compiled(@until_flat);
    for height = [1 1 1 90 90 1]
        u = gpuArray([0; height * ones(8, 1); 0]);
        [~, expected] = until_flat(u);
        [~, rounds] = compiled(u);
        assert([rounds, rounds > 1], [expected, height > 1]);
    end
end

function u = shaken(u)
    u = diffused(u + rand(size(u), 'like', u), 0.25, 100);
end

function test_draws_are_fresh_at_each_call()
    action = @shaken;
    [compiled, u] = deal(surely_compiled(action), noise(50, 1));
    gpurng(1);
    actual = gather([compiled(u), compiled(u), compiled(u), compiled(u)]);
    gpurng(1);
    assert(actual, gather([action(u), action(u), action(u), action(u)]));
end

function [u, other] = rooted(u, other)
    for t = 1:100
        u = sqrt(u + u([2:end 1]));
        other = other([2:end 1]) - other / 2;
    end
end

function test_an_error_on_the_device_reaches_only_its_own_results()
    skip_under_compute_sanitizer('nothing is replayed');
    compiled = surely_compiled(@rooted);
    for call = 1:3
        [good, ~] = compiled(noise(9, 1), noise(9, 1));
    end
    [bad, other] = deal(gpuArray(-(1:9)'), noise(9, 1));
    before = gpulab.stats();
    [u, actual] = compiled(bad, other);
    after = gpulab.stats();
    assert(after.replays - before.replays, 1);
    [plain, expected] = rooted(bad, other);
    assert(gather(actual), gather(expected));
    assert(all(gather(good) > 0));
    problem = raised_by(@() gather(plain));
    assert_error(@() gather(u), problem.identifier, problem.message);
end

function test_a_refused_allocation_costs_no_data()
    compiled = surely_compiled(@with_libraries);
    [a, b] = deal(noise(6), noise(6));
    expected = with_libraries(a, b);
    for granted = [1e6 1e6 1e6 0 1 2 7 50 200]
        wait(gpuDevice());
        gpulab_call('refuse_allocations', granted, 1);
        actual = compiled(a, b);
        gpulab_call('refuse_allocations', 0, 0);
        assert_equal_parts(actual, expected);
    end
end

function test_a_replay_takes_no_more_memory_than_a_run_and_keeps_none()
    skip_under_compute_sanitizer('nothing is replayed');
    compiled = surely_compiled(@diffused);
    u = noise(1e4, 1);
    plain = counted(@() gpulab.eval(diffused(u, 0.25, 100)));
    for call = 1:3
        change = counted(@() gpulab.eval(compiled(u, 0.25, 100)));
    end
    assert([change.replays, change.bytes_in_use], [1 0]);
    assert(change.peak_bytes <= plain.peak_bytes);
end

function test_a_short_call_starts_at_once_only_while_nothing_would_fuse_with_it()
    skip_under_compute_sanitizer('nothing is replayed');
    compiled = surely_compiled(@(x) exp(x) + 1);
    x = noise(100, 1);
    expected = gather(exp(x) + 1);
    for call = 1:5
        [change, y] = counted(@() compiled(x));
        assert(gather(y), expected);
    end
    assert(change.launches, 1);
    for call = 1:2
        change = counted(@() gather(2 * compiled(x)));
    end
    assert(change.launches, 1);
end
