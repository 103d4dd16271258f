function tests = test_sweep_memory_elementwise()
    limit_the_device();
    tests = localfunctions();
end

function test_elementwise()
    sweep_memory(rows_elementwise());
end
