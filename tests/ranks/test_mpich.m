function tests = test_mpich()
    % MPICH has another binary interface than Open MPI, and another launcher.
    tests = localfunctions();
end

function need_hydra()
    skip_under_compute_sanitizer();
    if isempty(file_in_path(getenv('PATH'), 'mpiexec.hydra'))
        skip_test('needs MPICH, whose mpiexec.hydra is not on PATH');
    end
end

function [output, status] = under_hydra(count, code)
    need_hydra();
    [status, ...
     output] = system(sprintf('timeout -k 5 300 mpiexec.hydra -n %d %s 2>&1', count, rank_command(code)));
    assert(status == 0 || (nargout > 1 && ~any(status == [124 137])), 'mpiexec ended with status %d:\n%s', ...
           status, output);
end

% No more than two, since MPICH's collective calls spin.
function test_two_ranks()
    output = under_hydra(2, ...
                         'check_messages(); check_collectives(); run_heat; run_fft; disp(gpulab.ranks());');
    check_examples(output, 2);
    expect_text(output, 'MPICH');
end

function test_an_error_ends_the_job_with_its_message()
    [output, status] = under_hydra(2, 'if spmdIndex() == 2, error(''unwell''); end, spmdReceive(2);');
    assert(status ~= 0);
    expect_text(output, 'unwell', 'rank 2 of 2 ended with status 1');
    [output, ...
     status] = under_hydra(2, 'if getenv(''PMI_RANK'') == ''1'', error(''too soon''); end, spmdBarrier();');
    assert(status ~= 0);
    expect_text(output, 'too soon');
end

% The launcher takes no notice of this, so only the limit on joining ends the wait.
function test_a_rank_that_ends_quietly_before_joining_ends_the_job()
    code = {'setenv(''GPULAB_JOIN_SECONDS'', ''1'');'
            'if getenv(''PMI_RANK'') == ''1'', exit(0); end, spmdBarrier();'};
    [output, status] = under_hydra(2, code);
    assert(status ~= 0);
    expect_text(output, 'rank 1 has waited 1 s for the others');
end

function test_a_worker_that_exits_ends_its_pool()
    need_hydra();
    write_file('mpirun', '#!/bin/sh', 'exec timeout -k 5 60 mpiexec.hydra "$@"');
    system('chmod +x mpirun');
    code = 'parpool(2); fetchOutputs(parfeval(@() exit(0), 0));';
    [~, output] = system(sprintf('PATH="$PWD:$PATH" %s 2>&1', rank_command(code)));
    expect_text(output, 'a worker died', 'gave the status 9', 'exited with the status 0');
end
