function tests = test_sweep_memory_matrices()
    limit_the_device();
    tests = localfunctions();
end

function test_matrices()
    sweep_memory(rows_matrices());
end
