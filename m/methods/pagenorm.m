function y = pagenorm(x, kind)
    % PAGENORM  The norm of each page of a gpuArray.
    %   Y = PAGENORM(X, P), where P is 1, 2, Inf or 'fro', and 2 by default. Vectors take any P.
    %
    %   See also norm, vecnorm.
    if nargin < 2
        kind = 2;
    end
    kind = gather(kind);
    if ~isfloat(x) || issparse(x)
        error('gpulab:call:badArgument', 'the pages must be full, and single or double');
    end
    x = gpuArray(x);
    sizes = size(x);
    is_flat = any(sizes(1:2) <= 1);
    if ischar(kind) || isstring(kind)
        is_frobenius = strcmp(option_word(kind, {'fro', 'inf'}), 'fro');
        is_flat = is_flat || is_frobenius;
        kind = 2 / is_frobenius;
    elseif ~(isnumeric(kind) && isscalar(kind) && isreal(kind) && (is_flat || any(kind == [1 2 Inf])))
        error('gpulab:call:badArgument', 'the norm of a matrix must be 1, 2, Inf or ''fro''');
    end
    if isempty(x)
        y = zeros([1, 1, sizes(3:end)], 'like', real(x));
    elseif is_flat
        y = vecnorm(reshape(x, [sizes(1) * sizes(2), 1, sizes(3:end)]), kind, 1);
    elseif kind == 2
        % A page that is not finite has no singular values, and its sum of magnitudes is its norm.
        spoiled = sum(sum(merge(isfinite(x), 0, abs(x)), 1), 2);
        y = merge(spoiled == 0, max(pagesvd(x), [], 1), spoiled);
    else
        along = 1 + (kind == Inf);
        sums = sum(abs(x), along);
        y = max(sums, [], 3 - along) + 0 ./ ~any(isnan(sums), 3 - along);
    end
end
