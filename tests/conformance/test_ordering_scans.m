function tests = test_ordering_scans()
    tests = localfunctions();
end

function y = step_by_step(operation, x)
    y = x;
    for k = 2:size(x, 1)
        y(k, :) = operation(y(k - 1, :), x(k, :));
    end
end

function y = window_means(x, before, after)
    y = x;
    for k = 1:size(x, 1)
        y(k, :) = mean(x(max(k - before, 1):min(k + after, end), :), 1);
    end
end

function test_lines_of_every_length()
    for shape = {[1 1], [1 7], [5 3], [3 4 5], [100 33], [3 1030], [40 300 2], [5000 2], [20001 1]}
        for dimension = 1:3
            x = {round(sample('single', shape{1})) + 0};
            conform(@(x) cumsum(x, dimension), x);
            conform(@(x) cumsum(x, dimension, 'reverse'), x, ...
                    'host', @(x) flip(cumsum(flip(x, dimension), dimension), dimension));
            conform(@(x) cummax(x, dimension), {sample('single', shape{1})}, 'outputs', 2);
        end
    end
end

function test_a_long_sum_is_the_same_in_every_run()
    for kind = {'single', 'double'}
        x = sample(kind{1}, 4300003, 1);
        conform(@cumsum, {round(x) + 0});
        x = gpuArray(x);
        first = cumsum(x);
        for k = 1:5
            assert(isequal(cumsum(x), first));
        end
    end
end

function test_classes()
    for kind = {'double', 'complex single', 'logical'}
        x = {sample(kind{1}, 40, 3)};
        conform(@cumsum, x, 'norm', 16);
        conform(@cumprod, x, 'ulps', 40);
    end
    conform(@cummin, {sample('complex', 40, 3)}, 'outputs', 2);
    conform(@cummin, {sample('uint64')}, 'outputs', 2);
    conform(@(x) cumsum(x, 'double'), {single([2^24 1 1])}, 'host', @(x) cumsum(double(x)));
    conform(@(x) cumsum(x, 'native'), {[false true false]}, 'host', @native_cumsum);
end

function test_integers_accumulate_in_the_hosts_class()
    conform(@(x) cumsum(cumsum(x), 2), {200 * ones(4, 'uint8')});
    conform(@cumprod, {int8([3; -50; -1; 2])});
    conform(@(x) cumsum(x, 'reverse'), {uint8([200 200])}, 'host', @(x) flip(cumsum(flip(x))));
end

function test_native_integers_saturate_at_every_step()
    for x = {sample('int8', 3000, 2), sample('uint32'), sample('int64')}
        conform(@(x) cumsum(x, 'native'), x, 'host', @native_cumsum);
    end
    conform(@(x) cumprod(x, 'native'), {int8([3; -50; -1; 0; 2])}, 'host', @(x) step_by_step(@times, x));
    conform(@(x) cumprod(x, 'native'), {[true false true]}, 'host', @(x) [true false false]);
end

function test_in_matlab()
    restore = as_in_release(0);
    conform(@cumsum, {sample('int8', 300, 2)}, 'host', @(x) step_by_step(@plus, x));
    conform(@cumprod, {int8([3; -50; -1; -1; 0; 2])}, 'host', @(x) step_by_step(@times, x));
    conform(@trapz, {uint8([200 200 100])}, 'host', @(y) 350);
    conform(@trapz, {[]}, 'host', @(y) 0);
    conform(@trapz, {zeros(0, 3)}, 'host', @(y) [0 0 0]);
    conform(@cumtrapz, {zeros(0, 1)}, 'host', @(y) y);
    conform(@(x) movmean(x, 3), {ones(4, 1, 3, 'single')}, 'host', @(x) x);
end

function test_products_overflow_only_where_the_running_one_does()
    conform(@cumprod, {[1e-300 1e-5 1e200 1e200 0 1:300]}, 'ulps', 4);
    conform(@cumprod, {1:200}, 'ulps', 30);
end

function test_nan_and_empties()
    x = {[NaN NaN 1 Inf; 2 NaN NaN 1; 1 NaN 3 -Inf]};
    conform(@cumsum, x);
    conform(@cumprod, x);
    conform(@cummax, x);
    conform(@cummin, {[NaN 5 NaN 2 2 7]}, 'outputs', 2);
    conform(@(x) cumsum(x, 'omitnan'), x, 'host', @(x) [0 0 1 Inf; 2 0 1 Inf; 3 0 4 NaN]);
    conform(@(x) cummax(x, 'includenan'), {[1 NaN 3]}, 'host', @(x) [1 NaN NaN]);
    conform(@(x) cummin(x, 'reverse'), {[4 1 3 5]}, 'host', @(x) [1 1 3 5]);
    for operation = {@cumsum, @cumprod, @cummax, @(x) cumsum(x, 2)}
        conform(operation{1}, {zeros(0, 3, 'single')});
    end
end

function test_unwrap()
    x = {angle(exp(1i * cumsum(sample('double', 30, 4, 2))))};
    conform(@unwrap, x, 'norm', 8);
    conform(@(x) unwrap(x, 5, 2), x, 'norm', 8);
    conform(@unwrap, {single([NaN 0 7 NaN Inf 8 1; 0 -7 -Inf -7 0 0 NaN]')}, 'norm', 8, ...
            'host', @(x) x + 2 * pi * [0 0 -1 0 0 -1 0; 0 1 0 1 0 0 0]');
    conform(@unwrap, {5});
end

function test_trapezoids()
    y = sample('double', 6, 5, 2);
    for rule = {@trapz, @cumtrapz}
        conform(rule{1}, {y}, 'norm', 8);
        conform(@(y) rule{1}(y, 2), {y}, 'norm', 8);
        conform(@(y) rule{1}(0.3, y), {y}, 'norm', 8);
        conform(@(x, y) rule{1}(x, y, 2), {(1:5).^2, y}, 'norm', 8, 'device', [false true]);
        conform(rule{1}, {y.^2, y}, 'norm', 8);
        conform(rule{1}, {[1 + 2i, 3, -1i]});
        conform(rule{1}, {uint8([200 200 100])});
        conform(rule{1}, {uint8([1 2 4]), [1.5 2 100]});
        conform(rule{1}, {0.3, int8([100 100 -7])}, 'ulps', 2);
        conform(rule{1}, {int8(3), [1 2 3.5]});
        for empty = {[], zeros(0, 1), zeros(0, 3)}
            conform(rule{1}, empty);
        end
        conform(rule{1}, {1:3, y}, 'fails', 'gpulab:size:mismatch');
    end
end

function test_movmean()
    x = sample('double', 150, 3);
    x([7 200]) = [NaN Inf];
    for window = {[0 0], [2 2], [0 5], [30 9], [400 400]}
        [before, after] = deal(window{1}(1), window{1}(2));
        conform(@(x) movmean(x, window{1}), {x}, 'host', @(x) window_means(x, before, after), 'norm', 16);
    end
    conform(@(x) movmean(x, 4, 2), {x'}, 'host', @(x) window_means(x', 2, 1)', 'norm', 8);
    conform(@(x) movmean(x, 3), {x(11:30, 1)}, 'norm', 8);
    conform(@(x) movmean(x, 3), {zeros(0, 3)});
    conform(@(x) movmean(x, 3), {single([3 6 9 0])});
    conform(@(x) movmean(x, 3), {x(11:14, 1) .* ones(1, 1, 3)}, 'norm', 8);
    conform(@(x) movmean(x, 2.5), {[3 6 9 0]}, 'host', @(x) movmean(x, 3));
end

function test_movmean_options()
    x = gpuArray([3 6 NaN 9 0]);
    assert(gather(movmean(x, 3, 'omitnan')), [4.5 4.5 7.5 4.5 4.5]);
    x = gpuArray([3 6 9 0]);
    assert(gather(movmean(x, 3, 'Endpoints', 'discard')), [6 5]);
    assert(gather(movmean(x, 3, 'Endpoints', 'fill')), [NaN 6 5 NaN]);
    assert(gather(movmean(x, 3, 'Endpoints', 3)), [4 6 5 4]);
    assert(gather(movmean(x, 3, 'Endpoints', 'periodic')), [3 6 5 4]);
    assert(gather(movmean(x, 3, 'Endpoints', 'same')), [4 6 5 3]);
end

function test_bad_arguments_fail()
    conform(@(x) cumsum(x, 0), {[1 2]}, 'fails', 'gpulab:call:badDimension');
    conform(@(x) cumsum(x, 'fish'), {[1 2]}, 'fails', 'gpulab:call:badOption');
    conform(@(x) movmean(x, 0), {[1 2]}, 'fails', 'gpulab:call:badArgument');
    assert_error(@() movmean(gpuArray(1:3), 2, 'SamplePoints', 1:3), 'gpulab:fallback:strict', 'Sample');
end
