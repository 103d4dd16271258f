function [axes, scores, variances, t_squared, explained, mu] = pca(x, varargin)
    % PCA  The principal components of the rows of a gpuArray.
    %   [COEFF, SCORE, LATENT, TSQUARED, EXPLAINED, MU] = PCA(X). The options are 'NumComponents', 'Centered',
    %   'Economy', 'Algorithm' ('svd' or 'eig') and 'Rows' ('complete' or 'all'). Rows with NaN are left
    %   out. The largest element of each column of COEFF is positive.
    %   There is no device code for weights, the 'als' algorithm or 'pairwise' rows.
    %
    %   See also svd, cov.
    x = statistics_points(x);
    width = size(x, 2);
    options = read_options(varargin, width);
    kept = ~any(isnan(x), 2);
    is_whole = gather(all(kept));
    if ~is_whole && strcmp(options.Rows, 'all')
        error('gpulab:value:domain', 'with Rows as all, no element may be NaN');
    elseif ~is_whole
        x = x(kept, :);
    end
    if isempty(x)
        error('gpulab:call:badArgument', 'needs at least one row and one column without NaN');
    end
    mu = zeros(1, width, 'like', x);
    if options.Centered
        mu = mean(x, 1);
        x = x - mu;
    end
    freedom = size(x, 1) - options.Centered;
    count = width;
    if options.Economy
        count = min(freedom, width);
    end
    shown = 1:min(options.NumComponents, count);
    needed = max(numel(shown), count * (nargout > 3));
    [axes, singular] = gpulab_call('singular_vectors', x, @(~) [1, needed], 'right');
    spanned = (1:count) <= freedom;
    variances = [singular(1:nnz(spanned), 1).^2 / freedom; zeros(nnz(~spanned), 1, 'like', x)];
    [~, largest] = max(abs(axes), [], 1);
    axes = axes .* sign(axes(largest + width * (0:needed - 1)));
    if nargout > 3
        scores = x * (axes .* spanned);
        noise = max(size(x)) * width * eps(underlyingType(x))^2;
        weights = merge(variances > noise * max(variances, [], 1), 1 ./ variances, 0);
        t_squared = sum(scores.^2 .* weights.', 2);
        scores = scores(:, shown);
        explained = 100 * variances / sum(variances);
    elseif nargout > 1
        scores = x * (axes(:, shown) .* spanned(shown));
    end
    axes = axes(:, shown);
    if ~is_whole && nargout > 1
        scores = statistics_rows(scores, kept);
    end
    if ~is_whole && nargout > 3
        t_squared = statistics_rows(t_squared, kept);
    end
end

function options = read_options(pairs, width)
    options = struct('NumComponents', max(width, 1), 'Centered', true, 'Economy', true, ...
                     'Algorithm', 'svd', 'Rows', 'complete');
    declined = {'Weights', 'VariableWeights', 'Coeff0', 'Score0', 'Options'};
    options = named_options(options, pairs, declined);
    options.NumComponents = whole_count(options.NumComponents, 1, 'NumComponents');
    options.Centered = statistics_flag(options.Centered, true, 'Centered');
    options.Economy = statistics_flag(options.Economy, true, 'Economy');
    options.Algorithm = option_word(options.Algorithm, {'svd', 'eig', 'als'}, 'Algorithm');
    options.Rows = option_word(options.Rows, {'complete', 'all', 'pairwise'}, 'Rows');
    if options.NumComponents > max(width, 1)
        error('gpulab:call:badArgument', 'NumComponents must be at most %d, the count of columns', width);
    elseif strcmp(options.Algorithm, 'als') || strcmp(options.Rows, 'pairwise')
        decline('the Algorithm als, or pairwise Rows');
    end
end
