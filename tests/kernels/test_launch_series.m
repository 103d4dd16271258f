function tests = test_launch_series()
    % A tight loop of small launches reaches the device in series, and must act as single launches do.
    tests = localfunctions();
end

function k = kernel_named(name)
    k = gpulab.kernel(sprintf('%s\n', '__device__ int turn;', ...
                              '__global__ void step(int* x, int by) {', ...
                              '  x[threadIdx.x] = (x[threadIdx.x] * 3 + by) % 1009; }', ...
                              '__global__ void mix(int* y, const int* x) {', ...
                              '  y[threadIdx.x] = (y[threadIdx.x] + x[7 - threadIdx.x]) % 1009; }', ...
                              '__global__ void ticket(int* x) { x[0] = ++turn; }'), name);
end

function test_each_launch_keeps_its_own_arguments_and_takes_over_its_input()
    step = kernel_named('step');
    host = int32(1:8);
    x = gpuArray(host);
    wait(gpuDevice());
    gpulab.stats('reset_peak');
    before = gpulab.stats();
    for by = 1:101
        x = step(x, by);
    end
    for by = 1:101
        host = mod(host * 3 + by, 1009);
    end
    assert(gather(x), host);
    after = gpulab.stats();
    assert([after.launches - before.launches, after.peak_bytes], [101, before.bytes_in_use]);
end

function test_kernels_alternate_and_values_that_are_kept_stay()
    [step, mix] = deal(kernel_named('step'), kernel_named('mix'));
    on_host = {@(x, by) mod(x * 3 + by, 1009), @(y, x) mod(y + fliplr(x), 1009), @(x) x};
    assert(gather(history(step, mix, @gpuArray)), history(on_host{:}));
    % The series has just run the kernel that now goes.
    step = kernel_named('step');
    assert(gather(history(step, mix, @gpuArray)), history(on_host{:}));
end

function rows = history(step, mix, place)
    x = place(int32(1:8));
    y = place(int32(11:18));
    kept = cell(12, 1);
    for outer = 1:12
        for inner = 1:7 + outer
            x = step(x, outer);
            y = mix(y, x);
        end
        kept{outer} = x;
        y = mix(y + 1, step(x, 5));
        if outer == 6
            x(2) = 0;
        end
    end
    rows = vertcat(kept{:}, y);
end

function test_launches_run_in_order_whichever_result_is_read_first()
    ticket = kernel_named('ticket');
    blank = gpuArray(int32([0 0]));
    drawn = cell(1, 40);
    ticket.ThreadCount = 1;
    for k = 1:40
        drawn{k} = ticket(blank);
    end
    assert(cellfun(@(x) gather(x(1)), fliplr(drawn)), int32(40:-1:1));
end

function test_a_failed_check_stops_only_the_launches_that_rest_on_it()
    step = kernel_named('step');
    good = gpuArray(int32(1:8));
    bad = int32(sqrt(gpuArray(-(1:8))));
    gpulab.eval(good, bad);
    expected = int32(1:8);
    for k = 1:40
        good = step(good, 0);
        expected = mod(expected * 3, 1009);
        if k == 5
            bad = step(bad, 0);
        end
    end
    assert(gather(good), expected);
    assert_error(@() gather(bad), 'gpulab:value:needsComplex', 'sqrt');
    assert_error(@() gather(bad), 'gpulab:value:needsComplex', 'sqrt');
end

function test_launches_keep_their_order_when_the_first_finds_no_memory()
    run_in_octave({'k = gpulab.kernel(''__device__ int c; __global__ void w(double* y) { y[0] = ++c; }'');'
                   'k.ThreadCount = 1; x = gpuArray(ones(1e6, 1) * 7); hog = gpuArray(ones(1e6, 1));'
                   'first = k(x); assert_error(@() gather(first(1)), ''gpulab:device:outOfMemory'');'
                   'assert(gather(hog(1) + 1), 2); assert(gather(k(0)), 2); clear hog;'
                   'assert(gather(first(1:2)), [1; 7]); assert(gather(x(1:2)), [7; 7]);'}, ...
                  'GPULAB_MEMORY_LIMIT=20M');
end
