function tests = test_ordering_sets()
    tests = localfunctions();
end

function varargout = outputs_of(operation, varargin)
    [varargout{1:nargout}] = operation(gpuArray(varargin{1}), varargin{2:end});
    [varargout{:}] = gather(varargout{:});
end

function test_unique()
    for x = {[3 1 NaN 3 NaN 2 1], round(sample('double', 5, 4, 2)) + 0, 4, [], zeros(0, 3), zeros(1, 0), ...
             sample('int16', 3000, 1), [1i 2 1i -1]}
        conform(@unique, x);
        conform(@unique, x, 'outputs', 3);
        conform(@(x) unique(x, 'last'), x, 'outputs', 3);
    end
    conform(@unique, {[true false true]});
    conform(@(x) unique(x, 'legacy'), {[3 1 3 2]}, 'outputs', 3);
    conform(@(x) unique(x, 'legacy', 'first'), {[3 1 3 2]}, 'outputs', 3);
    conform(@(x) unique(x, 'rows'), {round(sample('double', 30, 2) / 2) + 0}, 'outputs', 3);
end

function test_unique_in_order_of_appearance()
    [values, picks, groups] = outputs_of(@unique, [9 2 9 5 2], 'stable');
    assert({values, picks, groups}, {[9 2 5], [1; 2; 4], [1; 2; 1; 3; 2]});
    assert(outputs_of(@unique, [2 1; 1 1; 2 1], 'rows', 'stable'), [2 1; 1 1]);
end

function test_ismember_in_a_long_table_of_few_bits()
    wanted = [-32768 -129 -128 -1 0 1 2.5 7 127 255 256 65535 65536 NaN];
    for kind = {'logical', 'int8', 'uint8', 'int16', 'uint16'}
        table = [sample(kind{1}, 70000, 1); sample(kind{1})];
        [found, places] = ismember(gpuArray(wanted), gpuArray(table));
        [expected, last] = ismember(wanted, table);
        assert({gather(found), gather(places)}, {expected, last});
    end
end

function test_ismember()
    conform(@ismember, {[1 2 NaN; 7 -1 Inf], [7 NaN 2 Inf]}, 'outputs', 2);
    conform(@ismember, {int8([1 2 3]), [2.5 3 300]}, 'outputs', 2);
    conform(@ismember, {[2.5 3 300 NaN], int8([3 127 0])}, 'outputs', 2, 'device', [false true]);
    conform(@ismember, {single([0.1 0.2]), 0.1});
    conform(@ismember, {[1 2], []}, 'outputs', 2);
    conform(@ismember, {zeros(0, 3), 1}, 'outputs', 2);
    conform(@(a, b) ismember(a, b, 'rows'), {[1 2; 3 4; 2 1; NaN 1], [3 4; NaN 1; 1 2]}, 'outputs', 2);
    conform(@ismember, {[5 3], [3 5 3 5]}, 'outputs', 2);
    conform(@ismember, {[1 + 2i, 1 + 4i, 2], [3 + 4i, 1 + 2i]}, 'outputs', 2);
    for table = {[1.2 2], [1.2 2; 4 4; 1 2; 0 0]}
        conform(@(a, b) ismember(a, b, 'rows'), {int8([1 2]), table{1}}, 'outputs', 2);
    end
    assert(outputs_of(@ismember, int64(2)^53 + int64([0 1]), 2^53), [true false]);
end

function test_sets_in_matlab()
    restore = as_in_release(0);
    [~, places] = outputs_of(@ismember, [5 3], [3 5 3 5]);
    assert(places, [2 1]);
    [~, places] = outputs_of(@ismember, [5 3], [3 5 3 5], 'legacy');
    assert(places, [4 3]);
    assert(outputs_of(@ismember, [1 + 2i, 1 + 4i], [3 + 4i, 1 + 2i]), [true false]);
    assert(outputs_of(@intersect, int8([1 2 3]), [1.2 2]), int8(2));
    assert(outputs_of(@intersect, zeros(1, 0, 'single'), 1), zeros(1, 0, 'single'));
    [values, picks] = outputs_of(@unique, zeros(1, 0));
    assert({values, picks}, {zeros(1, 0), zeros(0, 1)});
end

function test_statistics_in_matlab()
    restore = as_in_release(0);
    assert(outputs_of(@median, int8([1 -1; 2 -2])), int8([2 -2]));
    assert(outputs_of(@mode, [Inf 1 Inf]), Inf);
    assert(outputs_of(@quantile, 1:8, 3), [2.5 4.5 6.5]);
end

function test_sets_that_are_small_or_of_two_classes()
    sets = {[], zeros(1, 0), 1, [3 3], [3; 1; 3], single([]), int8([1 3 4]), [1.2 2.5]};
    for a = sets
        for b = sets
            conform(@intersect, [a, b], 'outputs', 3);
            conform(@setdiff, [a, b], 'outputs', 2);
            conform(@union, [a, b], 'outputs', 3);
        end
    end
    conform(@(a, b) setdiff(a, b, 'legacy'), {[3; 1], []}, 'outputs', 2);
    conform(@(a, b) setdiff(a, b, 'rows'), {[], [1 2]}, 'outputs', 2);
    conform(@(a, b) union(a, b, 'rows'), {[], [1 2]}, 'outputs', 3);
    assert(intersect(gpuArray(true), []), intersect(true, []));
end

function test_operations_on_two_sets()
    pairs = {{[5 1 NaN 3 3 8], [3 NaN 9 5 5]}, {[5; 1; 3; 2], [3 4 1]}, {[1 4; 2 2], [2; 7; 4]}};
    for pair = pairs
        conform(@intersect, pair{1}, 'outputs', 3);
        conform(@setdiff, pair{1}, 'outputs', 2);
        conform(@union, pair{1}, 'outputs', 3);
        conform(@union, pair{1});
    end
    matrices = {[1 2; 3 4; 1 2; 0 9], [3 4; 5 5; 0 9]};
    conform(@(a, b) intersect(a, b, 'rows'), matrices, 'outputs', 3);
    conform(@(a, b) setdiff(a, b, 'rows'), matrices, 'outputs', 2);
    conform(@(a, b) union(a, b, 'rows'), matrices, 'outputs', 3);
    for operation = {@intersect, @setdiff, @union}
        conform(@(a, b) operation{1}(a, b, 'stable'), pairs{1});
        conform(operation{1}, {int16([4 2 9]), [2 3]});
        conform(operation{1}, {[2 1], []});
        conform(operation{1}, {[], [2 1]});
    end
end

function test_median()
    for shape = {[1 1], [1 6], [5 4], [4 3 2], [2100 2]}
        for dimension = 1:3
            conform(@(x) median(x, dimension), {sample('double', shape{1})});
        end
    end
    conform(@median, {single([1 NaN Inf; 2 1 Inf; 4 1 -Inf; 3 0 Inf])});
    conform(@median, {int8([1 -1 -1 -2 -1; 2 -2 2 1 0])});
    conform(@(x) median(x, 'double', 'all'), {int8([1 2; 2 7])}, 'host', @(x) 2);
    conform(@median, {[true false]});
    conform(@median, {sample('complex', 4, 2)});
    conform(@median, {intmax('int64') - int64([0 2])}, 'host', until_fixed(9, @(x) x(1) - 1, @median));
    conform(@median, {zeros(0, 2)}, 'host', until_fixed(9, @(x) [NaN NaN], @median));
    conform(@median, {[]}, 'host', until_fixed(9, @(x) NaN, @median));
    conform(@(x) median(x, 'omitnan'), {[1 NaN 5; NaN NaN 1; 2 NaN 3]}, 'host', @(x) [1.5 NaN 3]);
    x = {sample('double', 3, 4, 2)};
    conform(@(x) median(x, 'all'), x, 'host', @(x) median(x(:)));
    conform(@(x) median(x, [3 1]), x, 'host', @(x) median([x(:, :, 1); x(:, :, 2)]));
end

function test_mode()
    x = round(sample('double', 9, 40, 2)) + 0;
    x(1:7:end) = NaN;
    conform(@mode, {x}, 'outputs', 2);
    conform(@(x) mode(x, 2), {x}, 'outputs', 2);
    conform(@mode, {int16([3 1 3 1 2])}, 'outputs', 2);
    conform(@(x) mode(x, 'all'), {x}, 'host', @(x) mode(x(:)));
    conform(@mode, {[Inf Inf 1; -Inf -Inf 2]'}, 'outputs', 2);
    conform(@mode, {int8([])}, 'host', until_fixed(9, @(x) NaN, @mode));
    [~, ~, ties] = mode(gpuArray([1 1 2 2; 3 4 4 5]), 2);
    assert(cellfun(@gather, ties, 'UniformOutput', false), {[1; 2]; 4});
end

function test_quantiles()
    x = sample('double', 11, 3, 2);
    x(2:9:end) = NaN;
    for method = 1:9
        conform(@(x) quantile(x, [0 0.1 0.5 0.77 1], 1, method), {x}, 'norm', 4);
    end
    beyond = running_release() < 11;
    conform(@(x, p) quantile(x, p, 2), {x, [-beyond; 0.3; 1 + beyond]}, 'norm', 4);
    conform(@quantile, {sample('single', 20, 1)}, 'norm', 4);
    conform(@(x) prctile(x, [5 50]), {sample('int16', 20, 1)}, 'norm', 4);
    conform(@(x) prctile(x, 40, 'all'), {x}, 'host', @(x) prctile(x(:), 40), 'norm', 4);
    conform(@(x) quantile(x, 3), {x});
    conform(@(x) prctile(x, int8(40)), {1:4});
    conform(@(x) quantile(x, 0.5), {[1 2 Inf]}, 'host', @(x) 2);
    conform(@(x) quantile(x, 0.5), {[]}, 'host', @(x) NaN);
end

function test_bad_arguments_fail()
    conform(@(x) unique(x, 'first', 'last'), {[1 2]}, 'fails', 'gpulab:call:badOption');
    conform(@(x) ismember(x, 1, 'stable'), {[1 2]}, 'fails', 'gpulab:call:badOption');
    conform(@(a, b) union(a, b, 'rows'), {[1 2], [1 2 3]}, 'fails', 'gpulab:size:mismatch');
    conform(@(x) median(x, 0), {[1 2]}, 'fails', 'gpulab:call:badDimension');
    conform(@(x) quantile(x, 0.5, 2, 10), {[1 2]}, 'fails', 'gpulab:call:badArgument');
end

function test_union_of_rows_with_a_set_that_brackets_drop()
    sets = {[], zeros(1, 0), zeros(0, 1), zeros(0, 2), [3 4; 1 2; 3 4], [5 6], 7};
    for a = sets
        for b = sets
            [~, failure] = attempt(@union, {a{1}, b{1}, 'rows'}, 3);
            if isempty(failure)
                conform(@(a, b) union(a, b, 'rows'), [a, b], 'outputs', 3);
            end
        end
    end
end
