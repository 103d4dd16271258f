function tests = test_pool()
    % parpool, parfeval and their futures. The tests share one pool until one of them ends it.
    tests = localfunctions();
end

function pool = two_workers()
    need_open_mpi();
    pool = gcp('nocreate');
    if isempty(pool)
        pool = parpool('local', 2);
    end
end

function has_come = wait_for_file(name)
    started = tic();
    while ~isfile(name) && toc(started) < 300
        pause(0.01);
    end
    has_come = isfile(name);
end

function futures = keep_busy_until(name)
    futures = parfevalOnAll(@wait_for_file, 0, fullfile(pwd(), name));
end

function eventually_gone(processes)
    is_alive = @(id) system(sprintf('grep -qs "^State:.[^Z]" /proc/%d/status', id)) == 0;
    for k = 1:1200
        if ~any(arrayfun(is_alive, processes))
            return
        end
        pause(0.05);
    end
    error('processes %s still run', mat2str(processes));
end

function test_bad_arguments_start_nothing()
    for bad = {{0}, {1.5}, {[1 2]}, {'Threads'}, {2, 3}}
        assert_error(@() parpool(bad{1}{:}), 'gpulab:call:badArgument', 'parpool');
    end
    for bad = {{}, {@sin}, {@sin, -1}, {1, 1}, {@sin, 'one'}}
        assert_error(@() parfeval(bad{1}{:}), 'gpulab:call:badArgument', 'parfeval: give a function');
    end
    assert_error(@() gcp('create'), 'gpulab:call:badOption');
    folders = getenv('PATH');
    restore = onCleanup(@() setenv('PATH', folders));
    setenv('PATH', pwd());
    assert_error(@() parpool(1), 'gpulab:pool:noMpi', 'openmpi-bin');
    write_file('mpirun', '#!/bin/sh', 'echo no slots today; exit 3');
    system('/bin/chmod +x mpirun');
    assert_error(@() parpool(1), 'gpulab:pool:cannotStart', 'no slots today');
    assert(isempty(gcp('nocreate')));
    delete(gcp('nocreate'));
end

function test_values_go_there_and_back()
    pool = two_workers();
    assert({pool.NumWorkers, pool.Connected, gcp().NumWorkers}, {2, true, 2});
    assert_error(@() parpool(1), 'gpulab:pool:exists');
    addpath(fullfile(fileparts(mfilename('fullpath')), 'programs'));
    values = sample_values(1);
    assert_arrived(fetchOutputs(parfeval(pool, @deal, 1, values)), values);
    offset = gpuArray([1 2]);
    future = parfeval(@(x) max(x + offset), 2, [5 1]);
    [largest, place] = fetchOutputs(future);
    assert({gather(largest), gather(place), isgpuarray(largest)}, {6, 1, true});
    assert({future.State, future.Read, future.Error, numel(future.OutputArguments)}, ...
           {'finished', true, [], 2});
    future = parfeval('disp', 0, 'hello');
    fetchOutputs(future);
    assert(future.Diary, sprintf('hello\n'));
    assert_error(@() 1 + fetchOutputs(future), 'gpulab:call:outputCount');
end

function test_every_worker_runs_it_once_with_its_own_random_numbers()
    two_workers();
    assert(numel(unique([getpid(); fetchOutputs(parfevalOnAll(@getpid, 1))])), 3);
    draws = fetchOutputs(parfevalOnAll(@() gather(gpuArray.rand(1, 2)), 1), 'UniformOutput', false);
    assert(size(draws), [2 1]);
    assert(all(draws{1} ~= draws{2}));
    assert(fetchOutputs(parfevalOnAll(@() spmdPlus(spmdSize()), 1)), [1; 1]);
    assert_error(@() fetchOutputs(parfeval(@parpool, 0, 1)), 'gpulab:pool:nested');
end

function test_futures_come_as_they_finish()
    two_workers();
    futures(1:3) = parallel.FevalFuture;
    futures(1) = parfeval(@wait_for_file, 1, 'first');
    futures(2) = parfeval(@plus, 1, 1, 2);
    futures(3) = parfeval(@ones, 1, 1, 2);
    [index, value] = fetchNext(futures);
    assert({index, value}, {2, 3});
    assert(fetchNext(futures), 3);
    [index, value] = fetchNext(futures, 0.01);
    assert({index, value, wait(futures, 'running', 60), wait(futures, 'finished', 0)}, {[], [], true, false});
    assert(futures(1).State, 'running');
    write_file('first', '');
    assert(fetchNext(futures), 1);
    assert_error(@() fetchNext(futures), 'gpulab:pool:allRead');
    assert(fetchOutputs([futures(1), futures(2)]), [1; 3]);
    assert(arrayfun(@(future) future.Read, [futures(1); futures(2); futures(3)]), true(3, 1));
    assert_error(@() fetchOutputs(futures), 'gpulab:pool:notUniform');
    assert(fetchOutputs(futures, 'UniformOutput', false), {true; 3; [1 1]});
end

function test_queued_calls_run_unless_they_are_cancelled()
    two_workers();
    keep_busy_until('second');
    cancelled = parfeval(@write_file, 0, 'cancelled', '');
    parfeval(@write_file, 0, 'forgotten', '');
    assert(cancelled.State, 'queued');
    cancel(cancelled);
    write_file('second', '');
    assert(wait_for_file('forgotten'));
    assert_error(@() fetchOutputs(cancelled), 'gpulab:pool:cancelled');
    assert(~isfile('cancelled'));
end

function test_an_error_arrives_with_its_line_and_workers_follow_edits()
    two_workers();
    folder = fullfile(pwd(), sprintf('caf\303\251 ''s'));
    file = fullfile(folder, 'fragile.m');
    write_file(file, 'function y = fragile(x)', 'y = x;', 'error(''my:id'', ''%d%% wrong'', x);', 'end');
    addpath(folder);
    future = parfevalOnAll(@fragile, 1, 7);
    assert_error(@() fetchOutputs(future), 'my:id', '7% wrong', 'on worker 1', [file, ':3']);
    problem = future.Error;
    assert({problem.stack(1).name, problem.stack(1).line}, {'fragile', 3});
    pause(1.1);  % the host compares whole seconds
    write_file(file, 'function y = fragile(x)', 'y = x + 1;', 'end');
    assert(fetchOutputs(parfevalOnAll(@fragile, 1, 7)), [8; 8]);
    assert_error(@() fetchOutputs(parfeval(@(x) sqrt(x), 1, gpuArray([-1 1]))), 'gpulab:value:needsComplex');
end

function test_a_death_fails_the_futures_and_nothing_else()
    for death = {@() kill(getpid(), 9), 'signal 9'; @() exit(0), 'exited with the status 0'}'
        pool = two_workers();
        finished = parfevalOnAll(@getpid, 1);
        wait(finished);
        other = parfeval(@pause, 0, 1000);
        assert_error(@() fetchOutputs(parfeval(death{1}, 0)), 'gpulab:pool:ended', 'a worker died', death{2});
        assert_error(@() fetchNext(other), 'gpulab:pool:ended');
        assert_error(@() parfeval(pool, @sin, 1, 0), 'gpulab:pool:ended');
        assert(~pool.Connected && isempty(gcp('nocreate')) && ~isfile('octave-workspace'));
        eventually_gone(fetchOutputs(finished));
    end
end

function test_by_default_each_card_has_a_worker_and_delete_ends_them()
    need_open_mpi();
    delete(gcp('nocreate'));
    workers = fetchOutputs(parfevalOnAll(@getpid, 1));
    assert(numel(workers), max(gpuDeviceCount(), 1));
    busy = keep_busy_until('never');
    delete(gcp());
    assert_error(@() fetchOutputs(busy), 'gpulab:pool:ended', 'the pool was deleted');
    eventually_gone(workers);
end

function test_a_pool_opens_no_x_display()
    need_open_mpi();
    run_in_octave({'unsetenv(''HWLOC_COMPONENTS''); pool = parpool(1);'
                   'assert(fetchOutputs(parfeval(pool, @getenv, 1, ''HWLOC_COMPONENTS'')), ''-gl'');'}, '');
end

function test_literals_that_octave_misprints_arrive_as_they_are()
    need_open_mpi();
    addpath(fullfile(fileparts(mfilename('fullpath')), 'programs'));
    for literals = {@() {0x10, 'it''s'; [0.1 -2], {[], '', 2i}}, @() double('it''s') + 0x10}
        assert_arrived(fetchOutputs(parfeval(literals{1}, 1)), literals{1}());
    end
    delete(gcp());
end

function test_workers_end_with_their_client_and_leave_no_files()
    need_open_mpi();
    for ending = {'exit(0);', 'kill(getpid(), 9);'}
        scratch = tempname();
        mkdir(scratch);
        code = {'function y = from_script(x)'
                '    % Its text travels with the call.'
                ''
                '    y = x + 0x10; assert(x > 0);'
                'end'
                'parpool(1); clear -x ending; assert(fetchOutputs(parfeval(@from_script, 1, 1)), uint8(17));'
                'try, fetchOutputs(parfeval(@from_script, 1, 0)); catch problem, disp(problem.message); end'
                'fprintf(''worker %d\n'', fetchOutputs(parfeval(@getpid, 1))); fflush(stdout);'
                'wait(parfeval(@pause, 0, 1000), ''running'');'
                ending{1}};
        [~, output] = system(sprintf('TMPDIR="%s" %s 2>&1', scratch, rank_command(code)));
        expect_text(output, 'in from_script, at ', '.m:6');
        eventually_gone(str2double(regexp(output, '^worker (\d+)', 'tokens', 'once', 'lineanchors')));
        left = glob(fullfile(scratch, 'oct-*'));
        assert(isempty(left), 'left behind: %s', strjoin(left, ', '));
        confirm_recursive_rmdir(false, 'local');
        [~] = rmdir(scratch, 's');
    end
end
