function tests = test_random_stencils()
    % Seeded stencils of every reach and class, on grids large enough for steps to share a pass.
    tests = localfunctions();
end

% A neighbour is a slice, a shifted array, or a list that wraps or stops at the edge.
function part = neighbour(x, down, across, shift, way)
    [m, n] = size(x);
    switch way
        case 1
            part = x(down + shift(1), across + shift(2));
        case 2
            moved = circshift(x, -shift);
            part = moved(down, across);
        case 3
            part = x(1 + mod(down + 2 * shift(1) - 1, m), 1 + mod(across + 2 * shift(2) - 1, n));
        case 4
            part = x(min(down + abs(shift(1)) + 1, m), across);
    end
end

function results = stepped(fields, plan)
    [m, n] = size(fields{1});
    kept = fields{1};
    for t = 1:plan.steps
        for rule = plan.rules
            down = 1 + rule.margin(1):m - rule.margin(2);
            across = 1 + rule.margin(3):n - rule.margin(4);
            total = mod(t, 3);
            for term = rule.terms'
                total = total + neighbour(fields{term(1)}, down, across, term(2:3)', rule.way);
            end
            fields{rule.to}(down, across) = total - 23 * (total > 23) - 37 * (total > 60);
            if rule.has_wall
                fields{rule.to}(:, n) = fields{rule.to}(:, n - 1);
            end
        end
        if t == plan.kept_step
            kept = fields{1};
        end
    end
    results = {gather(fields{1}), gather(fields{2}), gather(kept)};
end

function rule = random_rule()
    reach = randi(2);
    terms = randi([2 3]);
    rule = struct('to', randi(2), 'margin', reach + randi([0 1], 1, 4), 'way', max(1, randi(6) - 2), ...
                  'terms', [randi(2, terms, 1), randi([-reach reach], terms, 2)], 'has_wall', rand() < 0.3);
end

function test_seeded_stencils_match_the_host()
    side = max(140, ceil(sqrt(8192 * gpuDevice().MultiprocessorCount))) + 8;
    classes = {'single', 'double', 'int32', 'uint8', 'int16'};
    for seed = chosen_seeds(3)
        rand('twister', seed);
        rules = arrayfun(@(~) random_rule(), 1:randi(2));
        plan = struct('rules', rules, 'steps', randi([9 22]), 'kept_step', randi(30));
        start = randi(20, [side + randi(40, 1, 2), 2], classes{1 + mod(seed, numel(classes))});
        fields = reshape(num2cell(start, [1 2]), 1, 2);
        moved = cellfun(@gpuArray, fields, 'UniformOutput', false);
        expected = stepped(fields, plan);
        assert(isequal(stepped(moved, plan), expected), 'seed %d differs', seed);
        assert(isequal(feval(surely_compiled(@stepped), moved, plan), expected), 'seed %d compiled', seed);
    end
end
