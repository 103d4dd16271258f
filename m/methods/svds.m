function [u, s, v, flag] = svds(a, varargin)
    % SVDS  A few singular values and vectors of a full or sparse gpuArray, or of a function.
    %   S = SVDS(A, K, SIGMA) or [U, S, V, FLAG] = SVDS(A, K, SIGMA, ...). K is 6 by default. SIGMA is
    %   'largest' or 'L', 'smallest', 'smallestnz', or a number to be near. The values descend.
    %   SVDS(F, gpuArray([M N]), ...) gives the largest, where F(X, 'notransp') is A * X and F(X, 'transp') is
    %   A' * X.
    %
    %   Options are 'Tolerance' (tol), 'MaxIterations' (maxit), 'SubspaceDimension' (p), 'LeftStartVector'
    %   (u0), 'RightStartVector' (v0) and 'FailureTreatment', as for eigs. All but the largest values of a
    %   sparse matrix need an iteration for each solve. Where its condition is too poor for that, from about
    %   1e5, the call falls back.
    %
    %   Example:
    %       s = svds(gpuArray(sprand(300, 200, 0.05)), 3);
    %
    %   See also eigs, svd.
    given = gpulab_texts(varargin);
    if isa(a, 'function_handle')
        sizes = gather(given{1});
        if numel(sizes) ~= 2
            error('gpulab:call:badArgument', 'a function must be followed by the size of its matrix');
        end
        [m, n] = deal(whole_count(sizes(1), 1, 'M'), whole_count(sizes(2), 1, 'N'));
        [forth, back] = deal(@(x) a(x, 'notransp'), @(x) a(x, 'transp'));
        sample = forth(krylov_start([], n));
        given(1) = [];
    elseif ismatrix(a)
        a = gpuArray(as_float(a));
        if octave_has('svds')
            a = double(a);
        end
        [m, n] = size(a);
        [forth, back, sample] = deal(@(x) a * x, @(x) a' * x, a);
    else
        error('gpulab:size:notMatrix', 'needs a matrix, got %s', mat2str(size(a)));
    end
    given(end + 1:2) = {[]};
    count = min([6, m, n]);
    if ~isempty(given{1})
        count = min([whole_count(given{1}, 0, 'K'), m, n]);
    end
    sigma = read_sigma(given{2});
    options = krylov_options(struct('LeftStartVector', [], 'RightStartVector', []), {'u0', 'v0'}, ...
                             given(3:end), count, min(m, n));

    is_matrix = ~isa(a, 'function_handle');
    is_largest = strcmp(sigma, 'largest');
    if is_matrix && (count == 0 || options.SubspaceDimension >= min(m, n) || ~(is_largest || issparse(a)))
        [u, s, v] = from_all_values(a, count, sigma, nargout > 1);
        found = true(size(s));
    elseif ~is_matrix && ~is_largest
        decline('any but the largest singular values of a function');
    else
        % The iteration is on A' * A, for whichever of A and its adjoint is tall.
        starts = start_parts(options, m, n);
        if m < n
            [forth, back, starts] = deal(back, forth, fliplr(starts));
        end
        problem = struct('forth', forth, 'back', back, 'count', count, 'sizes', [max(m, n), min(m, n)]);
        problem.start = cast(start_of(starts, problem), underlyingType(sample));
        if ~isreal(sample)
            problem.start = complex(problem.start);
        end
        columns = array_bytes(a) / array_bytes(problem.start) + 2 * max(m, n) / min(m, n) + 6;
        outputs = count * (m + n) / min(m, n) * (nargout > 1);
        columns = columns + 4 * ~is_largest;
        problem.options = krylov_fitted(options, count, problem.start, columns, {a}, outputs);
        if is_largest
            [v, found] = largest_vectors(problem);
        elseif m < n
            [v, found] = inner_vectors(problem, a', sigma, nargout > 1);
        else
            [v, found] = inner_vectors(problem, a, sigma, nargout > 1);
        end
        [u, s, v] = within(v, problem, nargout > 1);
        if m < n
            [u, v] = deal(v, u);
        end
    end
    [order, spoiled] = krylov_failures('svds', 1:numel(found), found, options.FailureTreatment, nargout > 3);
    s = reshape(s(order), [], 1) .* spoiled';
    if nargout < 2
        u = s;
        return
    end
    [u, s, v] = deal(u(:, order) .* spoiled, diag(s), v(:, order) .* spoiled);
    flag = gpuArray(~all(found));
    if ~octave_has('svds')
        flag = double(flag);
    end
end

function sigma = read_sigma(sigma)
    if isempty(sigma)
        sigma = 'largest';
    elseif ~isnumeric(sigma)
        sigma = option_word(sigma, {'largest', 'smallest', 'smallestnz'}, 'SIGMA');
    else
        sigma = full(double(gather(sigma)));
        if ~(isscalar(sigma) && isreal(sigma) && sigma >= 0)
            error('gpulab:call:badArgument', 'SIGMA must be a word, or one real number that is not negative');
        end
    end
end

% Octave's v0 has both parts.
function starts = start_parts(options, m, n)
    starts = {options.LeftStartVector, options.RightStartVector};
    if numel(starts{2}) == m + n
        starts = {starts{2}(1:m), starts{2}(m + 1:end)};
    end
end

function start = start_of(starts, problem)
    if isempty(starts{2}) && ~isempty(starts{1})
        start = problem.back(krylov_start(starts{1}, problem.sizes(1)));
    else
        start = krylov_start(starts{2}, problem.sizes(2));
    end
end

% A' * A loses the digits of values far under the largest. So each round keeps the vectors of the others, and
% the next works on what is orthogonal to them.
function [v, found] = largest_vectors(problem)
    [forth, back, start, options] = deal(problem.forth, problem.back, problem.start, problem.options);
    epsilon = eps(underlyingType(start));
    wanted = struct('part', 'real', 'side', 1, 'offset', 0);
    [v, found, rest] = deal(zeros(numel(start), 0, 'like', start), false(0, 1), @(x) x);
    largest = 0;
    while numel(found) < problem.count
        % Dividing by the gain keeps the squares in range.
        gain = max(gather(norm(forth(rest(krylov_start([], numel(start))))) / sqrt(numel(start))), realmin);
        gain = double(max(gain, epsilon * largest));
        options.Tolerance = max(options.Tolerance, epsilon * largest / gain);
        gram = @(x) rest(back(forth(rest(x)) / gain)) / gain;
        [squares, more, converged] = krylov_pairs(gram, rest(start), problem.count - numel(found), true, ...
                                                  wanted, options, true);
        values = gain * sqrt(max(squares, 0));
        largest = max(largest, values(1));
        kept = nnz(values >= epsilon^0.2 * values(1) | values(1) <= 16 * epsilon * largest);
        [v, found] = deal([v, more(:, 1:kept)], [found; converged(1:kept)]);
        more = []; %#ok<NASGU> its memory is wanted
        rest = @(x) x - v * (v' * x);
    end
end

% The nearest squares need not be the squares of the nearest, so it takes more until they are sure to be.
function [v, found] = inner_vectors(problem, a, sigma, wants_left)
    [options, count, n] = deal(problem.options, problem.count, problem.sizes(2));
    scale = max(gather(max(magnitudes_times(a))), realmin);
    sums = magnitudes_times(a', magnitudes_times(a) / scale) / scale;
    gram = @(x) a' * (a * x / scale) / scale;
    [target, zero] = deal(0, -1);
    if isnumeric(sigma)
        target = sigma;
    elseif strcmp(sigma, 'smallestnz')
        zero = problem.sizes(1) * eps * scale;
    end
    shift = (target / scale)^2;
    inverse_at = @(pole) krylov_solver(gram, [], pole, sums + abs(pole), problem.start, true);
    taken = count + (target > 0);
    while true
        options.SubspaceDimension = min(options.SubspaceDimension + taken - count, n);
        [squares, v, found] = krylov_near(inverse_at, shift, row_scale(sums + shift), problem.start, ...
                                          taken, true, options, true);
        s = lengths_of_images(v, problem);
        [distances, order] = sort(abs(s - target));
        [distances, order] = deal(distances(s(order) > zero), order(s(order) > zero));
        if taken == n || (numel(order) >= count && (target == 0 || ...
                                                    ((target + distances(count)) / scale)^2 - shift <= ...
                                                    max(abs(squares - shift))))
            break
        end
        [taken, v] = deal(min(taken + max(count - numel(order), 2), n), []); %#ok<ASGLU> its memory is wanted
    end
    order = order(1:min(count, end));
    [v, found, s] = deal(v(:, order), found(order), s(order));
    % Squaring can cost too many digits, and a value of zero says nothing of its left vector.
    tolerance = max(options.Tolerance, 1e-10) * scale;
    for k = find(found & (s > tolerance | wants_left))'
        if ~(gather(norm(a' * (a * v(:, k) / s(k)) - s(k) * v(:, k))) <= tolerance)
            decline('singular values of a sparse matrix that are so far under the largest');
        end
    end
end

function s = lengths_of_images(v, problem)
    s = zeros(size(v, 2), 1, underlyingType(v));
    for k = 1:numel(s)
        s(k) = gather(norm(problem.forth(v(:, k))));
    end
end

% The decomposition of A on the span of V. It is orthonormal for values of zero too.
function [u, s, v] = within(v, problem, wants_vectors)
    u = zeros(problem.sizes(1), size(v, 2) * wants_vectors, 'like', v);
    if isempty(u)
        s = gpuArray(sort(lengths_of_images(v, problem), 'descend'));
        return
    end
    [v, ~] = qr(v, 0);
    for k = 1:size(v, 2)
        u(:, k) = problem.forth(v(:, k));
    end
    [u, s, turn] = svd(u, 'econ', 'vector');
    v = v * turn;
end

function [u, s, v] = from_all_values(a, count, sigma, wants_vectors)
    a = filled_matrix(a, 'nearly all the singular values of a large sparse matrix');
    choose = @(s) wanted_among(gather(s(:)), count, sigma, max(size(a)));
    if wants_vectors
        [u, v, s] = gpulab_call('singular_vectors', a, choose, 'left', 'right');
    else
        [u, v, s] = deal([], [], svd(a));
    end
    range = choose(s);
    s = reshape(s(range(1) + (0:range(2) - 1)), [], 1);
end

% The first of the descending VALUES that are wanted, and how many are.
function range = wanted_among(values, count, sigma, longer_side)
    order = numel(values):-1:1;
    if strcmp(sigma, 'largest')
        order = fliplr(order);
    elseif strcmp(sigma, 'smallestnz')
        order = order(values(order) > longer_side * eps(max([values; 0])));
    elseif isnumeric(sigma)
        % Among equals, those beside the others that are taken must come first.
        places = (1:numel(values))' - nnz(values > sigma) - 0.5;
        [~, order] = sortrows([abs(double(values) - sigma), abs(places)]);
    end
    order = order(1:min(count, end));
    range = [min([order(:); numel(values) + 1]), numel(order)];
end
