function [v, d, flag] = eigs(a, varargin)
    % EIGS  A few eigenvalues and eigenvectors of a full or sparse gpuArray, or of a function.
    %   D = EIGS(A, K, SIGMA) or [V, D, FLAG] = EIGS(A, B, K, SIGMA, ...), for A * V = B * V * D with a
    %   positive definite B. K is 6 by default. SIGMA is a number to be near, or 'largestabs', 'smallestabs',
    %   'largestreal', 'smallestreal', 'bothendsreal', 'largestimag', 'smallestimag', 'bothendsimag' or
    %   'smallestimagabs'; also 'lm', 'sm', 'la', 'sa', 'lr', 'sr', 'be', 'li' and 'si'.
    %
    %   EIGS(F, gpuArray(N), ...) takes a function that gives A * X for a gpuArray X of N rows, or for a
    %   number or 'smallestabs', (A - SIGMA * B) \ X. In Octave N may be on the host if F is anonymous and
    %   holds a gpuArray. Only a few numbers come to the host, once for each restart.
    %
    %   Options are names and values, or a struct with the fields in brackets: 'Tolerance' (tol),
    %   'MaxIterations' (maxit), 'SubspaceDimension' (p), 'StartVector' (v0), 'IsFunctionSymmetric' (issym),
    %   'IsCholesky' (cholB), 'CholeskyPermutation' (permB) and 'FailureTreatment'.
    %
    %   The basis has p columns: max(2 * K, 20) by default, or fewer where that keeps the workspace within
    %   four times the data. For a number or 'smallestabs', a full A is factored. A sparse A or B is only
    %   multiplied by: each solve iterates to full accuracy, which takes longer the worse the condition is.
    %   If that does not converge, the call falls back; to stay on the device, pass a function that solves.
    %
    %   Example: the lowest modes of a square drum.
    %       d = eigs(gpuArray(gallery('poisson', 30)), 4, 'smallestabs');
    %
    %   See also svds, eig.
    problem = read_problem(a, varargin);
    [wanted, options] = deal(problem.wanted, problem.options);
    if problem.is_small
        [values, v] = from_all_values(problem, nargout > 1);
        found = true(size(values));
    else
        [values, v, found] = by_iteration(problem, nargout > 1);
    end
    order = 1:numel(values);
    if wanted.side == 0 && strcmp(wanted.part, 'real')
        [~, order] = sort(real(values));
    elseif wanted.descends && problem.is_hermitian && isreal(problem.start)
        [~, order] = sort(real(values), 'descend');
    end
    [order, spoiled] = krylov_failures('eigs', order, found, options.FailureTreatment, nargout > 2);
    d = gpuArray(cast(values(order) .* spoiled', underlyingType(problem.start)));
    if nargout < 2
        v = d;
        return
    end
    v = problem.factor.from_standard(v(:, order)) .* spoiled;
    d = diag(d);
    flag = gpuArray(double(~all(found)));
end

function problem = read_problem(a, given)
    [a, n, given] = read_operator(a, gpulab_texts(given));
    b = [];
    if ~isempty(given) && isnumeric(given{1}) && (isempty(given{1}) || (n > 1 && ~isscalar(given{1})))
        b = given{1};
        given(1) = [];
    end
    given(end + 1:2) = {[]};
    count = min(6, n);
    if ~isempty(given{1})
        count = whole_count(given{1}, 0, 'K');
    end
    if count > n && octave_has('eigs')
        error('gpulab:call:badArgument', 'K must be at most the %d rows of the matrix, got %d', n, count);
    end
    count = min(count, n);
    options = struct('StartVector', [], 'IsFunctionSymmetric', false, 'IsFunctionReal', true, ...
                     'IsCholesky', false, 'CholeskyPermutation', [], 'IsSymmetricDefinite', []);
    fields = {'v0', 'issym', 'isreal', 'cholB', 'permB', 'spdB'};
    options = krylov_options(options, fields, given(3:end), count, n);

    % Octave's results have other orders and classes for a matrix that it takes to be small.
    is_matrix = ~isa(a, 'function_handle');
    as_arpack = octave_has('eigs') && (~is_matrix || max(2 * count, 12 * isempty(given{1})) < n);
    if as_arpack && is_matrix
        a = double(a);
    end
    start = krylov_start(options.StartVector, n);
    if is_matrix
        [sample, is_hermitian] = deal(a, equals_adjoint(a));
    else
        sample = a(start);
        is_hermitian = gather(options.IsFunctionSymmetric) && isreal(sample);
    end
    is_real = isreal(sample) && isreal(b) && (is_matrix || gather(options.IsFunctionReal));
    wanted = read_sigma(given{2}, is_real && (as_arpack || ~octave_has('eigs')), as_arpack);
    if isnumeric(sample) && strcmp(underlyingType(sample), 'single') && ~issparse(b)
        start = single(start);
    end
    if ~(is_real && isreal(wanted.shift)) || strcmp(wanted.part, 'imag')
        start = complex(start);
    end
    problem = struct('a', a, 'count', count, 'options', options, 'wanted', wanted, 'start', start, ...
                     'is_hermitian', is_hermitian && isreal(wanted.shift), ...
                     'is_small', is_matrix && options.SubspaceDimension >= n);
    problem.factor = factor_of(b, n, options, problem.is_small);
end

function yes = equals_adjoint(a)
    if issparse(a)
        yes = gpulab_call('is_sparse_hermitian', a);
    else
        yes = gather(isequal(a, a'));
    end
end

function [a, n, given] = read_operator(a, given)
    a = gpulab_texts({a});
    a = a{1};
    if ischar(a)
        a = str2func(a);
    end
    if ~isa(a, 'function_handle')
        a = gpuArray(as_float(a));
        n = size(a, 1);
        if ~ismatrix(a) || size(a, 2) ~= n
            error('gpulab:size:notSquare', 'needs a square matrix, got %s', mat2str(size(a)));
        end
    else
        n = whole_count(given{1}, 1, 'N, which follows a function,');
        given(1) = [];
    end
end

% PART of the operator's values is to be large for a SIDE of 1, small for -1, and either for 0.
function wanted = read_sigma(sigma, in_pairs, as_arpack)
    wanted = struct('part', 'abs', 'side', 1, 'shift', [], 'offset', 0, 'descends', false);
    if isnumeric(sigma) && ~isempty(sigma)
        wanted.shift = full(double(gather(sigma)));
        wanted.descends = as_arpack;
        if ~isscalar(sigma) || ~isfinite(wanted.shift)
            error('gpulab:call:badArgument', 'SIGMA must be one finite number, or a word');
        end
    elseif ~isempty(sigma)
        imaginary = ['imag', repmat('abs', 1, in_pairs)];
        rules = {'largestabs', 'abs', 1; 'lm', 'abs', 1; 'smallestabs', '', 1; 'sm', '', 1
                 'largestreal', 'real', 1; 'la', 'real', 1; 'lr', 'real', 1
                 'smallestreal', 'real', -1; 'sa', 'real', -1; 'sr', 'real', -1
                 'bothendsreal', 'real', 0; 'be', 'real', 0; 'bothendsimag', 'imag', 0
                 'largestimag', 'imag', 1; 'li', imaginary, 1; 'smallestimagabs', 'imagabs', -1
                 'smallestimag', 'imag', -1; 'si', imaginary, -1};
        word = option_word(sigma, rules(:, 1)', 'SIGMA');
        [wanted.part, wanted.side] = rules{strcmp(word, rules(:, 1)), 2:3};
        if isempty(wanted.part)
            wanted = read_sigma(0, in_pairs, as_arpack && strcmp(word, 'sm'));
        end
    end
end

% With B = R' * R, the standard problem has the matrix R' \ A / R. These are the products with R and its kin.
% A sparse B would have a far larger factor, so it gets none, and the matrix is B \ A.
function factor = factor_of(b, n, options, is_small)
    factor = struct('is_given', false, 'b', [], 'mass', [], 'from_standard', @(x) x, 'sums', @() 1);
    if isempty(b)
        return
    elseif ~isequal(size(b), [n n])
        error('gpulab:size:mismatch', 'B must be %dx%d as A is, got %s', n, n, mat2str(size(b)));
    end
    r = gpuArray(as_float(b));
    [factor.b, factor.mass, factor.sums] = deal(r, r, @() magnitudes_times(r));
    [order, back] = deal(':');
    if ~gather(options.IsCholesky)
        if ~(equals_adjoint(r) && gather(all(real(full(diag(r))) > 0)))
            decline('a B that is not positive definite');
        elseif issparse(r) && gather(nnz(r)) > n && ~is_small
            return
        end
        r = cholesky_factor(r);
    elseif ~isempty(options.CholeskyPermutation)
        order = gpuArray(options.CholeskyPermutation(:));
        [sorted, back] = sort(order);
        if ~gather(isequal(sorted, signal_ramp(n) + 1))
            error('gpulab:call:badArgument', 'the permutation must hold each of 1 to %d once', n);
        end
    end
    rows_of = @(x, rows) x(rows, :);
    turned = r';
    if issparse(r)
        [over, over_turned] = deal(@(x) r \ x, @(x) turned \ x);
    else
        inverse = inv(r);
        [over, over_turned] = deal(@(x) inverse * x, @(x) inverse' * x); %#ok<MINV>
    end
    factor.from_standard = @(x) rows_of(over(x), back);
    factor.left_solve = @(x) over_turned(x(order, :));
    factor.times = @(x) r * x(order, :);
    factor.adjoint_times = @(x) rows_of(turned * x, back);
    factor.is_given = true;
    if gather(options.IsCholesky)
        factor.mass = @(x) rows_of(turned * (r * x(order, :)), back);
        factor.sums = @() rows_of(magnitudes_times(turned, magnitudes_times(r)), back);
    end
end

function r = cholesky_factor(b)
    if issparse(b) && gather(nnz(b)) == size(b, 1)
        r = sqrt(b);
        return
    end
    [r, failed_at] = chol(filled_matrix(b, 'nearly all the eigenvalues with a large sparse B'));
    if gather(failed_at) ~= 0
        decline('a B that is not positive definite');
    end
end

function [values, v, found] = by_iteration(problem, wants_vectors)
    [a, factor, start, shift] = deal(problem.a, problem.factor, problem.start, problem.wanted.shift);
    lacks_factor = ~factor.is_given && ~isempty(factor.b);
    is_hermitian = problem.is_hermitian && ~lacks_factor;
    options = krylov_fitted(problem.options, problem.count, start, other_columns(problem, lacks_factor), ...
                            {a, factor.b}, problem.count * wants_vectors);
    if isempty(shift) || isa(a, 'function_handle')
        [values, v, found] = krylov_pairs(standard_form(problem, a), start, problem.count, is_hermitian, ...
                                          problem.wanted, options, wants_vectors);
        if ~isempty(shift)
            values = shift + 1 ./ values;
        end
    else
        [values, v, found] = krylov_near(@(pole) standard_form(problem, inverse_at(problem, pole)), shift, ...
                                         row_scale(magnitudes_times(a) ./ factor.sums() + abs(shift)), ...
                                         start, problem.count, is_hermitian, options, wants_vectors);
    end
    if lacks_factor
        [values, v] = as_if_factored(problem, values, v, found, wants_vectors);
    end
end

% What the iteration holds beside its basis, in columns like the start vector.
function columns = other_columns(problem, lacks_factor)
    a = problem.a;
    copy = array_bytes(a) / array_bytes(problem.start);
    columns = 4 + 2 * ~isempty(problem.factor.b) + 4 / 3 * copy * (isreal(a) && ~isreal(problem.start));
    if isempty(problem.wanted.shift)
        columns = columns + 4 * lacks_factor;
    elseif issparse(a)
        columns = columns + 3 + (3 + copy) * ~problem.is_hermitian;
    end
end

% A function that solves with A - POLE * B.
function solve = inverse_at(problem, pole)
    [a, b] = deal(problem.a, problem.factor.mass);
    if issparse(a)
        sums = magnitudes_times(a) + abs(pole) * problem.factor.sums();
        solve = krylov_solver(a, b, pole, sums, problem.start, problem.is_hermitian);
        return
    elseif isa(b, 'function_handle')
        b = b(eye(size(a), 'like', a));
    end
    if ~isreal(problem.start)
        pole = complex(pole);
    end
    [factors, pivots] = gpulab_call('factor_shifted', a, full(b), pole);
    solve = @(x) gpulab_call('solve_factored', factors, pivots, x);
    if ~gather(allfinite(solve(problem.start)))
        decline('a SIGMA that makes the matrix singular to so high an order');
    end
end

% The matrix or function to iterate with, given the one for A, or for the inverse of A - SIGMA * B.
function operator = standard_form(problem, operator)
    factor = problem.factor;
    if isempty(factor.b)
        return
    elseif isa(operator, 'function_handle')
        apply = operator;
    else
        apply = @(x) operator * x;
    end
    inverts = ~isempty(problem.wanted.shift);
    if factor.is_given && inverts
        operator = @(x) factor.times(apply(factor.adjoint_times(x)));
    elseif factor.is_given
        operator = @(x) factor.left_solve(apply(factor.from_standard(x)));
    elseif inverts
        operator = @(x) apply(factor.b * double(x));
    else
        solve = krylov_solver(factor.b, [], 0, factor.sums(), double(problem.start), true);
        operator = @(x) solve(double(apply(double(x))));
    end
end

% B \ A is not Hermitian where A is, so rounding leaves imaginary parts, and its vectors know nothing of B.
function [values, v] = as_if_factored(problem, values, v, found, wants_vectors)
    if problem.is_hermitian
        noise = sqrt(max(problem.options.Tolerance, eps(underlyingType(problem.start)))) * max(abs(values));
        if any(abs(imag(values(found))) > noise)
            decline('a B that is not positive definite');
        end
        values = real(values);
    end
    if ~wants_vectors || isempty(values)
        return
    elseif problem.is_hermitian && isreal(problem.start)
        v = real(v) + imag(v);
    end
    gram = v' * (problem.factor.b * double(v));
    if ~problem.is_hermitian
        gram = diag(diag(gram));
    end
    [r, failed_at] = chol((gram + gram') / 2);
    if gather(failed_at) ~= 0
        decline('a B that is not positive definite');
    end
    v = v * inv(r); %#ok<MINV> a division would turn V twice
end

function [values, v] = from_all_values(problem, wants_vectors)
    a = filled_matrix(problem.a, 'nearly all the eigenvalues of a large sparse matrix');
    if problem.factor.is_given
        a = problem.factor.left_solve(problem.factor.left_solve(a)')';
        if problem.is_hermitian
            a = (a + a') / 2;
        end
    end
    if wants_vectors
        [v, values] = eig(a, 'vector');
    else
        [v, values] = deal(zeros(0, size(a, 1)), eig(a));
    end
    values = gather(values(:));
    wanted = problem.wanted;
    keys = struct('abs', abs(values), 'real', real(values), 'imag', imag(values));
    keys.imagabs = abs(keys.imag);
    if ~isempty(wanted.shift)
        keys.abs = -abs(values - wanted.shift);
    end
    [~, order] = sort(keys.(wanted.part) * (2 * (wanted.side < 0) - 1));
    if wanted.side == 0
        order = [order, flipud(order)]';
    end
    order = order(1:problem.count);
    [values, v] = deal(reshape(values(order), [], 1), v(:, order));
end
