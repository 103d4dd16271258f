function seeds = chosen_seeds(count)
    % CHOSEN_SEEDS  The first COUNT seeds, unless GPULAB_TEST_PROGRAMS and GPULAB_TEST_SEED ask for others.
    seeds = setting('SEED', 0) + (1:setting('PROGRAMS', count));
end
