function tests = test_statistics()
    tests = localfunctions();
end

function test_diff()
    for x = {sample('int8', 4, 3), sample('complex single', 3, 4, 2), logical([1 0 0 1]), [1 NaN Inf Inf]}
        conform(@diff, x);
        conform(@(x) diff(x, 2, 2), x);
    end
    for x = {[1 2 7; 4 8 1], [1 2 4], [1; 2; 4], reshape((1:12).^3, 2, 2, 3), zeros(0, 3), true}
        for order = 0:5
            conform(@(x) diff(x, order), x);
        end
    end
    conform(@(x) diff(x, 5, 1), {magic(3)});
    conform(@diff, {5});
    conform(@diff, {[]});
    conform(@(x) diff(x, -1), {1:3}, 'fails', 'gpulab:call:badArgument');
end

function test_in_matlab()
    restore = as_in_release(0);
    conform(@(x) diff(x, 2), {[1 2; 4 8]}, 'host', @(x) diff(diff(x)));
    conform(@diff, {zeros(0, 3)}, 'host', @(x) x);
    conform(@dot, {[], []}, 'host', @(a, b) 0);
    conform(@cross, {[1; 2; 3], [1 5 2]}, 'host', @(a, b) cross(a', b));
    conform(@vecnorm, {zeros(0, 2)}, 'host', @(x) [0 0]);
    conform(@(x) vecnorm(x, Inf), {[1 NaN]}, 'host', @(x) NaN);
    conform(@var, {zeros(0, 3)}, 'host', @(x) NaN(1, 3));
    conform(@var, {[1i 3i], [1 1]}, 'host', @(x, w) 1);
    conform(@(x) normalize(x, 'norm'), {[3 NaN 4]}, 'host', @(x) x / 5);
    conform(@(x) rescale(x, 'InputMin', 2, 'InputMax', 2), {1:3}, 'host', @(x) [0 0 0]);
end

function test_dot_and_cross()
    conform(@dot, {[], []});
    conform(@dot, {int8([]), int8([])});
    conform(@dot, {int8([100 100]), [2i 2]});
    evalc('conform(@cross, {[1; 2; 3], [1 5 2]})');  % the host warns
    conform(@dot, {sample('complex', 1, 9), sample('single', 9, 1)}, 'norm', 8);
    conform(@dot, {int8([100 100]), int8([2 2])});
    conform(@dot, {zeros(0, 3), zeros(0, 3)});
    conform(@(a, b) dot(a, b, 3), {sample('double', 2, 3, 4), NaN(2, 3, 4)});
    conform(@dot, {1:2, 1:3}, 'fails', 'gpulab:size:mismatch');
    conform(@cross, {[1 2i 3], single([4 5 NaN])});
    conform(@cross, {sample('int8', 2, 3, 3), flip(sample('int8', 2, 3, 3))});
    conform(@(a, b) cross(a, b, 3), {sample('double', 3, 0, 3), zeros(3, 0, 3)});
    conform(@cross, {1:4, 1:4}, 'fails', 'gpulab:size:mismatch');
end

function test_lengths()
    for x = {sample('single', 5, 3), sample('complex', 2, 3, 4)}
        for f = {@sumsq, @vecnorm, @(x) vecnorm(x, 1, 2), @(x) vecnorm(x, Inf), @(x) vecnorm(x, 3, 3)}
            conform(f{1}, x, 'ulps', 8);
        end
        conform(@(x) rms(x, 2), x, 'ulps', 8, 'host', @(x) sqrt(meansq(x, 2)));
    end
    conform(@vecnorm, {single([3e30 3e-30; 4e30 4e-30])}, 'host', @(x) single([5e30 5e-30]), 'ulps', 2);
    conform(@vecnorm, {zeros(0, 2)});
    for x = {cast([100 -128 3], merge(running_release() < 11, 'int8', 'single')), [1 NaN 2], []}
        conform_each({@vecnorm, @(x) vecnorm(x, 1), @(x) vecnorm(x, 3), @(x) vecnorm(x, Inf)}, x, 'ulps', 4);
    end
    conform(@(x) sumsq(x, 1), {[]});
    conform(@(x) sumsq(x, 'all', 'omitnan'), {[1 NaN; 2i 3]}, 'host', @(x) 14);
    conform(@(x) vecnorm(x, 0), {1:2}, 'fails', 'gpulab:call:badOption');
    assert(gather(rms(gpuArray([3 NaN; -3 3]), 'all', 'omitnan')), 3);
end

function test_variance()
    for x = {sample('single', 6, 3), sample('complex', 3, 3, 4), sample('int8', 5, 3), [1 NaN 2; 3 4 Inf]}
        for f = {@var, @(x) std(x, 1), @(x) var(x, [], 2), @(x) var(x, 0, 'all'), @(x) var(x, 1, [1 2])}
            conform(f{1}, x, 'ulps', 16, 'host', @(x) f{1}(as_float(x)));
        end
    end
    conform(@(x, w) var(x, w, 2), {magic(3), [1 0 2]}, 'ulps', 8);
    conform(@var, {7});
    conform(@var, {[]});
    conform(@var, {zeros(0, 3)});
    conform(@var, {zeros(0, 3, 2)});
    conform(@(x) var(x, 0, 1), {[]});
    conform(@var, {[1i 2 3], [1 2 3]}, 'ulps', 8);
    conform(@var, {[1 2 4], single([1 2 1])});
    conform(@(x, w) var(x, w, 'omitnan'), {1:3, [1 NaN 3]}, 'host', @(x, w) var([1 3], [1 3]));
    conform(@(x, w) var(x, w, 'all'), {magic(3), 1:9}, 'host', @(x, w) var(x(:), w), 'ulps', 8);
    conform(@var, {[1 2; 3 6], [1 1; 1 3]}, 'host', @(x, w) [1 3]);
    conform(@var, {1e9 + [1 2 3]});
    conform(@var, {1:3, [1 2]}, 'fails', 'gpulab:call:badOption');
    conform(@var, {1:3, [1 -2 3]}, 'fails', 'gpulab:value:domain');
    [spread, centre] = std(gpuArray([1 NaN; 3 NaN; NaN 4]), 'omitnan');
    assert(gather([spread; centre]), [sqrt(2) 0; 2 4]);
end

function test_bounds()
    for x = {sample('int16', 4, 3), [1 NaN; 5 2], sample('complex single', 2, 3, 2)}
        conform(@bounds, x, 'outputs', 2);
        conform(@(x) bounds(x, 2, 'includenan'), x, 'outputs', 2);
    end
    conform(@(x) bounds(x, 'all'), {magic(3)}, 'outputs', 2, 'host', @(x) bounds(x(:)));
end

function test_linear_indices_of_extremes()
    x = sample('double', 3, 4, 5);
    for along = {1, 2, 3, [1 3], 'all'}
        [largest, at] = max(gpuArray(x), [], along{1}, 'linear');
        assert(x(gather(at)), gather(largest));
    end
end

function test_rescale()
    for x = {sample('single', 4, 3), sample('uint8', 2, 3, 2), [1 NaN 3], [5 5], zeros(0, 3)}
        conform(@rescale, x, 'norm', 4);
    end
    conform(@(x) rescale(x, -1, 3, 'InputMin', 2, 'InputMax', 7), {magic(3)}, 'norm', 4);
    conform(@(x) rescale(x, 'InputMin', min(x), 'InputMax', max(x)), {magic(3)}, 'norm', 4);
    conform(@(x) rescale(x, 'InputMin', 2, 'InputMax', 2), {1:3});
    conform(@(x) rescale(x, int8(0), int8(5)), {1:3});
    conform(@(x) rescale(x, 2, 1), {1:3}, 'fails', 'gpulab:value:domain');
    conform(@(x) rescale(x, 'Input', 1), {1:3}, 'fails', 'gpulab:call:badOption');
end

function test_normalize()
    formulas = {{}, @(x) (x - mean(x)) ./ std(x)
                {2}, @(x) (x - mean(x, 2)) ./ std(x, 0, 2)
                {'norm', 1}, @(x) x ./ sum(abs(x))
                {'range', [-1 3]}, @(x) 4 * (x - min(x)) ./ (max(x) - min(x)) - 1
                {'scale', 'first'}, @(x) x ./ x(1, :, :)
                {'center', 'median', 'scale', 2}, @(x) (x - median(x)) / 2
                {'zscore', 'robust'}, @(x) (x - median(x)) ./ median(abs(x - median(x)))
                {'medianiqr'}, @(x) (x - median(x)) ./ diff(quantile(x, [0.25 0.75], 1))};
    for row = formulas'
        conform(@(x) normalize(x, row{1}{:}), {sample('double', 7, 3, 2)}, 'host', row{2}, 'norm', 32);
    end
    conform(@(x) normalize(x, 'scale', 'iqr'), {[1; 2; 3]}, 'host', @(x) x / 1.5);
    [scores, centre, scale] = normalize(gpuArray(single([1 NaN 3 5])));
    assert(gather([scores, centre, scale]), single([-1 NaN 0 1 3 2]));
    assert_error(@() normalize(gpuArray(1:3), 'unit'), 'gpulab:call:badOption', 'unit');
end

function test_octaves_own_normalize()
    if running_release() < 9
        skip_test('normalize came in Octave 8, and leaves NaN out from Octave 9');
    end
    for method = {{}, {'norm'}, {'norm', 1}, {'norm', Inf}, {'center'}, {'range', [3 -1]}}
        for x = {single([1 NaN 4 8]), zeros(0, 3)}
            conform(@(x) normalize(x, method{1}{:}), x, 'outputs', 3, 'norm', 8);
        end
    end
end

function test_complex_extremes_of_one_magnitude_go_by_angle()
    conform(@bounds, {[2i, 2, -2i, -2, 2]}, 'outputs', 2);
end
