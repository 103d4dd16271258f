function rows = rows_ordering()
    % ROWS_ORDERING  Sorting, searching, sets and histograms.
    one = @(f, r) f(r);
    two = @(f, r, s) f(r, s);
    across = @(f, r) f(r, 2);
    finite = {'range', [-1e30 1e30], 'norm', 8};
    edges = [-2 0 1 2.5 40];
    rows = [
            row('sort', one, 'outputs', 2)
            row('sort', one)
            row('sort', @(f, r) f(r, 2, 'descend'))
            row('sortrows', one, 'outputs', 2, 'shape', 'tall')
            row('sortrows', @(f, r) f(r, [2 -1]))
            row('sortrows', @(f, r) f(r(:)))
            row('issorted', @(f, r) f(r(:)))
            row('maxk', @(f, r) f(r, 2), 'outputs', 2, ...
                'host', @(f, r) by_lines(@(v) leading(v, 'descend'), r))
            row('mink', @(f, r) f(r, 2), 'outputs', 2, 'host', @(f, r) by_lines(@(v) leading(v, 'ascend'), r))
            row('maxk', @(f, r) f(r, 2), 'host', @(f, r) by_lines(@(v) leading(v, 'descend'), r))
            row('median', one, 'host', until_fixed(9, @(f, r) reduced(@middle, r), one), 'norm', 2)
            row('median', @(f, r) f(r, 2, 'omitnan'), ...
                'stand_in', @(f, r) by_lines(@(v) middle(present(v)), r, 2), 'norm', 2)
            row('mode', one, 'outputs', 2, 'norm', 1, ...
                'empty', until_fixed(9, @(f, r) reduced(@mode_of_empty, r), one))
            row('mode', across, 'norm', 1, 'empty', until_fixed(9, @(f, r) mode_of_empty(r, 2), across))
            row('quantile', @(f, r) f(r, 0.3), finite{:}, 'stand_in', @(f, r) reduced(@(v) share(v, 0.3), r))
            row('prctile', @(f, r) f(r, 60, 2), finite{:}, ...
                'stand_in', @(f, r) by_lines(@(v) share(v, 0.6), r, 2))
            % Beside an infinity Octave multiplies it by a weight of 0.
            row('quantile', @(f, r) f(r, 0.5), 'host', @(f, r) reduced(@(v) share(v, 0.5), r), 'norm', 8, ...
                'empty', until_fixed(11, @(f, r) reduced(@(v) share(v, 0.5), r), @(f, r) f(r, 0.5)))
            row('find', one)
            row('nonzeros', one)
            row('find', one, 'outputs', 3)
            row('find', @(f, r) f(r, 1))
            row('find', @(f, r) f(r, 3, 'last'))
            row('unique', one, 'norm', 1)
            row('unique', one, 'outputs', 2, 'norm', 1)
            row('unique', one, 'outputs', 3, 'norm', 1)
            row('unique', @(f, r) f(r, 'stable'), 'norm', 1)
            row('unique', @(f, r) f(r, 'rows'), 'shape', 'tall', 'norm', 1)
            row('ismember', two)
            row('ismember', two, 'outputs', 2)
            row('intersect', two, 'norm', 1, 'answers', true)
            row('setdiff', two, 'norm', 1)
            row('lookup', @(f, r) f(edges, r), 'stand_in', @(f, r) f(edges, double(r)))
            row('histc', @(f, r) f(r, edges), 'stand_in', @(f, r) f(double(r), edges))
            row('histc', @(f, r) f(r, edges, 2), 'outputs', 2, 'stand_in', @(f, r) f(double(r), edges, 2))
            row('histcounts', @(f, r) f(r, edges), 'host', @(f, r) sum(bins(r(:), edges) == 1:4, 1))
            row('histcounts', @(f, r) sum(f(r, 7)), 'range', [-1e3 1e3], 'refuses', 'complex', ...
                'host', @(f, r) nnz(isfinite(r)))
            row('discretize', @(f, r) f(r, edges), 'host', @(f, r) bins(r, edges))
            row('accumarray', @(f, i, x) f(mod(i(:), 5) + 1, x(:), [5 1]), 'norm', 8)
            row('accumarray', @(f, i, r) f(i(:), r(:), [numel(i) 1], @max), 'refuses', 'complex', ...
                'norm', 1, 'floating', true)
           ];
end

% NaN comes last either way.
function [values, places] = leading(v, direction)
    [~, places] = sort(v, direction);
    places = [places(~isnan(v(places))); places(isnan(v(places)))];
    places = places(1:min(2, end));
    values = v(places);
end

function value = middle(v)
    value = missing_like(v);
    if ~isempty(v) && ~any(isnan(v))
        v = sort(v);
        [low, high] = deal(v(floor((end + 1) / 2)), v(ceil((end + 1) / 2)));
        value = cast((low + high) / 2, class(v));
        if isinteger(v) && (low > 0 || high < 0)
            value = merge(low > 0, low + (high - low) / 2, high + (low - high) / 2);
        end
    end
end

function [value, count] = mode_of_empty(r, dimension)
    if nargin < 2
        dimension = 1;
    end
    [value, count] = by_lines(@(v) deal(missing_like(as_float(v)), 0), r, dimension);
end

function value = share(v, probability)
    v = as_float(sort(present(v)));
    value = missing_like(v);
    if ~isempty(v)
        rank = max(min(probability * numel(v) + 0.5, numel(v)), 1);
        value = v(floor(rank));
        if v(ceil(rank)) ~= value
            value = (1 - mod(rank, 1)) * value + mod(rank, 1) * v(ceil(rank));
        end
    end
end

function value = missing_like(v)
    value = zeros(class(v));
    if isfloat(v)
        value = NaN(class(v));
    end
end

function places = bins(x, edges)
    assert(isreal(x));
    places = reshape(sum(double(x(:)) >= edges(1:end - 1), 2), size(x));
    places(places == 0 | double(x) > edges(end)) = NaN;
end
