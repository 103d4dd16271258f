function tests = test_patterns()
    % What loops are made of: each gives the host's values in few launches.
    tests = localfunctions();
end

% The second run is counted, since the first may not wait for a costly kernel.
function change = check(most_launches, operation, varargin)
    moved = cellfun(@gpuArray, varargin, 'UniformOutput', false);
    first = gather(operation(moved{:}));
    wait(gpuDevice());
    [change, result] = counted(@() gather(operation(moved{:})));
    assert(isequal(first, result), '%s gave other values the second time', func2str(operation));
    % The host adds a line of a thousand singles in one chain, and so is itself about 20 units off.
    assert(difference(result, operation(varargin{:}), 0, 32), '');
    assert(change.launches <= most_launches, '%s took %d launches', func2str(operation), change.launches);
end

% The side of a grid that does not fit in the device's cache.
function n = large_side()
    n = 130 + ceil(sqrt(8192 * gpuDevice().MultiprocessorCount));
end

function v = reacted(u, v, steps)
    laplacian = @(a) circshift(a, 1, 1) + circshift(a, -1, 1) + circshift(a, 1, 2) + ...
        circshift(a, -1, 2) - 4 * a;
    for t = 1:steps
        reaction = u .* v.^2 / 64;
        u = u + laplacian(u) / 8 - reaction;
        v = v + laplacian(v) / 16 + reaction;
    end
end

function test_several_results_over_one_grid_are_one_kernel()
    check(20, @(u, v) reacted(u, v, 20), sample('single', 40, 30) / 4, sample('single', 30, 40)' / 4);
end

function p = swept(p, wrap, steps)
    for t = 1:steps
        p(2:end - 1, :) = (p(3:end, :) + p(1:end - 2, :) + p(2:end - 1, wrap) + p(2:end - 1, :)) / 4;
        p(1, :) = p(2, :);
        p(end, :) = 0;
        p(3, 3) = p(3, 3) + t;
    end
end

function test_a_sweep_with_its_edges_and_a_point_is_one_launch()
    change = check(50, @(p) swept(p, [64 1:63], 50), sample('double', 64, 64));
    assert(change.uploaded_bytes, 0);
end

function test_any_other_list_is_sent_once()
    list = 1 + mod((1:64) * 5, 64);
    change = check(105, @(p) swept(p, list, 50), sample('double', 64, 64));
    assert(change.uploaded_bytes, 64 * 8);
end

function test_a_list_of_runs_is_checked_like_any_other()
    x = gpuArray(magic(9));
    assert_error(@() x([10 1:8], :), 'gpulab:index:outOfRange');
    assert_error(@() x([0 1:8], :), 'gpulab:index:badSubscript');
    assert_error(@() x([1.5:4.5, 1:4], :), 'gpulab:index:badSubscript');
    conform(@(x) x([9:-1:5 2 2 2 2], [2:9 1]), {magic(9)});
    conform(@(x) x([4:9 1:3]'), {magic(9)});
    conform(@(x) x(3, [2:9 1], 1), {magic(9)});
end

function test_stencil_steps_share_a_pass_over_memory()
    n = large_side();
    check(6, @(u, v) reacted(u, v, 12), sample('single', n, n + 7) / 4, sample('single', n + 7, n)' / 4);
    check(10, @(p) swept(p, [n 1:n - 1], 16), sample('double', n + 1, n));
end

function u = rooted(u, steps)
    for t = 1:steps
        u(2:end - 1, 2:end - 1) = sqrt(u(3:end, 2:end - 1) - u(2:end - 1, 1:end - 2) / 4);
    end
end

function test_only_a_stencils_own_points_fail_its_check()
    n = large_side();
    % These are never under the root, but they are in the halo that comes round the edge.
    u = ones(n, 'single');
    u(1, :) = -9;
    check(4, @(u) rooted(u, 8), u);
    u(70, 70) = -9;
    assert_error(@() gather(rooted(gpuArray(u), 8)), 'gpulab:value:needsComplex');
end

function p = softmax(z, dimension)
    p = exp(z - max(z, [], dimension));
    p = p ./ sum(p, dimension);
end

function test_a_line_is_reduced_and_used_in_one_kernel()
    % With fewer lines, several blocks would share each.
    lines = 2000 + 1600 * gpuDevice().MultiprocessorCount * strcmp(gpuDevice().Name, 'CPU');
    for rows = [256 700 1001]
        check(1, @(z) softmax(z, 1), sample('single', rows, lines));
    end
    check(1, @(z) softmax(z, 2), sample('double', 2^17, 40));
    check(1, @(x) (x - mean(x)) ./ sqrt(mean((x - mean(x)).^2)), sample('double', 100, lines));
end

function test_what_fuses_with_a_sum_never_changes_it()
    for side = [40 1002]
        x = gpuArray(sample('single', side + 1, side) .* 1e4.^sample('single', 1, side));
        inner = x(2:end, :);
        gpulab.eval(inner);
        for dimension = {1, 2, 'all'}
            alone = sum(inner, dimension{1});
            gpulab.eval(alone);
            assert(gather(sum(max(x(2:end, :), -exp(inner + Inf)), dimension{1})), gather(alone));
            assert(gather(inner ./ sum(inner, dimension{1})), gather(inner ./ alone));
        end
    end
end

function force = attraction(x, y)
    dx = x' - x;
    dy = y' - y;
    pull = 1 ./ (dx.^2 + dy.^2 + 1);
    force = [sum(dx .* pull, 2), sum(dy .* pull, 2)];
end

function test_a_named_intermediate_far_larger_than_its_inputs_is_never_stored()
    x = gpuArray(single(1:2000)' / 2000);
    near = exp(-50 * (x - x').^2);
    assert(counted(@() gather(sum(near, 2))).peak_bytes < 4e6);
    change = check(2, @attraction, sample('double', 1500, 1), sample('double', 1, 1500)');
    assert(change.peak_bytes < 8 * 1500^2 / 2);
end

function test_quotients_and_roots_over_all_pairs_are_correctly_rounded()
    rand('twister', 1);
    ordinary = single((1 + rand(1500, 1)) .* 2.^randi([-55 55], 1500, 1));
    ordinary(1:100) = (2 - single(1:100) * eps('single')) .* 2.^(-49:50);
    odd = [ordinary(1:800); 0; -0; Inf; NaN; realmin('single') * [1 / 7; 3]
           realmax('single') / 3; -ordinary(1:93)];
    for values = {ordinary, odd}
        x = values{1};
        g = gpuArray(x);
        % Each maximum is of a few neighbours, so that most quotients decide one.
        for line = {@(x) max(reshape(x ./ x', 6, []), [], 1), ...
                    @(x) min(reshape(sqrt(abs(x .* x')), 6, []), [], 1)}
            assert(gather(line{1}(g)), line{1}(x));
        end
    end
end

function s = integrated(s, steps)
    slope = @(s) [s(2, :) - s(1, :); s(1, :) .* (2 - s(3, :)); s(1, :) .* s(2, :) - s(3, :)];
    for t = 1:steps
        s = s + slope(s + slope(s) / 64) / 32;
    end
end

function x = eliminated(x)
    for k = 2:size(x, 2)
        x(:, k) = x(:, k) - x(:, k - 1) / 2;
    end
end

function test_a_chain_along_each_elements_own_line_stays_in_registers()
    check(8, @(s) integrated(s, 24), sample('single', 3, 2000) / 4);
    change = check(12, @eliminated, sample('double', 500, 300));
    assert(change.peak_bytes, 8 * 500 * 300);
end

function test_the_benchmarks_loops_give_the_hosts_answers()
    folder = fullfile(fileparts(mfilename('fullpath')), '..', '..', 'bench', 'loops');
    steps = fullfile(folder, '..', 'steps');
    addpath(folder, steps);
    restore = onCleanup(@() rmpath(folder, steps));
    for file = dir(fullfile(folder, '*.m'))'
        noise = @(seed, varargin) ...
            single(mod(reshape(1:prod([varargin{:}]), varargin{:}) * 0.618 + seed / 7, 1));
        [work, inputs] = feval(file.name(1:end - 2), noise, 32);
        moved = cellfun(@gpuArray, inputs, 'UniformOutput', false);
        expected = work(inputs{:});
        plain = gather(work(moved{:}));
        assert(plain, expected, 1e-3 * max(abs(expected(:))));
        assert(gather(feval(surely_compiled(work), moved{:})), plain);
        assert(gather(feval([file.name(1:end - 2) '_steps'], moved{:})), plain);
    end
end
