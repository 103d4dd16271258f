function tests = test_faults()
    tests = localfunctions();
end

function assert_tainted(value, name)
    assert_error(@() gather(value), 'gpulab:value:needsComplex', name);
end

function test_a_fault_belongs_to_its_value_and_all_computed_from_it()
    x = gpuArray([4 -1; 9 16]);
    bad = sqrt(x);
    target = gpuArray(ones(2));
    target(1) = bad(1);
    for derived = {bad, bad(1), bad + 1, sum(bad), bad * x, fft(bad), x(1 + (bad > 0)), target}
        assert_tainted(derived{1}, 'sqrt');
    end
    assert_error(@() disp(sqrt(x)), 'gpulab:value:needsComplex');
    assert(gather(x + 1), [5 0; 10 17]);
end

function test_an_array_with_nan_for_its_bad_elements_can_be_read_after_its_error()
    x = gpuArray(1:5);
    x(2) = log(gpuArray(-1));
    y = gpuArray(1:5);
    y([4 1 5]) = single(2 * sqrt(gpuArray([4 -4 9])));
    assert_tainted(x, 'log');
    assert_tainted(y, 'sqrt');
    assert(gather(x), [1 NaN 3 4 5]);
    assert(gather(y), [NaN 2 3 4 6]);
    x(2) = 0;
    assert(gather(x), [1 0 3 4 5]);
end

function test_what_has_lost_the_nan_keeps_raising()
    bad = sqrt(gpuArray([4 -1 9]));
    for derived = {max(bad), max(bad, 0), bad > 1, double(bad > 1), int8(bad), sort(bad), imag(bad)}
        assert_tainted(derived{1}, 'sqrt');
        assert_tainted(derived{1}, 'sqrt');
    end
    outside = subsref(gpuArray(1:3), substruct('()', {gpuArray([1 4])}));
    assert_error(@() gather(outside), 'gpulab:index:outOfRange');
    assert_error(@() gather(outside), 'gpulab:index:outOfRange');
end

function test_a_growth_that_does_not_fit_leaves_the_array()
    run_in_octave({'x = gpuArray([1 2 3]); hog = gpuArray(ones(2^20, 1)); id = '''';'
                   'try, x(2^21) = 1; catch problem, id = problem.identifier; end'
                   'assert(id, ''gpulab:device:outOfMemory''); assert(gather(x), [1 2 3]);'}, ...
                  'GPULAB_MEMORY_LIMIT=20M');
end

function test_a_scalar_outlasts_a_failed_read_when_memory_is_full()
    for spare = 0:1
        fill = sprintf('x = gpuArray([4 -1]); hog = gpuArray(ones(2^17 - 2 - %d, 1));', spare);
        run_in_octave({[fill, ' bad = sqrt(x(2)); try, gather(bad); end']
                       'clear hog; try, gather(bad); end'
                       'assert(gather(bad), NaN);'}, ...
                      'GPULAB_MEMORY_LIMIT=1M');
    end
end

function test_another_output_of_the_same_kernel_is_clean()
    x = gpuArray([4 -1]);
    clean = exp(log(abs(x)));
    bad = log(x) + clean;
    assert(counted(@() gpulab.eval(bad, clean)).launches, 1);
    wait(gpuDevice());
    assert(gather(clean), [4 1], 1e-14);
    assert_tainted(bad, 'log');
end

function test_the_first_fault_is_the_one_named()
    assert_tainted(sqrt(-abs(asin(gpuArray([0.5 2])))), 'asin');
end

function test_a_fault_outlasts_many_checks_that_pass()
    x = gpuArray([1 -1]);
    bad = sqrt(x);
    good = abs(x);
    for k = 1:200
        good = sqrt(good);
        bad = bad + good;
        gpulab.eval(bad, good);
    end
    assert(gather(good), [1 1]);
    assert_tainted(bad, 'sqrt');
end

function test_the_lanes_past_the_end_raise_nothing()
    for count = [2 3 5 7 130]
        x = gpuArray(single([-1, ones(1, count), -1]));
        assert(gather(sum(sqrt(x(2:end - 1)))), single(count));
    end
end

function test_an_assignment_checks_device_subscripts_before_it_writes()
    restore = allow_fallbacks();
    x = gpuArray([1 2 3]);
    try
        x(gpuArray([1 0])) = 9;
        raised = false;
    catch
        raised = true;
    end
    assert(raised);
    assert(gather(x), [1 2 3]);
end
