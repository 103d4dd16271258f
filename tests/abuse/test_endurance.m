function tests = test_endurance()
    tests = localfunctions();
end

function bytes = resident_bytes()
    bytes = 1024 * str2double(regexp(fileread('/proc/self/status'), 'VmRSS:\s*(\d+)', 'tokens', 'once'));
end

% Ten operations a round, among them a check on the device, an assignment and a read by the host.
function x = churned(x, rounds)
    for k = 1:rounds
        y = sqrt(x .* x + k) - x;
        x(2) = y(1) * 0;
        if sum(x) > 9
            error('the sum has grown');
        end
    end
end

function test_a_million_operations_run_in_flat_memory()
    x = churned(gpuArray([1 2 3 4]), 10000);
    [host, device] = deal(resident_bytes(), gpulab.stats().bytes_in_use);
    x = churned(x, 100000);
    assert(gather(x), [1 0 3 4]);
    assert(gpulab.stats().bytes_in_use, device);
    skip_under_address_sanitizer('freed memory is held back, so the process grows');
    % The smallest leak, one block of 32 bytes a round, would come to 3.2 MB.
    assert(resident_bytes() - host < 2e6, 'the process grew by %d bytes', resident_bytes() - host);
end

function test_chains_of_200000_need_no_deep_stack()
    links = {'x = x + 1;', '[1 2; 3 4] + 200000'
             'x = x.'';', '[1 2; 3 4]'
             'x(1) = k;', '[200000 2; 3 4]'
             'x = swap * x;', '[1 2; 3 4]'};
    code = {'swap = gpuArray([0 1; 1 0]);'};
    for link = links'
        code{end + 1} = sprintf(['x = gpuArray([1 2; 3 4]); for k = 1:200000, %s end\n' ...
                                 'assert(gather(x), %s);'], link{:});
    end
    code{end + 1} = 'for k = 1:200000, x = x + 1; end; clear x swap; assert(gpulab.stats().bytes_in_use, 0);';
    run_in_octave(code, 'prlimit --stack=1048576');
end
