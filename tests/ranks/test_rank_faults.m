function tests = test_rank_faults()
    % Whatever goes wrong on one rank ends the job, and says why.
    tests = localfunctions();
end

function expect_end(count, code, varargin)
    % An earlier job's rank that never joined may have saved its variables, as any Octave does.
    leave = enter_new_folder();
    [output, status] = run_ranks(count, code);
    assert(status ~= 0, '%s', output);
    expect_text(output, varargin{:});
    assert(~isfile('octave-workspace'));
end

function test_an_error_ends_the_job_with_its_message()
    code = {'if spmdIndex() == 2, error(''the second rank is unwell''); end'
            'if spmdIndex() == 1, spmdBarrier(); else, pause(1000); end'};
    expect_end(3, code, 'the second rank is unwell', 'rank 2 of 3 ended with status 1');
end

function test_a_death_ends_the_job()
    expect_end(2, 'if spmdIndex() == 2, kill(getpid(), 9); end, spmdReceive(2);', 'signal 9');
end

function test_a_rank_that_is_told_to_stop_saves_no_variables()
    code = 'x = spmdIndex(); if x == 2, kill(getpid(), 15); pause(10); end, spmdBarrier();';
    expect_end(2, code, 'signal 15');
end

function test_a_rank_that_ends_quietly_leaves_none_waiting()
    code = {'if spmdIndex() == 2, spmdSend(''last words'', 1); exit(0); end'
            'assert_error(@() spmdSend(ones(500), 2), ''gpulab:ranks:ended'', ''rank 2 has ended'');'
            'assert_error(@() spmdSend(gpuArray(1:3), 2), ''gpulab:ranks:ended'', ''rank 2 has ended'');'
            'assert(spmdReceive(), ''last words'');'
            'assert_error(@() spmdReceive(2, 4), ''gpulab:ranks:ended'', ''rank 2 with the tag 4'');'
            'assert_error(@() spmdReceive(), ''gpulab:ranks:ended'', ''all the others have ended'');'
            'spmdPlus(1);'};
    expect_end(2, code, 'spmdPlus: every rank must call it, but rank 2 has ended');
end

function test_a_rank_that_never_joins_ends_the_job()
    code = 'if getenv(''OMPI_COMM_WORLD_RANK'') == ''1'', pause(1000); end, spmdBarrier();';
    [output, status] = run_ranks(2, code, 'GPULAB_JOIN_SECONDS=1');
    assert(status ~= 0);
    expect_text(output, 'rank 1 has waited 1 s for the others');
end

function test_a_deadlock_ends_the_job_with_each_ranks_line()
    code = {'if spmdIndex() == 1, exit(0); end'
            'if spmdIndex() == 2, spmdReceive(3); end'
            'spmdReceive(2, 7);'};
    expect_end(3, code, 'every rank waits for another', 'rank 1 has ended', ...
               'rank 2 waits in spmdReceive for a message from rank 3, at ', 'with the tag 7, at ', '.m:5');
    expect_end(2, 'if spmdIndex() == 1, spmdBarrier(); else, spmdReceive(1); end', ...
               'rank 1 waits in spmdBarrier for all the others');
end

function test_long_waits_are_no_deadlock_and_a_lost_message_is_reported()
    code = {'for slow = 1:2'
            '    if spmdIndex() == slow, pause(0.8); spmdSend(1, 3 - slow); else, spmdReceive(); end'
            'end'
            'child = fork();'
            'if child == 0, assert_error(@spmdBarrier, ''gpulab:ranks:notARank''); exit(7); end'
            '[~, status] = waitpid(child); assert(WEXITSTATUS(status), 7);'
            'assert_error(@() parpool(1), ''gpulab:pool:nested'');'
            'if spmdIndex() == 1, spmdSend(1, 2, 9); end, spmdBarrier();'};
    expect_text(run_ranks(2, code), ...
                'rank 2 never received 1 message(s); the first came from rank 1 with the tag 9');
end

function test_a_message_that_does_not_fit_can_be_received_once_there_is_room()
    code = {'x = gpuArray(ones(2^20, 1));'
            'if spmdIndex() == 1, spmdSend(x, 2); exit(0); end'
            'y = gpuArray(zeros(2^20, 1));'
            'assert_error(@() spmdReceive(1), ''gpulab:device:outOfMemory'');'
            'clear y; assert(isequal(gather(spmdReceive(1)), gather(x)));'};
    run_ranks(2, code, 'GPULAB_MEMORY_LIMIT=20M GPULAB_NCCL=0');
end

function test_a_library_that_does_not_suit_the_launcher_is_an_error()
    need_open_mpi();
    settings = 'OMPI_MCA_ess_singleton_isolated=1 SLURM_STEP_NUM_TASKS=4 SLURM_PROCID=0';
    code = {'assert_error(@spmdSize, ''gpulab:device:missingLibrary'', ''GPULAB_MPI'', ''nowhere.so'');'
            'setenv(''GPULAB_MPI'', ''libmpi.so.40'');'
            'assert_error(@spmdSize, ''gpulab:ranks:otherMpi'', ''srun started 4 ranks'', ''sees 1'');'
            'assert_error(@spmdSize, ''gpulab:ranks:otherMpi'');'};
    run_in_octave(code, [settings, ' GPULAB_MPI=nowhere.so']);
    run_in_octave({'assert(spmdSize(), 1);'}, 'SLURM_NTASKS=4 SLURM_PROCID=0 GPULAB_MPI=nowhere.so');
end
