function tests = test_folds()
    tests = localfunctions();
end

function nearest = nearest_centre(points, centres)
    [~, nearest] = min(sqrt(sum((permute(points, [1 3 2]) - permute(centres, [3 1 2])).^2, 3)), [], 2);
end

function test_a_short_reduction_fuses_into_a_long_one()
    points = sample('single', 100001, 6);
    centres = sample('single', 50, 6);
    conform(@nearest_centre, {points, centres});
    inputs = {gpuArray(points), gpuArray(centres)};
    change = counted(@() gather(nearest_centre(inputs{:})));
    assert([change.launches, change.peak_bytes < 1e7], [1, true]);
end

function test_short_sums_round_as_the_hosts_do()
    for dimension = 1:3
        conform(@(x) sum(x, dimension), {sample('single', 4, 32, 7)}, 'norm', 4 * (dimension == 2));
    end
    conform(@(x) sum(x(end:-1:1, 2:2:end) .* (1:5), 2) + max(x, [], 2), {sample('double', 65, 10)});
    conform(@(x) sum(x, 1)' - prod(x', 2), {sample('complex', 3, 50)});
    conform(@(x) any(x > 2, 3) & all(x < 2.9, 3), {sample('single', 8, 5, 6)});
end

function test_folds_within_folds_and_of_gathers()
    conform(@(x) sum(max(x, [], 3), 2), {sample('single', 40, 5, 6)});
    conform(@(x, i) sum(x(i), 2), {sample('double', 9, 1), 1 + mod(reshape(1:200, 40, 5).^2, 9)});
    conform(@(x) x - mean(x, 2), {sample('double', 40, 5)}, 'norm', 2);
end

function x = with_row_sums(x)
    x(:, 2) = sum(x, 2);
end

function test_a_fold_reads_what_an_assignment_replaces()
    conform(@(x) with_row_sums(x + 0), {sample('double', 4000, 5)});
end

function test_a_check_inside_a_fold_belongs_to_the_result()
    x = gpuArray([ones(40, 3), -ones(40, 1)]);
    total = sum(sqrt(x), 2);
    assert_error(@() gather(total(1)), 'gpulab:value:needsComplex');
end

function watch_rows(x)
    for step = 1:100
        x = x * 0.5 + 1;
        gather(sum(x, 2));
    end
end

function test_a_variable_that_only_folds_read_needs_few_kernels()
    assert(counted(@() watch_rows(gpuArray(ones(64, 4)))).kernels <= 8);
end

function test_a_scalar_is_read_back_once()
    x = gpuArray(1i * (1:100));
    first = sum(x);
    second = first * 2;
    change = counted(@() assert([gather(first), gather(second), gather(first)], [5050i 10100i 5050i]));
    assert([change.launches, change.downloaded_bytes], [2, 32]);
    assert(gather(x(1:2) + first), [5051i 5052i]);
end
