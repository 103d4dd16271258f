function tests = test_sweep_memory_arranging()
    limit_the_device();
    tests = localfunctions();
end

function test_arranging()
    sweep_memory(rows_arranging());
end
