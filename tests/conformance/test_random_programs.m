function tests = test_random_programs()
    tests = localfunctions();
end

% Whole numbers stay exact, so any fault in fusing, reusing or scheduling shows as a difference.
function v = run_statement(v, kind, to, a, b, k)
    switch kind
        case 1
            v{to} = mod(v{a} + k * v{b}, 101);
        case 2
            v{to} = v{a};
        case 3
            v{to} = v{a}';
        case 4
            v{to} = v{a}(end:-1:1, :) - v{b}(:, k);
        case 5
            v{to}(k, :) = v{a}(:, k);
        case 6
            v{to}(2:end, 1:end - 1) = v{a}(1:end - 1, 2:end);
        case 7
            v{to}(k + 1) = v{to}(k) + 1;
        case 8
            v{to} = mod(v{a} + sum(v{b}, 1 + mod(k, 2)), 103);
        case 9
            v{to} = mod(v{a} * v{b}', 107);
        case 10
            v{to} = reshape(permute(reshape(v{a}, 2, 3, []), [3 1 2]), 6, 6);
        case 11
            v{to} = v{a}([2 k 1 6 3 3], :);
        case 12
            v{to} = max(v{a}, v{b}(k));
        case 13
            gpulab.eval(v{a});
        case 14
            v{to}(v{a} > 8 * k) = k;
        case 15
            v{to}([k 9 k 2]) = v{a}(1, 1:4);
        case 16
            v{to}(mod(v{a}(:, k), 6) + 1, :) = v{b};
        case 17
            v{to}(v{a} > v{b}) = v{a}(v{a} > v{b}) - 1;
        case 18
            v{to}(:, k) = [];
            v{to}(:, end + 1) = k;
        case 19
            v{to} = [circshift(v{a}(1:2, :), k, 2); v{b}(3:6, :)];
        case 20
            v{to} = mod(cumsum(sort(v{a}), 2), 109);
        case 21
            v{to} = mod(v{a} + sum(v{b}(1:3, :), 1), 113);
        case 22
            v{to}(k) = gather(max(v{a}(:)));
    end
end

function result = run_program(v, program)
    for statement = program'
        words = num2cell(statement);
        v = run_statement(v, words{:});
    end
    result = v;
end

% GPULAB_TEST_PROGRAMS, GPULAB_TEST_STATEMENTS and GPULAB_TEST_SEED ask for others.
function test_seeded_programs_match_the_host()
    count = setting('STATEMENTS', 30);
    for seed = chosen_seeds(8)
        rand('twister', seed);
        program = 1 + floor(rand(count, 5) .* [22 3 3 3 6]);
        start = num2cell(ceil(50 * rand(6, 6, 3)), [1 2]);
        expected = run_program(start, program);
        actual = run_program(cellfun(@gpuArray, start, 'UniformOutput', false), program);
        assert_same_compiled(@run_program, 1, cellfun(@gpuArray, start, 'UniformOutput', false), program);
        for k = 1:3
            assert(isequal(gather(actual{k}), expected{k}), 'seed %d, variable %d differs', seed, k);
        end
    end
end
