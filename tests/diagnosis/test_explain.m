function tests = test_explain()
    tests = localfunctions();
end

function assert_has(text, part)
    assert(~isempty(strfind(text, part)), 'no "%s" in:\n%s', part, text);
end

function test_one_kernel_with_its_source()
    skip_under_compute_sanitizer('lines are always recorded, for NVTX');
    x = gpuArray([1 2 3]);
    y = exp(x) - x;
    [change, steps] = counted(@() gpulab.explain(y));
    assert({change.launches, steps.kind, steps.operations, steps.result}, ...
           {1, 'fused', 'exp, minus', '3 double'});
    assert([steps.loads, steps.stores, steps.bytes], [1, 1, 48]);
    assert_has(steps.source, '__global__');
    assert(gather(y), exp(1:3) - (1:3), -1e-15);
    assert_has(evalc('gpulab.explain(y)'), 'no pending work');

    printed = evalc('gpulab.explain(exp(x) - x)');
    assert_has(printed, '1. Fused kernel: exp, minus');
    assert_has(printed, 'v2 = minus(v1, v0)');
    assert_has(printed, 'exp_');
    assert(numel(printed) < numel(steps.source) / 2);
end

function test_what_does_not_fuse_says_why()
    x = gpuArray(magic(8));
    steps = gpulab.explain((x + 1) * x - 1);
    assert({steps.kind; steps.name}, {'fused', 'routine', 'fused'; 'plus', 'gemm', 'minus'});
    assert(steps(1).reason, 'mtimes needs it in memory');
    assert_has(steps(2).reason, 'routine');

    v = gpuArray(1:100);
    e = exp(v);
    steps = gpulab.explain(e(2:end) - e(1:end - 1));
    assert(steps(1).name(end - 2:end), 'exp');
    assert_has(steps(1).reason, 'several views');
end

function test_a_call_shows_lines_and_what_starts_early()
    write_file('chain.m', 'function x = chain(x)', 'for k = 1:300', 'x = x + 1;', 'end', 'x = gather(x);');
    rehash();
    [change, steps] = counted(@() gpulab.explain(@chain, gpuArray([1 2 3])));
    assert(steps(1).operations, 'plus at chain.m:3');
    assert_has(steps(1).reason, 'its loop repeats');
    assert({steps(end).kind, steps(end).operations}, {'download', 'gather at chain.m:5'});
    assert(sum([steps.runs]) - 1, change.launches);
end

function test_bad_calls_are_refused()
    assert_error(@() gpulab.explain(), 'gpulab:call:badArgument');
    assert_error(@() gpulab.explain([1 2]), 'gpulab:call:badArgument', 'gpuArrays');
end
