function tests = test_compiled_records()
    % When work is recorded and replayed, and what errors cost.
    tests = localfunctions();
end

function [u, trace] = step(u, trace, t, options)
    u(2:end - 1) = u(2:end - 1) + options.rate * (u(1:end - 2) - 2 * u(2:end - 1) + u(3:end));
    u(1) = sin(t / 10);
    trace(t) = u(3);
end

function [u, trace] = run(action, u, trace, times)
    options = struct('rate', 0.25);
    for t = times
        [u, trace] = action(u, trace, t, options);
    end
    wait(gpuDevice());
end

function test_a_changing_time_and_subscript_record_nothing_again()
    skip_under_compute_sanitizer('nothing is replayed');
    [u, trace] = deal(gpuArray(zeros(50, 1)), gpuArray(zeros(1, 400)));
    compiled = surely_compiled(@step);
    run(compiled, u, trace, 1:200);
    [change, result] = counted(@() run(compiled, u, trace, 201:400));
    assert([change.records, change.replays >= 200], [0 1]);
    assert(gather(result), gather(run(@step, u, trace, 201:400)));
end

function x = repeated(action, x)
    for t = 1:20
        x = action(x);
    end
    gpulab.eval(x);
end

function test_replayed_steps_fuse_with_each_other()
    skip_under_compute_sanitizer('nothing is replayed');
    action = @(x) 0.5 * x + 1;
    x = gpuArray(1:1000);
    plain = counted(@() repeated(action, x));
    change = counted(@() repeated(surely_compiled(action), x));
    assert([change.launches, change.replays >= 17], [plain.launches, 1]);
    assert(change.launches < 5);
end

function [x, count] = converged(a, b)
    x = 0 * b;
    for count = 1:100
        r = b - a * x;
        if norm(r) < 1e-9
            break
        end
        x = x + 0.5 * (a \ r);
    end
end

function test_a_test_on_the_device_and_a_solve_do_not_prevent_replay()
    skip_under_compute_sanitizer('nothing is replayed');
    a = gpuArray(magic(5) + 70 * eye(5));
    for scale = [1 1e4]
        b = gpuArray(scale * (1:5)');
        assert(counted(@() assert_same_compiled(@converged, 2, a, b)).replays > 100);
    end
end

function test_a_record_serves_only_arrays_like_its_own()
    action = @(a, b) {sum(a .* b + a(1, :)), a' * b - 1, max(a - b, a)};
    compiled = surely_compiled(action);
    x = gpuArray(sin(magic(4)));
    y = x + 1;
    pairs = {x, y; x, x; y, x; single(x), y; x(1:3, :), y(1:3, :); x', y; x(:, end:-1:1), y; x * 1i, y
             conj(x * 1i), y; complex(x), y; 0 * x, y; gpuArray.zeros(4), y; gpuArray.ones(4), y; x, 2
             x, 3; x, magic(4); x, magic(4)'; x > 0, y};
    for k = repmat(repelem(1:size(pairs, 1), 3), 1, 2)
        [actual, expected] = deal(compiled(pairs{k, :}), action(pairs{k, :}));
        for part = 1:3
            problem = difference(gather(actual{part}), gather(expected{part}), 0, 0);
            assert(isempty(problem), 'pair %d, part %d: %s', k, part, problem);
        end
    end
end

% The comparison looks through ABS at its operand, which here happens to be the other argument.
function test_a_record_does_not_rest_on_how_an_argument_was_made()
    compiled = surely_compiled(@(r, z) (r < 2) + z);
    z = gpuArray([1i, 3i]);
    for repeat = 1:3
        assert(gather(compiled(abs(z), z)), [1 + 1i, 3i]);
    end
    assert(gather(compiled(gpuArray([5 0]), z)), [1i, 1 + 3i]);
end

function test_earlier_results_stay_intact()
    [u, trace] = deal(gpuArray(cos(1:20)'), gpuArray(zeros(1, 40)));
    compiled = surely_compiled(@step);
    [kept, expected] = deal({u}, {gather(u)});
    for t = 1:40
        kept{t + 1} = compiled(kept{t}, trace, t, struct('rate', 0.25));
        expected{t + 1} = step(expected{t}, [], t, struct('rate', 0.25));
    end
    assert(gather([kept{:}]), [expected{:}]);
end

function test_records_hold_no_device_memory()
    compiled = surely_compiled(@(x) sum(x .* (1:1000)) + x([5 1 9 2 2]));
    before = gpulab.stats();
    for k = 1:5
        x = gpuArray(k * (1:1000));
        gather(compiled(x));
    end
    x = []; %#ok<NASGU>
    wait(gpuDevice());
    after = gpulab.stats();
    assert(after.bytes_in_use - before.bytes_in_use < 16000);
end

function total = over_tables(x, count)
    for k = 1:count
        table = k + (1:4000) / 7;
        for repeat = 1:3
            total = x * table(1) + numel(table);
        end
    end
end

% Each key holds 32 kB, so these would take 128 MB.
function test_records_are_bounded()
    skip_under_compute_sanitizer('nothing is replayed');
    compiled = surely_compiled(@over_tables);
    x = gpuArray([1 2]);
    assert(counted(@() compiled(x, 1)).records > 0);
    assert(counted(@() compiled(x, 1)).records, 0);
    compiled(x, 4000);
    assert(counted(@() compiled(x, 1)).records > 0);
end

function test_records_outlast_no_reset()
    action = @(x) sum(fft(x) .* x);
    assert_same_compiled(action, 1, gpuArray(1:8));
    lost = gpuArray(1:8);
    reset(gpuDevice());
    assert_same_compiled(action, 1, gpuArray(1:8));
    assert_error(@() feval(surely_compiled(action), lost), raised_by(@() action(lost)).identifier);
end

function x = checked(x, k, y)
    x(1) = 100;
    if k < 0
        error('mine:negative', 'k is %d', k);
    end
    x = x(k) + x + y;
end

function test_errors_are_the_plain_ones_and_cost_no_data()
    compiled = surely_compiled(@checked);
    x = gpuArray([1 2 3]);
    for bad = {{-1, 1}, {4, 1}, {1.5, 1}, {1, [1 2]}, {1, {}}, {1}, {1, 1, 1}}
        for repeat = 1:3
            assert(gather(compiled(x, 2, 1)), [103 5 6]);
        end
        expected = raised_by(@() checked(x, bad{1}{:}));
        assert_error(@() compiled(x, bad{1}{:}), expected.identifier, expected.message);
    end
    assert(gather(x), [1 2 3]);
end

function y = rooted(x, asks)
    y = sqrt(x - 1) + 1;
    if asks && y(1) > 0
        y = 0;
    end
end

function assert_raises_as_plainly(asks)
    compiled = surely_compiled(@rooted);
    for repeat = 1:3
        gather(compiled(gpuArray([1 2]), false));
    end
    expected = raised_by(@() gather(rooted(gpuArray([0 2]), asks)));
    assert(~isempty(strfind(expected.message, 'line')));
    assert_error(@() gather(compiled(gpuArray([0 2]), asks)), expected.identifier, expected.message);
end

function test_an_error_on_the_device_names_its_line_also_when_replayed()
    assert_raises_as_plainly(false);
end

function test_an_error_in_a_condition_is_raised()
    assert_raises_as_plainly(true);
end

function test_a_warning_is_given_at_each_call()
    compiled = surely_compiled(@(a, b) 2 * (a \ b));
    for repeat = 1:4
        assert(warning_of(@() compiled(gpuArray(ones(2)), gpuArray([1; 2]))), 'Octave:singular-matrix');
    end
end

function test_a_passing_lack_of_memory_is_not_blamed_on_the_function()
    compiled = surely_compiled(@(x) gather(sort(x + 1)));
    x = gpuArray([3 1 2]);
    for refused = 1:16
        gpulab_call('refuse_allocations', 0, refused);
        try
            result = compiled(x);
        catch problem
            assert(problem.identifier, 'gpulab:device:outOfMemory');
            gpulab_call('refuse_allocations', 0, 0);
            result = compiled(x);
        end
        assert(result, [2 3 4]);
    end
    gpulab_call('refuse_allocations', 0, 0);
end

function test_a_lack_of_memory_costs_no_data()
    compiled = surely_compiled(@(x) gather(sort(x + 1)));
    x = gpuArray([3 1 2]);
    assert([compiled(x), compiled(x), compiled(x)], repmat([2 3 4], 1, 3));
    gpulab_call('refuse_allocations', 0, 1000);
    problem = raised_by(@() compiled(x));
    gpulab_call('refuse_allocations', 0, 0);
    assert(problem.identifier, 'gpulab:device:outOfMemory');
    assert(compiled(x), [2 3 4]);
end
