function table = excuses()
    % EXCUSES  The differences from the host that the rule for results allows in the libraries' tests.
    %   A row has a function; a test of a call's inputs and number of outputs; the part of the results that
    %   must still agree, or the id of an error; and a test of which elements of that part count as equal.
    %   Which of these calls do differ depends on the device's rounding.
    every = @(varargin) true;
    whole = @(results) results;
    exactly = @(varargin) false;
    anyhow = @(actual, ~) true(size(actual));
    has = @(word) @(x, ~) any(strncmp(x, word, numel(word)));

    % Rounding, in a problem that is singular or badly conditioned on purpose.
    ill_conditioned = {'barttest', @(x, ~) rank(cov(x{1})) < size(x{1}, 2), whole, anyhow
                       'canoncorr', @(x, ~) size(x{1}, 1) < size(x{1}, 2), outlining([1 2]), exactly
                       'chirp', has('lo'), whole, anyhow
                       'condest', @(x, ~) isnumeric(x{1}) && rcond(full(x{1})) < 1e-12, whole, anyhow
                       'condest', every, whole, within(1e-6)
                       'filtfilt', @(x, ~) numel(x{2}) > 20, whole, anyhow
                       'invimpinvar', @(x, ~) numel(x{2}) > 2, @with_leading_zeros, within(1e-3)
                       'lscov', @(x, ~) numel(x) > 2 && rank(x{3}) < min(size(x{3})), whole, within(1e-2)
                       'lscov', @(x, ~) size(x{1}, 1) > 10, whole, within(1e-4)
                       'polyfit', @is_unscaled_fit, @without_triangle, anyhow
                       'roots', @(x, ~) numel(x{1}) > 8, @in_order, within(1e-3)
                       'sgolay', @(x, ~) x{1} >= 8, whole, within(1e-4)};

    % Rounding, in a residual or in an iteration that stops at a tolerance.
    is_long = @(x, ~) numel(x{2}) >= 10;
    solution_and_flag = @(results) results(1:min(2, end));
    iterating = {'bicgstab', is_long, solution_and_flag, within(1e-3)
                 'gmres', is_long, solution_and_flag, within(1e-3)
                 'tfqmr', is_long, solution_and_flag, within(1e-3)
                 'eigs', @(x, ~) isfield(x{end}, 'maxit') && x{end}.maxit < 20, whole, anyhow
                 'fitlm', every, whole, within(1e-6)
                 'gpfit', every, whole, within(1e-4)
                 'logistic_regression', every, whole, within(1e-8)};

    % Rounding, where a value ties with a threshold. Above one of 0, a flat region's rounding is an edge.
    by_one = @(actual, expected) abs(actual - expected) <= 1;
    rarely = @(actual, expected) repmat(mean(actual(:) ~= expected(:)) < 0.02, size(actual));
    tying = {'binoinv', @(x, ~) is_on_a_step(@binocdf, @binoinv, x), whole, by_one
             'nbininv', @(x, ~) is_on_a_step(@nbincdf, @nbininv, x), whole, by_one
             'edge', has('kirsch'), whole, rarely
             'imfindcircles', @(x, ~) isequal(x(3:end), {'EdgeThreshold', 0}), whole, within(1e-3)};

    % Another valid choice: of a basis, of eigenvectors, of eigenvalues that tie, of pivots, of the order of
    % roots, and of a complex infinity.
    span = @(results) {size(results{1}), results{1} * results{1}'};
    chosen = {'null', every, span, within(1e-6)
              'orth', every, span, within(1e-6)
              'cholcov', every, @(results) [{results{1}' * results{1}}, results(2:end)], exactly
              'eigs', @(x, ~) any(strcmp(x, 'li') | strcmp(x, 'si')) && std(imag(eig(x{1}))) < 1e-6, ...
              whole, anyhow
              'svds', @(~, outputs) outputs > 2, outlining([1 3]), exactly
              'eigs', every, @magnitudes_of_eigenvalues, exactly
              'polyfit', every, @without_triangle, exactly
              'residuez', every, @in_order, within(1e-6)
              'roots', every, @in_order, exactly
              'logspace', @(x, ~) ~isreal(x{1}), whole, @(a, b) ~isfinite(a) & ~isfinite(b)};

    % A bug that later Octaves fixed.
    fixed = {'unique', has('stable'), @(results) results(1:min(2, end)), exactly};

    % An error that names the way out.
    refused = {'corr', @(x, ~) ~ismatrix(x{1}), 'gpulab:size:notMatrix', []
               'expint', @(x, ~) any(x{1}(:) < 0), 'gpulab:value:needsComplex', []
               'gammainc', @(x, ~) any(x{1}(:) < 0), 'gpulab:value:needsComplex', []};

    table = [ill_conditioned; iterating; tying; chosen; fixed; refused];
end

function is_near = within(share)
    is_near = @(actual, expected) abs(actual - expected) <= ...
        share * max([1; reshape(abs(expected(isfinite(expected))), [], 1)]);
end

% Only the class and size of those results count.
function view = outlining(places)
    blank = @(result) zeros(size(result), class(result));
    view = @(results) [cellfun(blank, results(places), 'UniformOutput', false), ...
                       results(setdiff(1:end, places))];
end

% A leading coefficient that is all rounding is dropped only if it comes out as exactly zero.
function results = with_leading_zeros(results)
    results = cellfun(@(terms) prepad(terms, 16, 0, 2), results, 'UniformOutput', false);
end

function results = in_order(results)
    sorted = @(values) reshape(complex(sort(real(values(:))), sort(imag(values(:)))), size(values));
    results = cellfun(sorted, results, 'UniformOutput', false);
end

function results = magnitudes_of_eigenvalues(results)
    if numel(results) > 1
        results(1:2) = {size(results{1}), diag(results{2})};
    end
    results{min(2, end)} = sort(abs(results{min(2, end)}));
end

function results = without_triangle(results)
    if numel(results) > 1
        results{2} = rmfield(results{2}, intersect(fieldnames(results{2}), {'R', 'C'}));
    end
end

function yes = is_unscaled_fit(inputs, outputs)
    yes = outputs < 3 && isscalar(inputs{3}) && cond(inputs{1}(:).^(0:inputs{3})) > 1e10;
end

function yes = is_on_a_step(cdf, inverse, inputs)
    [chance, count] = deal(inputs{1}, inverse(inputs{:}));
    gap = min(abs(cdf(count, inputs{2:end}) - chance), abs(cdf(count - 1, inputs{2:end}) - chance));
    yes = any(gap(:) < 1e-12 & chance(:) > 0);
end
