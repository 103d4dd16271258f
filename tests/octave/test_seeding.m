function tests = test_seeding()
    % Seeds and states of the host's generators, which the device follows.
    tests = localfunctions();
end

function values = draws()
    values = gather([rand(1, 3, 'gpuArray'), randn(1, 3, 'gpuArray'), randi(1e9, 1, 2, 'gpuArray'), ...
                     randperm(9, 'gpuArray')]);
end

function test_rng_seeds_the_device()
    rng(1);
    first = draws();
    assert(first(1:3), [0.1404 0.8197 0.1073], 1e-4);
    assert(all(draws() ~= first | (1:17 > 8)));
    rng(2);
    assert(~isequal(draws(), first));
    rng(1);
    assert(draws(), first);
    rng('shuffle');
    assert(~isequal(draws(), first));
end

function test_a_saved_state_goes_back_to_its_own_place()
    rng(3);
    earlier = rng();
    first = draws();
    later = rng();
    second = draws();
    rng(earlier);
    assert(draws(), first);
    rng(later);
    assert(draws(), second);
end

function test_the_older_forms_seed_one_generator_each()
    for option = {'seed', 'state', 'twister'}
        rand(option{1}, 7);
        uniform = gather(rand(1, 3, 'gpuArray'));
        normal = gather(randn(1, 3, 'gpuArray'));
        rand(option{1}, 7);
        assert(gather(rand(1, 3, 'gpuArray')), uniform);
        assert(all(gather(randn(1, 3, 'gpuArray')) ~= normal));
    end
end

% Last, since nothing hands the device back to rng.
function test_gpurng_takes_over()
    rng(4);
    state = gpurng();
    first = draws();
    gpurng(state);
    assert(draws(), first);
    gpurng(5);
    expected = [draws(), draws()];
    gpurng(5);
    first = draws();
    rng(5);
    assert([first, draws()], expected);
end
