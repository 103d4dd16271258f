function tests = test_dense_fitting()
    tests = localfunctions();
end

function test_polyfit()
    for kind = {'double', 'complex single'}
        conform(@(x, y) polyfit(x, y, 3), {sample(kind{1}, 4, 5), sample(kind{1}, 20, 1).^2}, 'norm', 500);
    end
    conform(@(x, y) polyfit(x, y, 0), {1:5, [2 4 4 5 9]}, 'device', [false true], 'norm', 8);
    conform(@(x, y) polyfit(x, y, [true false true]), {1:5, [2 4 4 5 9]}, 'norm', 16);
    conform(@(x, y) polyfit(x, y, 1), {1:3, 1:4}, 'fails', 'gpulab:size:mismatch');
    conform(@(x, y) polyfit(x, y, 1.5), {1:3, 1:3}, 'fails', 'gpulab:call:badArgument');
    assert(warning_of(@() polyfit(gpuArray([1 2]), [3 5], 3)), 'gpulab:linalg:notUnique');
    state = warning('off', 'gpulab:linalg:notUnique');
    restore = onCleanup(@() warning(state));
    assert_close(polyfit(gpuArray([1 2]), [3 5], 3), ...
                 merge(running_release() < 11, [0 0 2 1], [2 0 0 19] / 7), 16);
end

function test_a_fit_with_its_errors_and_centring()
    x = 100 + sample('double', 1, 20);
    y = sample('double', 1, 20).^3;
    [p, s, mu] = polyfit(gpuArray(x), y, 2);
    [host_p, host_s, host_mu] = polyfit(x, y, 2);
    assert_close(p, host_p, 1000);
    assert_close(mu, host_mu, 8);
    for name = {'yf', 'X', 'df', 'normr'}
        assert_close(s.(name{1}), host_s.(name{1}), 1000);
    end
    assert_close(s.C, inv(host_s.X' * host_s.X), 1000);
    [fit, spread] = polyval(p, x, s, mu);
    assert_close(fit, host_s.yf, 1000);
    leverage = diag(host_s.X * pinv(host_s.X))';
    assert_close(spread, sqrt((1 + leverage) / host_s.df) * host_s.normr, 1000);
end

function test_the_classes_of_a_fit()
    for inputs = {1:5, single(1:5); single([2 4 4 5 9]), [2 4 4 5 9]}
        for degree = {1, [true false true]}
            [p, s, mu] = polyfit(gpuArray(inputs{1}), inputs{2}, degree{1});
            [host_p, host_s, host_mu] = polyfit(inputs{:}, degree{1});
            classes = @(p, s, mu) cellfun(@underlyingType, {p, s.yf, s.X, s.R, s.C, s.normr, mu}, ...
                                          'UniformOutput', false);
            assert(classes(p, s, mu), classes(host_p, host_s, host_mu));
            assert_close(single(p), single(host_p), 64);
        end
    end
    restore = as_in_release(0); %#ok<NASGU>
    assert(underlyingType(polyfit(gpuArray(single(1:5)), 1:5, [true false true])), 'single');
end

function test_polyval()
    conform(@polyval, {[2 -1 0.5 3], sample('double')}, 'device', [false true]);
    conform(@polyval, {sample('complex', 4, 1), sample('single', 3, 2, 2)}, 'norm', 8);
    conform(@(p, x) polyval(p, x, [], [1 2]), {[1 2 3], sample('double', 3, 3)});
    conform(@polyval, {[], single([1 2])});
    conform(@polyval, {5, [NaN 1]});
    conform(@polyval, {[1 2], zeros(0, 3)});
    conform(@polyval, {ones(2), 1}, 'fails', 'gpulab:call:badArgument');
    conform(@polyval, {[1 2], int8(1)}, 'fails', 'gpulab:call:badArgument');
    conform(@polyval, {[1 2], 1}, 'outputs', 2, 'fails', 'gpulab:call:badArgument');
    x = gpuArray(sample('double', 3, 3));
    assert(counted(@() gpulab.eval(polyval([2 -1 0.5 3], x))).launches, 1);
end

function test_cov()
    for x = {sample('double', 9, 4), sample('complex single', 9, 4), 1:5, 3, [1 NaN; 2 3; 4 4]}
        conform(@cov, x, 'norm', 32);
    end
    conform(@cov, {sample('int16', 9, 4)}, 'norm', 32, 'host', @(x) cov(double(x)));
    conform(@(x) cov(x, 1), {1e6 + sample('double', 9, 4)}, 'norm', 32);
    conform(@cov, {[]}, 'host', @(x) NaN);
    conform(@(x) cov(x, 2), {magic(3)}, 'fails', 'gpulab:call:badOption');
    conform(@cov, {1:3, 1:4}, 'fails', 'gpulab:size:mismatch');
end

function test_two_arrays_mean_what_they_do_in_the_release()
    pair = {sample('complex', 5, 3), sample('double', 3, 5)'};
    conform_each({@cov, @(x, y) cov(x, y, 1), @corr, @(x, y) cov(x(1, :), y(1, :)), ...
                  @(x, y) corr(x(1, :), y(1, :)), @(x, y) corr(x(1))}, pair, 'norm', 32);
    for release = [0 9]
        restore = as_in_release(release); %#ok<NASGU>
        conform(@cov, pair, 'host', @(x, y) cov([x(:), y(:)]), 'norm', 32);
        conform(@corr, {1:3, [2 1]}, 'host', @(x, y) NaN(3, 2));
        clear('restore');
    end
    restore = as_in_release(8); %#ok<NASGU>
    conform(@cov, pair, 'host', @(x, y) cov([x, y])(1:3, 4:6), 'norm', 32);
    conform(@corr, {[1 2 4], [3 1 2]}, 'host', @(x, y) corr(x', y'), 'norm', 32);
    assert_error(@() cov(gpuArray(ones(3, 2)), ones(2, 3)), 'gpulab:size:mismatch', 'observations');
end

function test_missing_observations()
    x = sample('double', 9, 3);
    x([2 13]) = NaN;
    whole = x(~any(isnan(x), 2), :);
    conform(@(x) cov(x, 'omitrows'), {x}, 'host', @(x) cov(whole), 'norm', 32);
    partial = gather(cov(gpuArray(x), 0, 'partialrows'));
    assert_close(partial([1 3], 3), [cov(x([1 3:9], [1 3]))(1, 2); var(x(:, 3))], 32);
    for rule = {'all', 'complete', 'pairwise'}
        conform(@(x) corrcoef(x, 'rows', rule{1}), {x}, 'outputs', 4, 'norm', 64);
    end
end

function test_corrcoef()
    conform(@corrcoef, {sample('double', 9, 4)}, 'outputs', 4, 'norm', 64);
    x = sample('double', 500, 1);
    conform(@(x, y) corrcoef(x, y, 'alpha', 0.2), {x, x + 9 * x.^4}, 'outputs', 4, 'norm', 5000);
    conform(@corrcoef, {sample('single', 9, 4)}, 'outputs', 4, 'norm', 64 * 2^29);
    conform(@corrcoef, {1, 2});
    for x = {[1 1; 1 2; 1 3], 1:4, single(3), [], zeros(0, 3), [1 2; Inf 5; 1 9], sample('complex', 9, 3)}
        conform(@corrcoef, x, 'norm', 8);
    end
    conform(@(x) corrcoef(x, 'alpha', 2), {magic(3)}, 'fails', 'gpulab:call:badOption');
    restore = as_in_release(0); %#ok<NASGU>
    conform(@corrcoef, {sample('complex single', 9, 4)}, 'host', @(x) cov(x) ./ (std(x)' * std(x)), ...
            'norm', 32);
    x = sample('double', 9, 2);
    conform(@(x) corrcoef(x, 'rows', 'pairwise'), {[x; NaN 1]}, 'host', @(~) corrcoef(x), ...
            'outputs', 2, 'norm', 64);
end

function test_the_bounds_of_a_correlation_of_few_observations()
    conform(@corrcoef, {[1 5 0; 3 1 8]}, 'outputs', 4, 'norm', 8);
    conform(@corrcoef, {[1 2], [4 8]}, 'outputs', 4, 'norm', 8);
    for pairs = {[1 5; 3 1; NaN 2; NaN 7; NaN 9], [1 5; 3 1; 4 NaN; NaN 7; NaN 9]}
        [~, ~, expected{1:2}] = corrcoef(pairs{1}, 'rows', 'pairwise');
        [~, ~, actual{1:2}] = corrcoef(gpuArray(pairs{1}), 'rows', 'pairwise');
        assert(gather([actual{:}]), [expected{:}], 1e-14);
    end
end
