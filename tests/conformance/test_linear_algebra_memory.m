function tests = test_linear_algebra_memory()
    % Only a matrix that is a noticeable part of the device makes a function trade speed for memory.
    setenv('GPULAB_MEMORY_LIMIT', sprintf('%d', 1024 * matrix_side()^2));
    tests = localfunctions();
end

% The CPU device is slow at factorisations, and has no fixed needs to swamp.
function side = matrix_side()
    side = large_side()^2 / 2048;
end

function result = within_bound(operation, x)
    g = gpuArray(x);
    [change, result] = counted(@() gather(operation(g)));
    ratio = (change.peak_bytes - sizeof(result)) / (sizeof(result) + sizeof(x));
    assert(ratio <= 4, '%s: a workspace of %.1f times', func2str(operation), ratio);
end

function test_full_arrays()
    side = min(matrix_side(), 600);
    a = sample('double', side, side);
    within_bound(@(a) sqrtm(a), a);
    within_bound(@(x) legendre(3, x), a / 3);
    within_bound(@(x) curl(x, x), a);
    within_bound(@(x) pagepinv(x), reshape(a, 4, 2, []));
end

function test_incomplete_factors()
    s = gallery('poisson', min(matrix_side() / 4, 300));
    within_bound(@(s) ilu(s), s);
    within_bound(@(s) ichol(s), s);
    within_bound(@(s) ichol(s, struct('type', 'ict', 'droptol', 1e-3)), s);
end

function test_null_and_orth()
    side = matrix_side();
    a = sample('double', side, side);
    a(:, 1:3) = 2 * a(:, 4:6);
    z = within_bound(@(a) null(a), a);
    assert([a * z; z' * z], [zeros(side, 3); eye(3)], 1e-10);
    q = within_bound(@(a) orth(a), a);
    assert(size(q, 2), side - 3);
    assert(q * (q' * a(:, 1:9)), a(:, 1:9), 1e-10);
end

function test_eigenvalues_of_a_sparse_matrix()
    n = 16 * matrix_side();
    a = spdiags([0.01 * ones(n, 1), [0.1; 0.2; 9; 10; 4 + sin(5:n)'], 0.01 * ones(n, 1)], -1:1, n, n);
    expected = eig(full(a(1:20, 1:20)));
    assert(within_bound(@(a) eigs(a, 2), a), expected([20 19]), 1e-12);
    assert(within_bound(@(a) svds(a, 2), a), expected([20 19]), 1e-12);
    assert(within_bound(@(a) eigs(a, 2, 'smallestabs'), a), expected(1:2), 1e-12);
end
