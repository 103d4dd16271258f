function tests = test_fusion()
    tests = localfunctions();
end

function check_launches(launches, operation, varargin)
    moved = cellfun(@gpuArray, varargin, 'UniformOutput', false);
    [change, result] = counted(@() gather(operation(moved{:})));
    assert(change.launches == launches, '%s took %d launches', func2str(operation), change.launches);
    assert(difference(result, operation(varargin{:}), 0, 16), '');
end

function test_maps_slices_and_expansion_are_one_launch()
    check_launches(1, @(x) exp(-x.^2) .* x(:, 1) + x(end:-1:1, :), sample('single', 300, 400));
end

function test_permutes_ranges_gathers_and_fills_fuse()
    check_launches(1, @(x) permute(x, [2 1]) .* (1:6) + x([4 1 2 2 6 5], :)' + ones(1, 6, 'like', x), ...
                   sample('double', 6, 5));
end

function test_a_slice_that_is_also_a_table_is_read_in_place()
    check_launches(1, @(x, k) feval(@(v) v + v(k), x(2:4)), [5 7 9 11 13], [3 1 2]);
end

function test_a_reduction_takes_in_its_producer()
    check_launches(1, @(a, b) sum((a(:) - b(:)).^2), sample('single', 700, 300), sample('single', 300, 700));
    check_launches(1, @(a, b) sum(reshape(real(a .* b), [], 1)), sample('complex', 30, 20), ...
                   sample('complex', 1, 20));
end

function test_an_expanded_array_is_never_stored()
    x = gpuArray(sample('single', 2000, 1, 8));
    centres = gpuArray(sample('single', 1, 64, 8));
    change = counted(@() gpulab.eval(sum((x - centres).^2, 3)));
    assert(change.peak_bytes, 2000 * 64 * 4);
end

function x = interior_scaled(x)
    x(2:end - 1, :) = 2 * x(2:end - 1, :) + 1;
end

function test_an_assignment_takes_in_its_producer()
    check_launches(1, @interior_scaled, sample('double', 9, 5));
end

function test_scalars_sizes_and_offsets_are_arguments()
    compute = @(n) gather(subsref(gpuArray(sample('double', n, n + 3)), ...
                                  substruct('()', {2:n - 1, n:n + 2})).^(n + 1) * n);
    compute(8);
    for n = [5 9 12 33]
        assert(counted(@() compute(n)).kernels, 0);
    end
end

function x = one_statement(x, steps)
    for k = 1:steps
        x = x * (1 - 1 / (k + 9)) + 0.001 * k;
    end
end

function x = several_statements(x, steps)
    v = x * 0;
    for k = 1:steps
        force = -x / (1 + k / 1000) - abs(v) .* v * 0.1;
        v = v + 0.01 * force;
        x = x + v / (100 + k) - 1e-5;
    end
end

function x = with_slices(x, steps)
    for k = 1:steps
        at = 2 + mod(7 * k, 900);
        x(at:at + 40) = x(at:at + 40) * 0.5 + x(at - 1) / k;
    end
end

function test_a_steady_loop_compiles_few_kernels_then_none()
    start = sample('double', 1024, 1);
    for loop = {@one_statement, @several_statements, @with_slices}
        [change, result] = counted(@() gather(loop{1}(gpuArray(start), 2000)));
        assert(change.kernels <= 8, '%s needed %d kernels', func2str(loop{1}), change.kernels);
        assert(result, loop{1}(start, 2000));
        gather(loop{1}(gpuArray(start), 2000));
        assert(counted(@() gather(loop{1}(gpuArray(start + 1), 2000))).kernels, 0);
    end
end

function test_a_long_chain_takes_few_launches()
    assert(counted(@() gather(one_statement(gpuArray(ones(1024, 1)), 1000))).launches <= 40);
end

function test_a_costly_held_value_is_an_extra_output()
    x = gpuArray(sample('double', 100, 1));
    costly = exp(sin(x));
    cheap = x + 1;
    assert(counted(@() gather(sum(costly .* cheap))).launches, 1);
    assert(counted(@() gather(costly)).launches, 0);
    assert(counted(@() gather(cheap)).launches, 1);
    assert(gather(costly), exp(sin(gather(x))), 1e-14);
end

function test_wait_stores_results_but_not_their_intermediates()
    x = gpuArray(sample('single', 1000, 1));
    step = exp(sin(x));
    result = step + 1;
    part = subsref(cos(x), substruct('()', {1:10}));
    device = gpuDevice();
    change = counted(@() wait(device));
    assert([change.launches, change.bytes_in_use], [2, 4040]);
    assert(counted(@() wait(device)).launches, 0);
    assert(counted(@() {gather(result), gather(part)}).launches, 0);
    assert(gather(step), gather(result) - 1, 1e-6);
end

function u = diffused(u, steps)
    for k = 1:steps
        u = (u(1:end - 2) + u(2:end - 1) + u(3:end)) / 3;
    end
end

function test_a_value_read_through_several_views_is_evaluated_first()
    start = sample('double', 400, 1);
    [change, result] = counted(@() gather(diffused(gpuArray(start), 100)));
    assert(result, diffused(start, 100));
    assert(change.launches <= 110 && change.kernels <= 4);
end

function test_a_costly_operand_is_not_recomputed_across_an_expansion()
    check_launches(2, @(x, y) exp(sin(x)) .* y, sample('single', 300, 1), sample('single', 300, 400));
end

function total = sum_of_many(parts)
    total = parts{1};
    for k = 2:numel(parts)
        total = total + parts{k};
    end
end

function test_arguments_stay_within_the_limit_of_a_launch()
    x = sample('double', 3 * ones(1, 9));
    picks = @(x) arrayfun(@(k) permute(x, circshift(9:-1:1, k)), 1:70, 'UniformOutput', false);
    assert(gather(sum_of_many(picks(gpuArray(x)))), sum_of_many(picks(x)));
end

function test_element_numbers_past_32_bits()
    numbers = gpuArray(1:2^33);
    assert(gather(numbers(end - 2:end) * 2), 2 * (2^33 - 2:2^33));
    assert(gather(sum(numbers(1:2^30:end))), sum(1:2^30:2^33));
end

function test_arrays_of_more_than_2_to_the_31_elements()
    if strcmp(gpuDevice().Name, 'CPU')
        skip_test('2 GiB arrays take too long on the CPU device');
    end
    x = ones(2^16, 2^15 + 1, 'uint8', 'gpuArray');
    x(end, 2:end) = 7;
    [largest, where] = max(x(end:-1:1));
    assert([gather(sum(x(:))), double(gather(largest)), gather(where)], [numel(x) + 6 * 2^15, 7, 1]);
    assert(gather(sum(sum(x', 1) > 2^15 + 1)), 1);
end

function test_fusing_changes_no_value()
    [a, b] = deal(gpuArray(sample('single', 999, 1)), gpuArray(sample('single', 1, 3)));
    product = a .* b;
    gpulab.eval(product);
    assert(gather(a .* b + a), gather(product + a));
    assert(gather(gpuArray(single([1e-38 2e-38])) / 100) > 0);
end

function x = repeated(step, x, times)
    for k = 1:times
        x = step(x);
    end
end

% Each value is used twice, so a compiler that treats the chain as a tree never ends.
function test_long_chains_that_reuse_each_value_compile()
    x = reshape(1:900, 30, 30) / 1000;
    chains = {@(x) sum(repeated(@(x) 3.7 * x .* (1 - x), x, 40) > 0.5)
              @(x) repeated(@(z) bitxor(z, bitshift(z, -3)), uint32(x * 1e6), 40) > 5e5
              @(x) double(repeated(@(z) z .* z - z, int32(x * 3), 40))
              @(x) sum(repeated(@(z) xor(z, z & x > 0.5) | z, x > 0.2, 40))
              @(x) nnz(abs(repeated(@(z) z .* z + complex(x, x') / 4, 0, 60)) <= 0.3)};
    for k = 1:numel(chains)
        assert(gather(chains{k}(gpuArray(x))), chains{k}(x));
    end
end
