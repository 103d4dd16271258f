function tests = test_composed_arrays()
    % The functions of arrays and linear algebra that m/methods composes of others.
    tests = localfunctions();
end

function test_anynan_and_allfinite()
    for x = {[1 2; 3 4], [1 NaN; 3 4], [1 Inf; 3 4], zeros(0, 3), sparse([0 Inf; 0 1])}
        conform(@(x) anynan(x), x, 'host', @(x) full(any(isnan(x(:)))));
        conform(@(x) allfinite(x), x, 'host', @(x) full(all(isfinite(x(:)))));
    end
end

function test_symmetry()
    a = sample('complex', 3, 3);
    for x = {a + a.', a + a', a - a', a(1:2, :), [1 2; 2.001 1], sparse([0 1; -1 0]), NaN}
        conform(@(x) [issymmetric(x), ishermitian(x), ishermitian(x, 'skew'), issymmetric(x, 0.01)], x);
    end
    assert_error(@() issymmetric(gpuArray(a), -1), 'gpulab:call:badArgument', 'tolerance');
end

function test_normest()
    a = sample('double', 5, 5);
    state = rand('state');
    assert_close(normest(gpuArray(a)), normest(a), 16);
    assert(rand('state'), state);
    assert(gather(normest(gpuArray(sparse(a(:, 1:3))), 1e-12)), norm(a(:, 1:3)), 1e-9);
    assert(gather([normest(gpuArray(zeros(2))), normest(gpuArray([1 NaN]))]), [0 NaN]);
end

function y = norms_of(x, kind)
    y = cellfun(@(page) norm(page, kind), num2cell(x, [1 2]));
end

function test_pagenorm()
    spoiled = gpuArray(cat(3, [1 NaN; 2 3], [1 Inf; 2 3], zeros(2)));
    for kind = {1, 2, Inf, 'fro'}
        conform(@(x) pagenorm(x, kind{1}), {sample('double', 3, 4, 2, 2)}, 'norm', 16, ...
                'host', @(x) norms_of(x, kind{1}));
        assert(gather(pagenorm(spoiled, kind{1})), cat(3, NaN, Inf, 0));
    end
    conform(@(x) pagenorm(x, 1), {sample('single', 1, 4, 3)}, 'norm', 4, 'host', @(x) norms_of(x, 1));
    assert(gather(pagenorm(gpuArray(zeros(0, 2, 3)))), zeros(1, 1, 3));
    assert_error(@() pagenorm(gpuArray(eye(2)), 3), 'gpulab:call:badArgument', '1, 2, Inf');
end

function test_tensorprod()
    [a, b] = deal(sample('complex', 2, 3, 4), sample('double', 4, 5, 2));
    expected = zeros(3, 5);
    for k = 1:2
        expected = expected + squeeze(a(k, :, :)) * b(:, :, k);
    end
    g = gpuArray(a);
    assert_close(tensorprod(g, b, [1 3], [3 1]), expected, 16);
    assert_close(tensorprod(g, b), a .* reshape(b, [1 1 1 4 5 2]), 4);
    assert_close(tensorprod(a, g, 'all'), sum(a(:).^2), 16);
    assert(size(tensorprod(g, g, 2, 'NumDimensionsA', 4)), [2 4 1 2 4]);
    assert_error(@() tensorprod(g, b, 1, 1), 'gpulab:call:badArgument', 'sizes 2 and 4');
    assert_error(@() tensorprod(g, g, [1 1]), 'gpulab:call:badArgument', 'twice');
end

function test_vander_and_hankel()
    conform(@(x) vander(x), {[2 -1 0 NaN]}, 'ulps', 4);
    conform(@(x) vander(x, 3), {int8([2; -100])});
    conform(@(x) hankel(x), {[1 2 3]});
    conform(@(x, y) hankel(x, y), {[1; 2], [2 5 7]});
    assert(warning_of(@() hankel(gpuArray([1 2]), [3 4])), 'gpulab:hankel:conflict');
    assert_error(@() hankel(gpuArray(eye(2))), 'gpulab:size:notVector', 'vectors');
end

function test_legendre()
    for kind = {'unnorm', 'sch', 'norm'}
        conform(@(x) legendre(3, x, kind{1}), {[-1 0.3; 0.9 0]}, 'norm', 32);
    end
    conform(@(x) legendre(0, x), {[0.1; 0.2]});
    % The squares of Schmidt's functions add up to 1.
    assert(sumsq(gather(legendre(40, gpuArray([-0.99 0.2]), 'sch'))), [1 1], 1e-13);
    assert_error(@() legendre(2, gpuArray(1.5)), 'gpulab:call:badArgument', 'between -1 and 1');
end

function test_divergence_and_curl()
    [x, y, z] = meshgrid([0 1 3], [1 2 4 5], [0 2]);
    u = sample('double', 4, 3, 2);
    conform(@(varargin) divergence(varargin{:}), {x, y, z, u, u.^2, u + y}, 'norm', 16);
    conform(@(varargin) curl(varargin{:}), {x, y, z, u, u.^2, u + y}, 'norm', 16, 'outputs', 4);
    conform(@(u, v) [curl(u, v), divergence(u, v)], {u(:, :, 1), u(:, :, 2)}, 'norm', 16);
    assert_error(@() curl(gpuArray(u), u), 'gpulab:size:mismatch', '2 dimensions');
end

function test_null_and_orth()
    a = sample('double', 4, 2) * sample('double', 2, 5);
    projector = @(basis) basis * basis';
    for x = {a, a', eye(3), zeros(2, 3), zeros(0, 3)}
        conform(@(x) projector(null(x)), x, 'norm', 256);
        conform(@(x) projector(orth(x)), x, 'norm', 256);
    end
    assert(size(null(gpuArray(diag([1 0.1])), 0.5)), [2 1]);
    % A tolerance among the values, and sides so unlike that a QR factorisation comes first.
    a = sample('double', 20, 45);
    tolerance = mean(svd(a)([9 10]));
    for x = {a, a'}
        conform(@(x) projector(null(x, tolerance)), x, 'norm', 2048);
        conform(@(x) projector(orth(x, tolerance)), x, 'norm', 2048);
    end
    assert_error(@() null(gpuArray([1 NaN])), 'gpulab:value:notFinite', 'Inf or NaN');
end

function test_linsolve()
    [a, b] = deal(sample('double', 4, 4), sample('double', 4, 2));
    for options = {struct(), struct('UT', true), struct('LT', true, 'TRANSA', true)}
        conform(@(a, b) linsolve(a, b, options{1}), {a, b}, 'norm', 1024);
    end
    conform(@(a, b) linsolve(a, b), {a, b}, 'norm', 1024, 'outputs', 2);
end

function test_sqrtm()
    a = sample('double', 4, 4);
    state = warning('off', 'Octave:sqrtm:SingularMatrix');
    restore = onCleanup(@() warning(state));
    % Definite, indefinite, general, defective, with a negative eigenvalue, singular, and diagonal.
    for x = {a * a', a + a', a + 9 * eye(4), [4 1; 0 4], [1 2; 3 4], [1 2; 0 0], diag([4 -9])}
        conform(@(x) sqrtm(x), x, 'norm', 1024);
    end
    assert_error(@() sqrtm(gpuArray([0 1; 0 0])), 'gpulab:fallback:strict', 'no square root');
    assert_error(@() sqrtm(gpuArray([1 2])), 'gpulab:size:notSquare', '[1 2]');
end

function test_pagepinv()
    x = cat(3, sample('double', 3, 2), ones(3, 2), zeros(3, 2));
    conform(@(x) pagepinv(x), {x}, 'norm', 64, ...
            'host', @(x) cat(3, pinv(x(:, :, 1)), x(:, :, 2)' / 6, zeros(2, 3)));
    assert(gather(pagepinv(gpuArray(diag([2 0.1])), 0.5)), [0.5 0; 0 0], eps);
end

function test_pageeig()
    a = sample('double', 3, 3, 2);
    for x = {a, a + permute(a, [2 1 3])}
        [v, d, w] = pageeig(gpuArray(x{1}));
        [v, d, w, values] = gather(v, d, w, pageeig(gpuArray(x{1})));
        for k = 1:2
            page = x{1}(:, :, k);
            assert(page * v(:, :, k), v(:, :, k) * d(:, :, k), 1e-13);
            assert(w(:, :, k)' * page, d(:, :, k) * w(:, :, k)', 1e-13);
            assert(poly(values(:, :, k)), poly(page), 1e-12);
        end
    end
    spoiled = gpuArray(cat(3, [2 0; 0 1], [1 NaN; NaN 1]));
    assert(gather(pageeig(spoiled)), cat(3, [1; 2], [NaN; NaN]), 4 * eps);
end

function test_gridded_interpolant()
    [x, y] = ndgrid([0 1 3 4], [1 2 4]);
    f = griddedInterpolant(x, y, gpuArray(x + 2 * y));
    assert(isa(f, 'griddedInterpolant') && isgpuarray(f(1, 1)));
    assert(gather([f([0.5 5], [1.5 0]); f([0.5 1.5; 5 0])']), [3.5 5; 3.5 5], 1e-14);
    assert(gather(f({[0.5 2], [1 3 5]})), [0.5; 2] + 2 * [1 3 5], 1e-14);
    f.ExtrapolationMethod = 'none';
    assert(gather(f([0.5 5], [1.5 0])), [3.5 NaN], 1e-14);
    f.ExtrapolationMethod = 'nearest';
    f.Values = cat(3, x, y);
    assert(gather(f([0.5; 5], [1.5; 0])), [0.5 1.5; 4 1], 1e-14);
    f = griddedInterpolant(gpuArray([1 8 27 64]), 'spline');
    assert(gather(f([1.5 5])), [1.5 5].^3, 1e-12);
    f = griddedInterpolant([0 1 3], gpuArray([5 6 7]), 'previous');
    assert(gather(f([-1 2 4])), [NaN 6 7]);
    assert_error(@() griddedInterpolant([0 2 1], gpuArray(1:3)), 'gpulab:call:badArgument', 'ascend');
    assert_error(@() griddedInterpolant(y, x, gpuArray(x)), 'gpulab:call:badArgument', 'ndgrid');
    assert_error(@() griddedInterpolant(1:2, gpuArray(1:3)), 'gpulab:call:badArgument', 'does not fit');
end

function test_sprand_and_sprandn()
    gpurng(1);
    [rows, columns, values] = find(gather(gpuArray.sprand(200, 100, 0.2)));
    assert(numel(values) == 4000 && all(values > 0 & values < 1));
    assert([mean(rows) / 201, mean(columns) / 101, mean(values)], [0.5 0.5 0.5], 0.02);
    values = nonzeros(gather(gpuArray.sprandn(200, 100, 0.2)));
    assert([mean(values), std(values)], [0 1], 0.06);
    pattern = sparse([1 0 2; 0 0 3]);
    conform(@(s) spones(sprandn(s)), {pattern});
    assert_error(@() gpuArray.sprand(2, 2, 3), 'gpulab:call:badArgument', 'density');
end
