function tests = test_spmd()
    % The spmd functions and the examples, alone and under Open MPI.
    tests = localfunctions();
end

function test_with_no_launcher_there_is_one_rank_and_no_mpi()
    addpath(fullfile(fileparts(mfilename('fullpath')), 'programs'));
    % Some builds of Octave bring MPI themselves.
    libraries = @() unique(regexp(fileread('/proc/self/maps'), 'libmpi\.so|libnccl', 'match'));
    before = libraries();
    assert([spmdIndex(), spmdSize()], [1 1]);
    check_messages();
    check_collectives();
    facts = gpulab.ranks();
    assert({facts.Size, facts.UsesNCCL, facts.Reason}, {1, false, 'no launcher started this process'});
    assert(libraries(), before);
end

function test_three_ranks()
    code = {'check_messages(); check_collectives(); check_random_traffic(40); run_heat; run_fft;'
            'facts = gpulab.ranks(); assert(strncmp(facts.MPI, ''Open MPI'', 8));'};
    output = run_ranks(3, code);
    check_examples(output, 3);
    assert(isempty(strfind(output, 'never received')), '%s', output);
end

function test_an_mpi_that_shares_no_memory()
    run_ranks(2, 'check_messages();', 'OMPI_MCA_osc=^sm GPULAB_NCCL=0');
end

function test_compile_refuses_to_record_them()
    restore = onCleanup(@() warning('on', 'gpulab:compile:plain'));
    for action = {@(x) x + spmdIndex(), @(x) x + numlabs(), @(x) spmdPlus(x), ...
                  @(x) spmdSendReceive(1, 1, x), ...
                  @(x) spmdCat(x), @(x) spmdBroadcast(1, x), @(x) spmdReduce(@max, x), ...
                  @(x) x + numel(gcp('nocreate'))}
        step = surely_compiled(action{1});
        assert_error(@() step(gpuArray([1 2])), 'gpulab:compile:plain');
    end
end
