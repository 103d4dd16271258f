function tests = test_dense_condensed()
    % On a device this small, a matrix of a few hundred rows takes the methods that spare memory.
    setenv('GPULAB_MEMORY_LIMIT', '40M');
    tests = localfunctions();
end

function a = with_singular_values(kind, values)
    n = numel(values);
    [u, ~] = qr(sample(kind, n, n));
    [v, ~] = qr(sample(kind, n, n + 1));
    a = u * (values(:) .* v');
end

% It has each value of `a` twice. The host's complex eig and svd can crash in OpenBLAS at these sizes.
function b = as_real(a)
    b = [real(a), -imag(a); imag(a), real(a)];
end

function values = once(twice)
    values = twice(1:2:end);
end

function x = shortest(a, b)
    x = pinv(as_real(a), 1e-3) * [real(b); imag(b)];
    x = x(1:end / 2, :) + 1i * x(end / 2 + 1:end, :) * iscomplex(a);
end

function kinds = floats()
    kinds = {'double', 'complex', 'single', 'complex single'};
end

function test_eigenvalues_by_bisection()
    for kind = floats()
        a = sample(kind{1}, 260, 260);
        conform(@eig, {a + a'}, 'host', @(a) once(eig(as_real(a))), 'norm', 128);
        conform(@norm, {a}, 'host', @(a) norm(as_real(a)), 'norm', 128);
    end
    conform(@eig, {1e300 * ones(256)}, 'norm', 128);
    conform(@eig, {zeros(256)});
    conform(@eig, {toeplitz([2, -1, zeros(1, 255)])}, 'norm', 16);
end

function test_a_diagonal_matrix_has_exactly_its_elements_as_eigenvalues()
    values = [-3, -1e-200, 0, 0, 1e-100, pi, pi, 4:255]';
    found = gather(eig(gpuArray(full(diag(flipud(values))))));
    assert(found, values);
    assert(1 / found(3), Inf);
end

function test_singular_values()
    for kind = floats()
        for a = {sample(kind{1}, 280, 260), with_singular_values(kind{1}, logspace(0, -20, 260))}
            conform(@svd, a, 'host', @(a) once(svd(as_real(a))), 'norm', 128);
        end
    end
    conform(@svd, {1e-300 * sample('double', 200, 240)}, 'norm', 128);
    conform(@svd, {zeros(200)});
    conform(@rank, {with_singular_values('double', [1:150, zeros(1, 50)])});
    conform(@cond, {with_singular_values('double', 1:200)}, 'norm', 2^14);
end

function test_the_shortest_solution_of_a_singular_system()
    warning('off', 'Octave:singular-matrix', 'local');
    for kind = floats()
        a = with_singular_values(kind{1}, [linspace(1, 5, 170), zeros(1, 30)]);
        a(:, 7) = 0;
        b = sample(kind{1}, 203, 3);
        conform(@mldivide, {a, b(1:200, :)}, 'host', @shortest, 'norm', 4096);
        conform(@mldivide, {[a; a(1:3, :)], b}, 'host', @shortest, 'norm', 4096);
        conform(@mldivide, {[a; a(1:3, :)]', b(1:200, 1)}, 'host', @shortest, 'norm', 4096);
    end
    assert(gather(gpuArray(zeros(200)) \ ones(200, 1)), zeros(200, 1));
end

function test_values_close_to_the_cut_are_kept_or_dropped_whole()
    cut = eps() * sqrt(200);
    values = [ones(197, 1); 1.1 * cut; 0.9 * cut; 0];
    x = gather(gpuArray([full(diag(values)); zeros(1, 200)]) \ [values; 0]);
    assert(x, [ones(198, 1); 0; 0], 1e-12);
end

function test_memory_stays_near_that_of_the_matrix()
    a = gpuArray(with_singular_values('double', 1:200));
    change = counted(@() gpulab.eval(svd(a)));
    assert(change.peak_bytes < 3 * sizeof(gather(a)));
end
