function tests = test_sweep_memory_ordering()
    limit_the_device();
    tests = localfunctions();
end

function test_ordering()
    sweep_memory(rows_ordering());
end
