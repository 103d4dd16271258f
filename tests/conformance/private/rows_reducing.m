function rows = rows_reducing()
    % ROWS_REDUCING  Reductions, scans, differences and the statistics that need no sort.
    one = @(f, x) f(x);
    across = @(f, x) f(x, 2);
    near = {'norm', 32};
    widened = @(f, x) f(as_float(x));
    in_own_class = @(f, x) cast(widened(f, x), class(as_float(x)));
    in_usual_class = @(f, x) cast(f(x, 3), class(f(cast(1:3, class(x)), 3)));
    scores = @(f, x) by_lines(@z_scores, x);
    as_single = @(values) {class(values), single(values)};  % Octave 7 stores means of singles as doubles
    rows = [
            row('sum prod any all nnz', one, near{:})
            row('sum prod any', across, near{:})
            row('all', across, 'host', @(f, x) f(x ~= 0, 2))
            row('sum any', @(f, x) f(x, 'all'), near{:}, 'host', @(f, x) f(x(:)))
            row('sum', @(f, x) f(x, 1, 'omitnan'), near{:}, ...
                'host', @(f, x) by_lines(@(v) f(present(v)), x, 1))
            row('mean', one, near{:}, 'host', @(f, x) reduced(@average, x))
            row('mean', @(f, x) f(x, 2, 'omitnan'), near{:}, ...
                'host', @(f, x) by_lines(@(v) average(present(v)), x, 2))
            row('max min', one, 'outputs', 2)
            row('max min', @(f, x) f(x, [], 2), 'empty', @(f, x) cast(f(double(x), [], 2), class(x)))
            row('bounds', one, 'outputs', 2)
            row('var std', one, near{:}, 'host', until_fixed(10, widened, one), 'stand_in', widened, ...
                'empty', until_fixed(9, in_own_class, widened))
            row('var', @(f, x) f(x, 1, 2), near{:}, 'host', @(f, x) f(as_float(x), 1, 2), ...
                'empty', @(f, x) cast(f(as_float(x), 1, 2), class(as_float(x))))
            row('rms', one, near{:}, 'host', @(f, x) reduced(@(v) sqrt(average(abs(as_float(v)).^2)), x))
            row('vecnorm', one, near{:}, 'stand_in', widened)
            row('vecnorm', @(f, x) f(x, 3, 2), near{:}, 'stand_in', @(f, x) f(as_float(x), 3, 2))
            row('sumsq', one, near{:})
            row('normalize', one, near{:}, 'refuses', 'integer logical', ...
                'host', until_fixed(9, scores, one), 'stand_in', scores)
            row('rescale', one, near{:}, 'refuses', 'complex', 'spreads', true, ...
                'stand_in', @(f, x) as_float(x))
            row('dot', @(f, x, y) f(x, y, 1), near{:}, 'stand_in', @(f, x, y) f(x * 1, y * 1, 1))
            row('cross', @(f, x, y) f(x, y), near{:}, 'shape', 'triples')
            row('diff', one)
            row('diff', @(f, x) f(x, 1, 2))
            row('cumsum cumprod', one, near{:})
            row('cumsum', across, near{:})
            row('cumsum', @(f, x) f(x, 'native'), near{:}, 'host', @(f, x) native_cumsum(x))
            row('cumsum', @(f, x) f(x, 'reverse'), near{:}, ...
                'stand_in', @(f, x) by_lines(@(v) flipud(f(flipud(v), 1)), x))
            row('cummax cummin', one, 'outputs', 2)
            row('cummax', across)
            row('trapz cumtrapz', one, near{:})
            row('unwrap', one, near{:}, 'refuses', 'integer logical complex', 'spreads', true, ...
                'stand_in', @(f, x) x)
            row('movmean', @(f, x) f(x, 3), near{:}, 'compare', as_single, ...
                'stand_in', @(f, x) moving_means(x, 1, @(v) v, []), ...
                'empty', until_fixed(10, in_usual_class, @(f, x) f(x, 3)))
            row('movmean', @(f, x) f(x, 41, 2, 'omitnan'), near{:}, 'compare', as_single, ...
                'stand_in', @(f, x) moving_means(x, 20, @present, 2), 'floating', true)
           ];
end

function values = average(v)
    values = sum(as_float(v), 1) / numel(v);
end

function spread = variance(v, lost)
    deviations = as_float(v) - average(v);
    spread = sum(abs(deviations).^2, 1) / (numel(v) - lost * (numel(v) > 1));
end

function scores = z_scores(v)
    scores = (v - average(present(v))) / sqrt(variance(present(v), 1));
end

% As Octave 7 would give them if it took the form.
function means = moving_means(x, reach, choose, dimension)
    dimension = [dimension, find(size(x) > 1), 1];
    means = double(squeeze(by_lines(@(v) moving_mean(v, reach, choose), x, dimension(1))));
end

function means = moving_mean(v, reach, choose)
    means = as_float(v);
    for k = 1:numel(v)
        means(k) = average(choose(v(max(k - reach, 1):min(k + reach, end))));
    end
end
