function tests = test_sweep_memory_reducing()
    limit_the_device();
    tests = localfunctions();
end

function test_reducing()
    sweep_memory(rows_reducing());
end
