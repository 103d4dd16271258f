function tests = test_through_the_gateway()
    tests = localfunctions();
end

function test_profile_and_explain()
    write_file('two_lines.m', 'function y = two_lines(x)', 'a = x * x;', 'y = gather(a + 1);');
    run_in_octave({'p = gpulab.profile(@two_lines, gpuArray(magic(40)));'
                   'launching = p.lines([p.lines.launches] > 0);'
                   'assert(sort({launching.place}), {''two_lines.m:2'', ''two_lines.m:3''});'
                   'assert(sort({p.kernels.name}), {''gemm'', ''plus''});'
                   'steps = gpulab.explain(@two_lines, gpuArray(magic(40)));'
                   'assert({steps.kind}, {''routine'', ''fused'', ''download''});'
                   'gpulab.synchronous(true);'
                   'assert_error(@() sqrt(gpuArray([1 -1])), ''gpulab:value:needsComplex'');'}, '', 'mex');
end

function test_the_hosts_time_goes_to_a_line_or_between_two()
    write_file('pausing.m', 'function y = pausing(x)', 'a = x + 1;', 'pause(0.05);', 'b = a + 1;', ...
               'for k = 1:5, b = b + k; pause(0.02); end', 'y = gather(b);');
    run_in_octave({'x = gpuArray([1 2]); started = tic();'
                   'p = gpulab.profile(@pausing, x);'
                   'assert(p.total.seconds < toc(started));'
                   'at = @(place) p.lines(strcmp({p.lines.place}, place)).host_seconds;'
                   'assert(at(''pausing.m:2 to pausing.m:4'') > 0.04 && at(''pausing.m:5'') > 0.07);'
                   'assert(sum([p.lines.seconds]), p.total.seconds, -1e-9);'
                   'assert(strfind(evalc(''gpulab.profile()''), ''pausing.m:2 to pausing.m:4''));'}, ...
                  '', 'mex');
end

function test_check_and_printf()
    need_children();
    [file, line] = fault_file('faults.cu', 'the stray write');
    run_in_octave({sprintf('k = gpulab.kernel(''%s'', ''scale'');', file)
                   'x = gpuArray(ones(1, 10, ''single''));'
                   'assert_error(@() gpulab.check(k, x, 11), ''gpulab:check:fault'');'
                   'fault = gpulab.check();'
                   sprintf('assert([fault.line, fault.thread], [%d, 10, 0, 0]);', line)
                   'k = gpulab.kernel(''__global__ void k(int n) { printf("%d", n); }'');'
                   'k.ThreadCount = 1;'
                   'assert(evalc(''feval(k, 42)''), ''42'');'}, '', 'mex');
end
