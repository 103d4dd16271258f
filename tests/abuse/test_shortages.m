function tests = test_shortages()
    % Each allocation of an operation fails in turn.
    tests = localfunctions();
end

function outputs = all_outputs(count, action, varargin)
    [outputs{1:count}] = action(varargin{:});
end

function test_fused_work_and_indexing()
    x = sample('double', 40, 30);
    refuse_each(@(x) exp(x / 99) .* x(:, 1) + 1, x);
    refuse_each(@(x) [x, x(end:-1:1, 1:2:end)]', x);
    refuse_each(@(x) x(x > 0), x);
    refuse_each(@(x, i) x(i), x, [5 3 1200]);
    refuse_each(@(x) arrayfun(@(v) v^2 + 1, x), x);
    refuse_each(@long_chain, x);
end

function x = long_chain(x)
    for k = 1:150
        x = x * 0.5 + 1;
    end
end

% The slice keeps a larger array alive, so a shortage evaluates the steps past the end of the first window.
function u = loop_from_a_slice(x)
    u = x + 1;
    gpulab.eval(u);
    u = u(1:5);
    for k = 1:40
        u = mod(cumsum(u) + cummax(u), 101);
    end
end

function test_a_second_try_asks_for_nothing_that_was_used_up_since_the_first()
    refuse_each(@loop_from_a_slice, 1:1000);
end

function test_a_launch_that_was_short_of_memory_keeps_its_constants()
    k = gpulab.kernel('__constant__ double c; __global__ void put(double* x) { *x = c; }');
    setConstantMemory(k, 'c', 7);
    x = gpuArray([1 2]);
    y = k(x);
    gpulab_call('refuse_allocations', 0, 1000);
    restore = onCleanup(@() gpulab_call('refuse_allocations', 0, 0));
    assert_error(@() gather(y), 'gpulab:device:outOfMemory');
    assert_error(@() setConstantMemory(k, 'c', 8), 'gpulab:device:outOfMemory');
    clear restore;
    setConstantMemory(k, 'c', 9);
    assert(gather([y, k(x)]), [7 2 9 2]);
end

function test_reductions_and_scans()
    x = sample('double', 20000, 2);
    refuse_each(@(x) sum(x(:) + 1), x);
    refuse_each(@(x) all_outputs(2, @max, x + 1), x);
    refuse_each(@(x) std(x), x);
    refuse_each(@(x) cumsum(x + 1), x);
    refuse_each(@(x) filter(1, [1 0.5], x + 1), x);
    refuse_each(@(i) accumarray(i, 1), [1; 4; 4; 2]);
end

function x = assigned(x, where, value)
    x = x + 1;
    gpulab.eval(x);
    head = x(1:3);
    x(where) = value;
    x(2:end) = x(1:end - 1);
    x(end + 1) = sum(head);
    x(1) = [];
end

function test_assignments_in_place()
    x = sample('double', 100, 1);
    refuse_each(@(x) assigned(x, 2:9, 7), x);
    refuse_each(@assigned, x, [9 2 50], [1 2 3]);
    refuse_each(@(x) assigned(x, x > 0, 7), x);
end

function test_sorting()
    x = sample('double', 9000, 1);
    refuse_each(@(x) all_outputs(2, @sort, x + 1), x);
    refuse_each(@(x) unique(x + 1), x);
    refuse_each(@(x) median(x + 1), x);
end

function test_fourier_transforms()
    refuse_each(@(x) ifft2(fft2(x + 1)), sample('double', 12, 10));
    % A page at a time, in place, and of a length for which cuFFT wants a workspace.
    refuse_each(@(x) fft(x + 1, [], 2), sample('complex', 520, 1009, 2));
end

function test_linear_algebra()
    a = sample('double', 40, 40) + 999 * eye(40);
    refuse_each(@(a) (a + 1) * a, a);
    refuse_each(@(a, b) (a + 1) \ (b + 1), a, a(:, 1:2));
    refuse_each(@(a) chol(a' * a), a);
    refuse_each(@(a) all_outputs(3, @qr, a + 1), a);
    refuse_each(@(a) eig(a + a'), a);
    refuse_each(@(a) svd(a + 1), a);
end

function test_sparse_matrices()
    s = spdiags(ones(30, 1) * [-1 4 -1], -1:1, 30, 30);
    b = sample('double', 30, 1);
    refuse_each(@(i) sparse(i, i, 2), [3 1 3]);
    refuse_each(@(s, b) s' * b, s, b);
    refuse_each(@(s) s * s + s, s);
    refuse_each(@(s, b) tril(s) \ b, s, b);
    refuse_each(@(s, b) all_outputs(2, @pcg, s, b, 0.1), s, b);
end

function test_users_kernels()
    kernel = gpulab.kernel(['__global__ void grow(double* x, double* y) {' ...
                            'x[threadIdx.x] *= 2; y[threadIdx.x] += x[threadIdx.x]; }']);
    kernel.ThreadBlockSize = 3;
    kernel.GridSize = 1;
    refuse_each(@(x) all_outputs(2, @() kernel(kernel(x + 1, x), x)), [1 2 3]);
end

function test_plug_ins()
    examples = fullfile(getenv('GPULAB_TEST_ROOT'), 'examples', 'kernels');
    mexcuda('-silent', '-shared', fullfile(examples, 'sdk', 'add.cu'));
    gpulab.load('libadd.so');
    refuse_each(@(x) add(add(x + 1, x), single([4 5 6])), single([1 2 3]));
end

function test_a_failed_check_is_still_reported_when_memory_is_short()
    bad = sum(sqrt(gpuArray(-(1:50))));
    gpulab_call('refuse_allocations', 0, 2);
    cleanup = onCleanup(@() gpulab_call('refuse_allocations', 0, 0));
    assert_error(@() gather(bad), 'gpulab:value:needsComplex');
end
