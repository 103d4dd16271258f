function tests = test_random_loops()
    % Seeded loops of stencils, edges, aliases and lists, against the host. Whole numbers keep them exact.
    tests = localfunctions();
end

function v = run_statement(v, t, kind, to, a, b, k)
    [m, n] = size(v{to});
    moving = 1 + mod(t * k, min(m, n) - 1);
    switch kind
        case 1
            v{to}(2:m - 1, 2:n - 1) = mod(v{a}(1:m - 2, 2:n - 1) + v{a}(2:m - 1, 3:n) + ...
                                          k * v{b}(3:m, 1:n - 2), 101);
        case 2
            v{to} = mod(circshift(v{a}, 1, 1 + mod(k, 2)) + 2 * circshift(v{b}, [-1, k - 3]) + t, 103);
        case 3
            v{to}(1, :) = v{a}(2, :);
            v{to}(:, n) = v{to}(:, n - 1) + k;
        case 4
            v{to}(m, :) = t;
            v{to}(:, 1) = v{b}(:, n - 1);
        case 5
            v{to}(k, 2) = mod(v{to}(k, 2) + v{a}(m, k), 107);
        case 6
            v{to} = v{a};
        case 7
            v{to} = abs(v{a}([m 1:m - 1], :) - v{b}(:, [2:n 1]));
        case 8
            v{to} = mod(v{a} + [diff(v{b}, 1, 1); ones(1, n)] .* [v{a}(:, 1), diff(v{a}, 1, 2)], 109);
        case 9
            v{to} = mod(v{a} + k * v{b}, 113);
        case 10
            v{to}(:, moving + 1) = mod(v{to}(:, moving) + v{a}(:, moving + 1), 127);
        case 11
            v{to}(moving, :) = v{a}(k, n:-1:1);
        case 12
            v{to} = mod(v{a} + sum(mod(v{b}, 97), 1 + mod(k, 2)) + max(v{a}, [], 1 + mod(k, 2)), 131);
        case 13
            v{to}(1:2:m - 1, 2:2:n) = v{a}(2:2:m, 1:2:n - 1);
        case 14
            v{to}([k 1 m k], :) = v{a}([2 m 2 3], :);
        case 15
            v{to} = v{a}(:, 1 + mod((1:n).^2, n));
        case 16
            v{to}(2:m, k) = v{to}(1:m - 1, k);
        case 17
            v{to} = [v{a}(m / 2 + 1:m, :); floor(sqrt(v{b}(1:m / 2, :)))];
        case 18
            v{to}(v{a} > 16 * k) = mod(t, 5);
        case 19
            if mod(t, 2 * k) == 0
                v{to}(1) = mod(gather(sum(double(v{a}(:)))), 137);
            end
    end
end

% A statement that finds no memory must leave every variable as it was, and is then run again.
function v = run_loop(run, v, body, steps, refuses)
    for t = 1:steps
        for statement = body'
            words = num2cell(statement);
            if refuses && rand() < 0.1
                gpulab_call('refuse_allocations', randi([0 3]), 2^randi([0 4]));
            end
            v = until_it_fits(@() run(v, t, words{:}));
        end
    end
    v = until_it_fits(@() cellfun(@gather, v, 'UniformOutput', false));
    gpulab_call('refuse_allocations', 0, 0);
end

function result = until_it_fits(action)
    try
        result = action();
    catch problem
        % Octave replaces the error of a concatenation.
        is_shortage = strcmp(problem.identifier, 'gpulab:device:outOfMemory') || ...
            endsWith(problem.message, 'cat method failed');
        assert(is_shortage, '%s', problem.message);
        gpulab_call('refuse_allocations', 0, 0);
        result = action();
    end
end

% Stencils share a pass only on the largest grid.
function test_seeded_loops_match_the_host()
    large = 2 * ceil(sqrt(2048 * gpuDevice().MultiprocessorCount)) + 2;
    for seed = chosen_seeds(6)
        rand('twister', seed);
        sizes = {[8 7], [6 1100], [70 + 2 * mod(seed, 2), 66], large + [0, mod(seed, 5)]};
        shape = sizes{1 + mod(seed, 4)};
        kinds = 19 - 10 * (mod(seed, 8) == 3);
        body = 1 + floor(rand(randi([1 6]), 5) .* [kinds 3 3 3 6]);
        precision = merge(mod(seed, 3) == 0, 'double', 'single');
        start = num2cell(cast(ceil(50 * rand([shape 3])), precision), [1 2]);
        steps = randi([8 40]);
        expected = run_loop(@run_statement, start, body, steps, false);
        moved = cellfun(@gpuArray, start, 'UniformOutput', false);
        runs = {@run_statement, surely_compiled(@run_statement)};
        for way = 0:3
            actual = run_loop(runs{1 + (way >= 2)}, moved, body, steps, mod(way, 2) == 1);
            assert(isequal(actual, expected), 'seed %d differs in way %d: %s', seed, way, mat2str(body));
            wait(gpuDevice());
        end
    end
end
