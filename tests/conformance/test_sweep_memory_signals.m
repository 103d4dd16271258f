function tests = test_sweep_memory_signals()
    limit_the_device();
    tests = localfunctions();
end

function test_signals()
    sweep_memory(rows_signals());
end
