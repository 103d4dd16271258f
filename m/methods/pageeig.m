function [v, d, w] = pageeig(x, varargin)
    % PAGEEIG  The eigenvalues and eigenvectors of each page of a gpuArray.
    %   D = PAGEEIG(X) or [V, D, W] = PAGEEIG(X), with the options 'vector', 'matrix', 'balance' and
    %   'nobalance' of eig. A page with Inf or NaN gives NaN. Hermitian pages of up to 32 rows are done all at
    %   once, and others one after another.
    %
    %   See also eig, pagesvd.
    if ~isfloat(x) || issparse(x)
        error('gpulab:call:badArgument', 'the pages must be full, and single or double');
    elseif size(x, 1) ~= size(x, 2)
        error('gpulab:size:notSquare', 'needs square pages, got %s', mat2str(size(x)));
    end
    words = cellfun(@(word) option_word(word, {'vector', 'matrix', 'balance', 'nobalance'}), varargin, ...
                    'UniformOutput', false);
    sizes = size(x);
    n = sizes(1);
    x = reshape(x, n, n, prod(sizes(3:end)));
    is_finite = all(all(isfinite(x), 1), 2);
    if ~gather(all(is_finite(:)))
        x(~isfinite(x)) = 0;
    end
    if isempty(x)
        results = {x, zeros(n, 1, size(x, 3), 'like', x), x};
    elseif n <= 32 && gather(isequal(x, pagectranspose(x)))
        results = hermitian_pages(x, nargout > 1);
    else
        results = each_page(x, words(~cellfun(@isempty, strfind(words, 'balance'))), nargout);
    end
    if any(strcmp(words, 'matrix')) || (nargout > 1 && ~any(strcmp(words, 'vector')))
        results{2} = results{2} .* eye(n, 'like', real(x));
    end
    for k = find(cellfun(@(result) isa(result, 'gpuArray'), results) & (nargout > 1 | [0 1 0]))
        if ~isempty(x)
            results{k} = results{k} + 0 ./ is_finite;
        end
        results{k} = reshape(results{k}, [n, size(results{k}, 2), sizes(3:end)]);
    end
    [v, d, w] = results{:};
    if nargout < 2
        v = d;
    end
end

% A page that is shifted to be definite has its eigenvectors for singular vectors.
function results = hermitian_pages(x, wants_vectors)
    [n, ~, count] = size(x);
    step = piece_length(count, 6 * n^2, x);
    pieces = cell(2, ceil(count / step));
    for k = 1:size(pieces, 2)
        own = x(:, :, (k - 1) * step + 1:min(k * step, count));
        scale = 2 * max(pagenorm(own, 1), realmin(underlyingType(x)));
        [v, ~, ~] = pagesvd(eye(n, 'like', real(x)) - own ./ scale);
        values = pagetranspose(real(sum(conj(v) .* pagemtimes(own, v), 1)));
        pieces(:, k) = {v(:, 1:n * wants_vectors, :); values};
        gpulab.eval(pieces{:, k});
    end
    v = cat(3, pieces{1, :});
    results = {v, cat(3, pieces{2, :}), v};
end

function results = each_page(x, words, outputs)
    pages = cell(3, size(x, 3));
    wanted = {2, 1:2, 1:3};
    wanted = wanted{max(outputs, 1)};
    for k = 1:size(x, 3)
        [pages{wanted, k}] = eig(x(:, :, k), 'vector', words{:});
    end
    results = cell(1, 3);
    for k = wanted
        results{k} = cat(3, pages{k, :});
    end
end
