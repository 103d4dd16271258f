function tests = test_interpolation()
    tests = localfunctions();
end

function x = uneven(count)
    x = cumsum(1.2 + sample('double', 1, count) / 3);
end

function queries = around(x, varargin)
    queries = mean(x([1 end])) + sample('double', varargin{:}) * (x(end) - x(1)) / 5;
end

function test_interp1_methods_inside_and_outside()
    for count = [2 3 4 150]
        x = uneven(count);
        inputs = {x, sample('double', 1, count), [around(x, 1, 60), x]};
        for method = {'linear', 'nearest', 'previous', 'next', 'pchip', 'spline'}
            conform(@(x, y, q) interp1(x, y, q, method{1}, -7), inputs, 'norm', 256);
            conform(@(x, y, q) interp1(x, y, q, method{1}, 'extrap'), inputs, 'norm', 4096);
        end
    end
end

function test_what_lies_outside_is_na()
    queries = [0 NaN 2.5 9];
    for kind = {'double', 'single', 'complex'}
        z = sample(kind{1}, 4, 4);
        operations = {@(z) interp2(z, queries, queries), @(z) interpn(z, [0 2.5], [2 2]), ...
                      @(z) interp2(z, queries, queries, 'nearest')};
        for method = {'linear', 'nearest', 'next', 'pchip', 'cubic', 'spline'}
            operations{end + 1} = @(z) interp1(z, queries, method{1}); %#ok<AGROW>
        end
        for operation = operations
            conform(operation{1}, {z}, 'norm', 256);
            assert(isna(gather(operation{1}(gpuArray(z)))), isna(operation{1}(z)));
        end
    end
end

function test_interp1_picks_by_the_order_of_its_points()
    queries = [0 1 2 2.2 2.5 2.7 4 5 NaN];
    for x = {1:4, 4:-1:1}
        for method = {'nearest', 'previous', 'next'}
            conform(@(y) interp1(x{1}, y, queries, method{1}, 'extrap'), {[1 4 9 17]});
        end
    end
    for outside = {'extrap', 0}
        conform(@(y) interp1(y, [0 2.5], 'nearest', outside{1}), {[false true true]});
    end
    restore = as_in_release(0); %#ok<NASGU>
    for method = {'nearest', 'previous', 'next'}
        conform(@(y) interp1(4:-1:1, y, queries, method{1}, -1), {[1 4 9 17]}, ...
                'host', @(y) interp1(1:4, flip(y), queries, method{1}, -1));
    end
    assert(isnan(gather(interp2(gpuArray(magic(3)), NaN, 1, 'nearest'))));
end

function test_infinite_samples()
    conform(@interp1, {[1 -Inf 9 17], [1.2 1.7 2.2 2.7 3.5]});
    conform_each({@interp2, @interpn}, {[1 2 Inf; 4 5 6; 7 8 9], [2.2 1.2 1.8 2], [1.2 2.2 2.8 2]});
end

function test_interp1_points_in_any_order()
    x = uneven(9);
    for order = {1:9, 9:-1:1, [3 1 9 4 8 2 7 6 5]}
        for device = logical([1 0; 1 1; 1 0])
            inputs = {x(order{1}), sample('double', 9, 2), around(x, 20, 1)};
            conform(@interp1, inputs, 'norm', 16, 'device', device');
            conform(@(x, y, q) interp1(x, y, q, 'spline', 0), inputs, 'norm', 256, 'device', device');
        end
    end
end

function test_interp1_jumps()
    for x = {[1 2 2 3 4], [4 4 3 2 0], [0 1 2 3 3], [4 3 3 1 0], [3 1 3 0 4]}
        conform(@(x, y, q) interp1(x, y, q, 'linear', 'extrap'), {x{1}, [0 1 4 2 1], -1:0.5:5}, 'norm', 16);
    end
end

function test_interp1_shapes_and_classes()
    for sizes = {[5 1], [2 3]; [5 2 3], [1 4]; [5 2], [3 2]; [5 2], [0 0]; [1 5], [0 3]}'
        conform(@(y, q) interp1(y, q, 'linear', 'extrap'), ...
                {sample('double', sizes{1}), 3 + sample('double', sizes{2})}, 'norm', 16);
    end
    for kinds = {'single', 'double'; 'double', 'single'; 'complex', 'double'}'
        inputs = {uneven(6), sample(kinds{1}, 6, 1), 4 + sample(kinds{2}, 9, 1)};
        conform(@interp1, inputs, 'norm', 16, 'device', [false true true]);
        conform(@(x, y, q) interp1(x, y, q, 'pchip', 0), inputs, 'norm', 64, 'device', [false true true]);
    end
    conform_each({@(y) interp1(y, 1.5), @(y) interp1(y, 1.5, 'pchip'), ...
                  @(y) interp1(y, [1.5 2], 'spline')}, {sample('double', 5, 2, 3)}, 'norm', 64);
    conform(@(y, q) interp1(y, q, 'linear', 0), {[1 NaN 3 4], [1.5 3.5 NaN Inf -Inf]});
end

function test_methods_that_follow_matlab()
    parabola = @(x) x.^2 - 3 * x;
    queries = 1:0.125:6;
    conform(@(y) interp1(y, queries, 'v5cubic'), {parabola(1:6)}, 'host', @(y) parabola(queries), 'norm', 16);
    conform(@(y) interp1(y, [2.5 3.25 4.5], 'makima'), {[-1 -1 -1 0 1 1 1]}, ...
            'host', @(y) [-1 -57 / 64 5 / 8], 'norm', 4);
    surface = @(x, y) parabola(x) .* (y.^2 + 1);
    conform(@(z) interp2(z, queries, 7 - queries, 'spline'), {surface(1:6, (1:6)')}, ...
            'host', @(z) surface(queries, 7 - queries), 'norm', 64);
    restore = as_in_release(0); %#ok<NASGU>
    for method = {'spline', 'pchip'}
        conform(@(y) interp1(y, [0 7], method{1}), {parabola(1:6)}, ...
                'host', @(y) interp1(y, [0 7], method{1}, 'extrap'), 'norm', 64);
    end
    conform(@(y) interp1(y, queries, 'cubic'), {parabola(1:6)}, 'host', @(y) parabola(queries), 'norm', 16);
    assert(size(interp1(gpuArray(ones(5, 2, 3)), 1.5, 'spline')), [1 2 3]);
    assert(size(interp3(gpuArray(ones(3, 3, 3)), [1 2], 1, 1)), [1 2]);
    for x = {0:2:10, [0 1 3 6 7 10]}
        conform(@(z) interp2(x{1}, 1:6, z, queries, queries', 'cubic'), {surface(x{1}, (1:6)')}, ...
                'host', @(z) surface(queries, queries'), 'norm', 64);
    end
end

function test_cubic_is_what_the_release_means_by_it()
    z = sample('double', 5, 6);
    cubic = @(z) interp2(z, [1.5 2.3 0], [1.2 1.6 1], 'cubic');
    conform(cubic, {z}, 'norm', 64);
    restore = as_in_release(7); %#ok<NASGU>
    conform(cubic, {z}, 'host', @(z) interp2(z, [1.5 2.3 0], [1.2 1.6 1], 'pchip'), 'norm', 64);
    clear('restore');
    restore = as_in_release(8); %#ok<NASGU>
    assert(warning_of(@() cubic(gpuArray(z(1:2, :)))), 'gpulab:size:tooSmall');
    state = warning('off', 'gpulab:size:tooSmall');
    tidy = onCleanup(@() warning(state));
    conform(cubic, {z(1:2, :)}, 'host', @(z) interp2(z, [1.5 2.3 0], [1.2 1.6 1]), 'norm', 64);
end

function test_interp2()
    x = uneven(7);
    y = fliplr(uneven(5));
    z = sample('double', 5, 7);
    [across, down] = meshgrid(x, y);
    for method = {'linear', 'nearest', 'pchip', 'spline'}
        operation = @(varargin) interp2(varargin{:}, method{1}, 9);
        conform(operation, {across, down, z, around(x, 1, 8), around(y, 6, 1)}, 'norm', 256);
        conform(operation, {z, 2}, 'norm', 256, 'device', [true false]);
    end
    conform(@interp2, {x, y, z, around(x, 4, 5), around(y, 5, 4)'}, 'norm', 16);
    conform(@interp2, {across, down, z, around(x, 1, 5), 3}, 'norm', 16, 'device', logical([0 0 1 0 0]));
    conform(@(z, x, y) interp2(z, x, y, 'linear', 0), ...
            {sample('complex single', 3, 3), [1.5 NaN 4], [2.5 1 1]}, 'norm', 16);
    conform(@(z, x, y) interp2(z, x, y, 'nearest'), {sample('uint8', 3, 3), [1.5 0 3], [2.5 1 1]});
    conform(@interp2, {z, [], []});
    conform_each({@(z) interp2(z, [1.5 2.3 4], [1.2 3.6], 'spline'), ...
                  @(z) interp2(z, 2.5, (1:3)', 'spline')}, {z}, 'norm', 256);
end

function test_interp3_and_interpn()
    v = sample('double', 4, 5, 6);
    grids = {uneven(4), uneven(5), uneven(6)};
    queries = {around(grids{1}, 1, 3), around(grids{2}, 1, 7), around(grids{3}, 1, 4)};
    for method = {'linear', 'nearest', 'spline'}
        conform(@(varargin) interpn(varargin{:}, method{1}, 2), [grids, {v}, queries], 'norm', 256);
        conform(@(varargin) interp3(varargin{:}, method{1}, 2), [grids([2 1 3]), {v}, queries([2 1 3])], ...
                'norm', 256);
    end
    [grids{:}] = ndgrid(grids{:});
    [queries{:}] = ndgrid(queries{:});
    conform(@interpn, [grids, {v}, queries], 'norm', 16);
    conform(@interp3, {single(v)}, 'norm', 16);
    conform_each({@(v) interp3(v, [1.5 2], 1.2, 1), @(v) interp3(v, 1.5, [1.2 2], 1), ...
                  @(v) interpn(v, single(1.5), 2, 2.5)}, {v}, 'norm', 16);
    conform(@interpn, {sample('complex', 2, 3, 2, 3)}, 'norm', 16);
    conform(@interpn, {[1 3 4], [2 0 5], [1 2 3.5]}, 'host', @interp1, 'norm', 16);
end

function test_linear_fuses_and_never_waits()
    z = gpuArray(sample('double', 20, 20));
    t = gpuArray(linspace(-3, 3, 20));
    change = counted(@() gpulab.eval(sum(interp2(z, 2 * t + 9, t' + 9, 'linear', 0))));
    assert([change.launches, change.downloaded_bytes], [1 0]);
    assert(counted(@() gpulab.eval(interp1(t, z(:, 1), z))).downloaded_bytes, 0);
end

function test_wrong_calls_fail()
    for device = [true false]
        conform(@interp2, {[1 3 2], 1:3, ones(3), 2, 2}, 'fails', 'gpulab:call:badArgument', ...
                'device', [device true true]);
        conform(@(x, y) interp1(x, y, 1, 'pchip'), {[1 2 2], 1:3}, 'fails', 'gpulab:call:badArgument', ...
                'device', [device true]);
    end
    conform(@interp1, {1, 1, 1}, 'fails', 'gpulab:size:tooSmall');
    conform(@(y) interp1(y, 1, 'best'), {1:3}, 'fails', 'gpulab:call:badOption');
    conform(@interp2, {1:2, 1:3, ones(3), 1, 1}, 'fails', 'gpulab:size:mismatch');
    conform(@interp2, {ones(3), 1:2, 1:3}, 'fails', 'gpulab:size:mismatch');
    conform(@interp2, {ones(2, 2, 2)}, 'fails', 'gpulab:size:mismatch');
    conform(@interp3, {ones(2, 2, 2), 1, 1}, 'fails', 'gpulab:call:badArgument');
    assert_error(@() gather(interp1(gpuArray([1 NaN 3 4]), 1, 'spline')), 'gpulab:call:badArgument', 'NaN');
    restore = as_in_release(0); %#ok<NASGU>
    assert_error(@() gather(interp2(gpuArray([1 2 4]), 1:3, ones(3), 1, 1, 'cubic')), ...
                 'gpulab:call:badArgument', 'evenly');
end

function test_a_column_of_spline_queries_that_share_their_x()
    conform(@(z, x) interp2(z, x, [2; 3; 1], 'spline'), {magic(3), [3; 3; 3]}, 'norm', 64);
end

function test_interpn_replaces_na_by_the_value_for_outside()
    for precision = {'double', 'single'}
        samples = cast(reshape(1:48, 4, 4, 3), precision{1});
        samples([1, end]) = [NA(precision{1}), NaN];
        at = [1 1.5 2 2.5 3.5 9];
        for operation = {@(v) interpn(v(:, :, 1), at, at, 'linear', -7), ...
                         @(v) interpn(v, at, at, min(at, 3), 'linear', -7), ...
                         @(v) interp3(v, at, at, min(at, 3), 'linear', -7), ...
                         @(v) interpn(cat(4, v, v), at, at, min(at, 3), min(at, 2), 'linear', -7), ...
                         @(v) interpn(v(:, :, 1), at, at, 'nearest', -7), ...
                         @(v) isna(interpn(v, at, at, min(at, 3)))}
            conform(operation{1}, {samples}, 'ulps', 4);
        end
    end
end
