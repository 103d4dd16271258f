function tests = test_eigs()
    % eigs and svds, against all the values that the host's eig and svd give.
    tests = localfunctions();
end

function a = symmetric()
    a = spdiags([0.5 * ones(30, 1), (1:30)' - 12.3, 0.5 * ones(30, 1)], -1:1, 30, 30);
end

function a = general()
    a = sparse(sample('double', 30, 30));
end

% The first COUNT eigenvalues in the ascending order of KEY.
function values = first_by(key, count, varargin)
    matrices = cellfun(@full, varargin, 'UniformOutput', false);
    values = eig(matrices{:});
    [~, order] = sort(key(values));
    values = values(order(1:count));
end

% Either of a conjugate pair may come first.
function assert_pairs(expected, a, b, call)
    [v, d, flag] = call(gpuArray(a));
    assert(isgpuarray(v) && isgpuarray(d) && isgpuarray(flag));
    [v, d, flag] = gather(v, d, flag);
    assert(flag, 0);
    assert([real(diag(d)), abs(imag(diag(d)))], [real(expected), abs(imag(expected))], 1e-11);
    assert(a * v, b * v * d, 1e-11);
    assert(diag(v' * b * v), ones(size(expected)), 1e-12);
    if ishermitian(a)
        assert(v' * b * v, eye(numel(expected)), 1e-12);
    end
end

function test_symmetric_matrices_give_octaves_order()
    for sigma = {'lm', 'sm', 'la', 'sa', 'be', 2.3}
        conform(@(a) eigs(a, 5, sigma{1}), {symmetric()}, 'norm', 512);
    end
    conform(@(a) eigs(a, 3, 'sm'), {sparse(diag([-1 3 2 -7 5 0.5]))}, 'norm', 512);
    conform(@(a) eigs(a), {full(symmetric())}, 'norm', 512);
end

function test_matlabs_words_and_options()
    a = symmetric();
    assert_pairs(first_by(@abs, 3, a), a, 1, @(a) eigs(a, 3, 'smallestabs'));
    assert_pairs(first_by(@real, 3, a), a, 1, @(a) eigs(a, 3, 'smallestreal', 'Tolerance', 1e-14, ...
                                                        'SubspaceDimension', 9, 'StartVector', ones(30, 1)));
end

function test_general_matrices()
    a = general();
    for rule = {'lm', @(x) -abs(x); 'sm', @abs; 'sr', @real; 'li', @(x) -abs(imag(x)); 2, @(x) abs(x - 2)}'
        assert_pairs(first_by(rule{2}, 4, a), a, 1, @(a) eigs(a, 4, rule{1}));
    end
end

function test_complex_matrices()
    a = general() + 1i * general()^2 / 10;
    assert_pairs(first_by(@imag, 3, a), a, 1, @(a) eigs(a, 3, 'si'));
    a = a + a';
    assert_pairs(first_by(@(x) -abs(x), 3, a), a, 1, @(a) eigs(a, 3));
end

function test_a_second_matrix()
    a = symmetric();
    b = a + 13 * speye(30);
    for mass = {b, diag(diag(b))}
        assert_pairs(first_by(@real, 3, a, mass{1}), a, mass{1}, @(a) eigs(a, mass{1}, 3, 'sa'));
    end
    assert_pairs(first_by(@abs, 3, a, b), a, b, @(a) eigs(a, b, 3, 'smallestabs'));
    order = [2:30, 1];
    assert_pairs(first_by(@real, 3, a, b), a, b, ...
                 @(a) eigs(a, chol(b(order, order)), 3, 'sa', struct('cholB', true, 'permB', order)));
    assert_error(@() eigs(gpuArray(a), a, 3), 'gpulab:fallback:strict', 'not positive definite');
end

function test_a_function_downloads_no_vectors()
    n = 3000;
    g = gpuArray([100; 90; linspace(0, 1, n - 2)']);
    for is_symmetric = [true, false]
        [change, d] = counted(@() eigs(@(x) g .* x, gpuArray(n), 2, 'lm', struct('issym', is_symmetric)));
        assert(change.downloaded_bytes < 8 * n);
        assert(change.peak_bytes < (21 + 8) * 8 * n);
        assert(gather(d), [100; 90], 1e-12);
    end
    d = eigs(@(x) x ./ (g - 89), gpuArray(n), 1, 89, 'IsFunctionSymmetric', true);
    assert(gather(d), 90, 1e-12);
end

function test_a_function_that_holds_a_gpu_array()
    if strcmp(getenv('GPULAB_TEST_HOST'), 'gateway')
        skip_test('only the native front end sees calls that have no gpuArray among their arguments');
    end
    g = gpuArray(symmetric());
    d = eigs(@(x) g * x, 30, 2);
    assert(isgpuarray(d));
    assert(gather(d), eigs(symmetric(), 2), 1e-12);
    assert(~isgpuarray(eigs(@(x) gather(g * x), 30, 2)));
end

function test_spaces_that_run_out_and_extreme_scales()
    assert_pairs([2; 2; 2], diag(sparse(mod(1:30, 3))), 1, @(a) eigs(a, 3));
    assert_pairs([0; 0], sparse(30, 30), 1, @(a) eigs(a, 2));
    a = symmetric();
    for scale = [1e200, 1e-200]
        assert(gather(eigs(gpuArray(a * scale), 2)) / scale, eigs(a, 2), 1e-12);
    end
    values = first_by(@abs, 3, a);
    for shift = values(1) + [0, 1e-9]
        assert(sort(gather(eigs(gpuArray(a), 3, shift))), sort(first_by(@(x) abs(x - shift), 3, a)), 1e-12);
    end
end

function test_repeated_eigenvalues()
    a = gallery('poisson', 9);
    assert_pairs(first_by(@(x) -x, 4, a), a, 1, @(a) eigs(a, 4));
end

function test_a_shift_with_repeated_eigenvalues()
    a = gallery('poisson', 5);
    graph = a - diag(sum(a, 2));
    assert_pairs(first_by(@abs, 4, graph), graph, 1, @(a) eigs(a, 4, 'smallestabs'));
    b = 9 * speye(25) - a;
    assert_pairs(first_by(@abs, 4, a, b), a, b, @(a) eigs(a, b, 4, 'smallestabs'));
    assert_pairs(first_by(@abs, 4, graph), full(graph), 1, @(a) eigs(a, 4, 'smallestabs'));
end

function test_values_that_do_not_converge()
    g = gpuArray(diag(sparse([1:29, 1000])));
    call = @(varargin) gather(eigs(g, 3, 'lm', struct('maxit', 1, 'p', 12), varargin{:}));
    assert(warning_of(call), 'Octave:eigs:UnconvergedEigenvalues');
    state = warning('off', 'Octave:eigs:UnconvergedEigenvalues');
    restore = onCleanup(@() warning(state));
    assert(call(), [1000; NaN; NaN], 1e-10);
    assert(call('FailureTreatment', 'drop'), 1000, 1e-10);
    assert(call('FailureTreatment', 'keep'), [1000; 29; 28], 3);
end

function test_bad_input()
    g = gpuArray(symmetric());
    assert_error(@() eigs(g(:, 1:3)), 'gpulab:size:notSquare', '[30 3]');
    assert_error(@() eigs(g, 31), 'gpulab:call:badArgument', 'at most');
    assert_error(@() eigs(g, 2, 'widest'), 'gpulab:call:badOption', 'SIGMA');
    assert_error(@() eigs(g, eye(3), 2), 'gpulab:size:mismatch', 'B must be 30x30');
    assert_error(@() eigs(g, 2, 'lm', struct('v0', [1 2])), 'gpulab:size:mismatch', 'start vector');
    assert_error(@() eigs(gpuArray(symmetric() * Inf), 2), 'gpulab:value:notFinite', 'Inf or NaN');
    assert_error(@() eigs(@(x) x(2:end), gpuArray(30), 2), 'gpulab:size:mismatch', '30 elements');
    assert_error(@() svds(g, 2, -1), 'gpulab:call:badArgument', 'SIGMA');
end

function assert_triplets(expected, a, call)
    [u, s, v] = call(gpuArray(a));
    [u, s, v] = gather(u, s, v);
    assert(s, diag(expected), 1e-12);
    assert([a * v; a' * u], [u * s; v * s], 1e-11);
    assert([u' * u, v' * v], repmat(eye(numel(expected)), 1, 2), 1e-12);
end

function test_svds()
    a = sparse(sample('double', 30, 25));
    values = svd(full(a));
    conform(@(a) svds(a, 3), {a}, 'norm', 512);
    assert_triplets(values(1:3), a, @(a) svds(a, 3, 'L', struct('tol', 1e-14)));
    assert_triplets(values(23:25), a, @(a) svds(a, 3, 'smallest'));
    assert_triplets(values(9), a, @(a) svds(a, 1, values(9) + 0.01));

    assert_triplets(values(1:2), a, @(g) svds(@(x, how) product_with(g, x, how), gpuArray([30 25]), 2));
    a = full(a(:, 1) * a(1, :));
    assert_triplets([norm(a); 0], a, @(a) svds(a, 2));
end

function test_singular_values_far_under_the_largest()
    [u, ~, v] = svd(sample('double', 25, 30), 'econ');
    values = 10.^-(0:3:72)';
    assert_triplets(values(1:5), u * diag(values) * v', @(a) svds(a, 5));
    values = (25:-1:1)';
    a = u * diag(values) * v';
    assert_triplets(values(23:25), a, @(a) svds(a, 3, 'smallest'));
    a = sparse(1:24, 1:24, 1:24, 25, 30);
    assert(gather(svds(gpuArray(a), 2, 'smallestnz')), [2; 1], 1e-12);
    assert(gather(svds(gpuArray(a), 3, 2.55)), [4; 3; 2], 1e-12);
end
