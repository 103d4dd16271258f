function tests = test_ordering_bins()
    tests = localfunctions();
end

function places = spread_over(count, bins)
    places = 1 + floor(abs(sample('double', count, 1)) / 3.001 * bins);
end

function test_lookup()
    values = [-Inf 0 1; 2 2.5 4; 9 NaN Inf];
    for table = {[1 2 2 4], [4 2 2 1], 2, []}
        for option = {'', 'm', 'b', 'lr', 'l'}
            conform(@(t, y) lookup(t, y, option{1}), {table{1}, values});
        end
    end
    conform(@(t, y) lookup(t, y, 'r'), {[1 2 4], values});
    conform(@lookup, {sort(sample('uint64')), sample('uint64')});
    conform(@lookup, {[0.1 0.2], single([0.1 0.2])}, 'device', [false true]);
    conform(@(t, y) lookup(t, y, 'mb'), {1:3, 2}, 'fails', 'gpulab:call:badOption');
end

function test_a_search_fuses()
    [table, x] = deal(gpuArray([1 2 4]), gpuArray([0.5 1.5 3]));
    [change, total] = counted(@() gather(sum(lookup(table, 2 * x) + 1)));
    assert([change.launches, total], [1 9]);
end

function test_histc()
    x = round(2 * sample('double', 20, 3, 2)) / 2;
    x(4) = NaN;
    for dimension = 1:3
        conform(@(x) histc(x, -2:2, dimension), {x}, 'outputs', 2);
    end
    conform(@histc, {x(:)', [-Inf 0 0 Inf]}, 'outputs', 2);
    conform(@(x) histc(x, 0:255), {sample('uint8', 9000, 1)});
    conform(@(x) histc(x, [1 2]), {zeros(0, 1)});
    conform(@(x) histc(x, 1:4), {zeros(0, 3)});
    for edges = {1:3, 1:4}
        conform(@(x) histc(x, edges{1}, 1), {[1 2 3]}, 'outputs', 2);
    end
    conform(@(x) histc(x, 1:3), {1i}, 'fails', 'gpulab:type:complex');
end

function test_histcounts()
    x = gpuArray([2 3 5 7; 11 13 NaN 20]);
    [counts, edges, bins] = histcounts(x, [2 5 10 13]);
    assert({gather(counts), gather(edges), gather(bins)}, {[2 2 2], [2 5 10 13], [1 1 2 2; 3 3 0 0]});
    expected = {'probability', [2 2 2] / 8; 'countdensity', 2 ./ [3 5 3]; 'pdf', 2 ./ [3 5 3] / 8
                'cumcount', [2 4 6]; 'cdf', [2 4 6] / 8; 'percentage', [25 25 25]};
    for row = expected'
        assert(gather(histcounts(x, edges, 'Normalization', row{1})), row{2}, eps);
    end
    assert_error(@() histcounts(x, [3 2]), 'gpulab:call:badArgument', 'ascend');
    assert_error(@() gather(histcounts(x, gpuArray([3 2]))), 'gpulab:call:badArgument', 'ascend');
    assert_error(@() histcounts(x, 'Fish', 1), 'gpulab:call:badOption', 'Fish');
end

function test_chosen_edges()
    primes_to_29 = [2 3 5 7 11 13 17 19 23 29];
    cases = {primes_to_29, {6}, 0:4.9:29.4
             primes_to_29, {'BinWidth', 10}, 0:10:30
             primes_to_29, {2, 'BinLimits', [4 8]}, [4 6 8]
             [1 3 3 Inf], {}, 0.5:3.5
             [7.25 7.25], {}, [7 7.5]
             [], {}, [0 1]};
    for row = cases'
        [~, edges] = histcounts(gpuArray(row{1}), row{2}{:});
        assert(gather(edges), row{3}, 1e-12);
    end
    for method = {'auto', 'fd', 'sturges', 'sqrt', 'integers'}
        counts = gather(histcounts(gpuArray(sample('double', 500, 1)), 'BinMethod', method{1}));
        assert(sum(counts) == 500 && numel(counts) > 4 && numel(counts) < 40, method{1});
    end
end

function test_discretize()
    x = gpuArray([0 1 2; 3 5 NaN]);
    assert(gather(discretize(x, [1 3 5])), [NaN 1 1; 2 2 NaN]);
    assert(gather(discretize(x, [1 3 5], 'IncludedEdge', 'right')), [NaN 1 1; 1 2 NaN]);
    assert(gather(discretize(x, [1 3 5], int8([10 20]))), int8([0 10 10; 20 20 0]));
    [bins, edges] = discretize(x, 2);
    assert({gather(bins), gather(edges)}, {[1 1 1; 2 2 NaN], [0 3 6]});
    assert_error(@() discretize(x, [1 3 5], 1:3), 'gpulab:size:mismatch', '2 bins');
end

function test_accumarray_over_few_and_many_bins()
    values = round(sample('double', 9000, 1)) + 5;
    for bins = [1 7 300 50000]
        places = spread_over(9000, bins);
        conform(@accumarray, {places, values});
        conform(@(places) accumarray(places, 1, [1, bins + 2]), {places});
        conform(@(places, values) accumarray(places, values, [], @max), {places, values});
    end
end

function test_accumarray_classes_and_shapes()
    places = [1; 4; 1; 2; 4];
    for kind = {'single', 'complex', 'logical', 'int8'}
        conform(@accumarray, {places, sample(kind{1}, 5, 1)}, 'norm', 2, 'device', [false true]);
    end
    conform(@(values) accumarray(places, values, [], @min, 7), {sample('int64', 5, 1)});
    conform(@(places) accumarray(places, 2.5, [], [], NaN), {uint8(places)});
    conform(@accumarray, {[1 2 1; 3 1 2; 1 2 1], [5 6 7]});
    conform(@(i, j, values) accumarray({i, j}, values), {[1 3 1], [2; 1; 2], [5 6 7]});
    conform(@(places) full(accumarray(places, 2, [], [], 0, true)), {[1 2; 3 1; 1 2]});
    conform(@(values) full(accumarray([1 2; 3 1; 1 2], values, [4 4], @min, 0, true)), {[5 6 3]});
    conform(@(places) accumarray(places, 1, [2 2]), {zeros(0, 2)});
end

function test_the_empty_bins_of_accumarray()
    places = [1; 4; 1; 2; 4];
    for values = {[NaN; -2; -3; NaN; -1], [1; 2; 0; 4; 5], int8([1; -2; 3; 4; 5]), places > 1}
        for operation = {@max, @min, @sum, @numel}
            for fill = {0, 7, NaN, single(7), int8(7)}
                conform(@(values) accumarray(places, values, [], operation{1}, fill{1}), values);
            end
        end
    end
    conform(@(values) accumarray(zeros(0, 1), values, [2 1], @any), {1});
    assert_error(@() accumarray(zeros(0, 1), gpuArray(1), [2 1], @(x) {x}), ...
                 'gpulab:fallback:strict', 'cells');
end

function test_in_matlab()
    restore = as_in_release(0);
    conform(@(values) accumarray([1; 3], values, [], @max), {[-1; -2]}, 'host', @(values) [-1; 0; -2]);
    conform(@(values) accumarray([1; 3], values, [], @min, 7), {[1; 2]}, 'host', @(values) [1; 7; 2]);
    conform(@(x) histc(x, 1:4, 1), {[1 2 3]}, 'host', @(x) full(eye(4, 3)));
    conform(@(x) histc(x, 1:4), {zeros(0, 3)}, 'host', @(x) zeros(4, 3));
end

function test_accumarray_with_other_functions()
    inputs = {[1; 4; 1; 2; 4], [3; 0; 5; 0; 2]};
    for operation = {@mean, @numel, @any, @all, @prod, @(x) x(1) - x(end)}
        conform(@(places, values) accumarray(places, values, [], operation{1}), inputs);
    end
end

function test_accumarray_checks_subscripts()
    conform(@(places) accumarray(places, 1, [2 1]), {[1; 3]}, 'fails', 'gpulab:index:outOfRange');
    conform(@(places) accumarray(places, 1), {[0; 3]}, 'fails', 'gpulab:index:outOfRange');
    conform(@(places) accumarray(places, 1), {[1; 2.5]}, 'fails', 'gpulab:index:badSubscript');
    conform(@accumarray, {[1; 2], 1:3}, 'fails', 'gpulab:size:mismatch');
    conform(@(places) accumarray(places, 1, [2 2 2]), {[1 2]}, 'fails', 'gpulab:size:mismatch');
end

function test_histc_with_nan_among_its_edges()
    state = warning('off', 'all');
    restore = onCleanup(@() warning(state));
    values = [0 1 1.5 2 3 NaN Inf; 1 1 2 2 -Inf 1.2 5]';
    for edges = {NaN, [1 NaN], [1 2 NaN], [NaN 2 1], [1 1 NaN], [1 NaN NaN], [-Inf Inf NaN], [0 1 2 NaN]}
        conform(@histc, {values, edges{1}}, 'outputs', 2);
        conform(@(x) histc(x, edges{1}, 2), {values}, 'outputs', 2);
    end
end
