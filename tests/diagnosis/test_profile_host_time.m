% Nothing here depends on the machine's speed: a pause gives a lower bound, and the wall clock an upper one.
function tests = test_profile_host_time()
    tests = localfunctions();
end

function assert_paused(row)
    assert(row.host_seconds > 0.04, '%s has only %g s', row.place, row.host_seconds);
end

function test_a_loop_over_elements_has_its_time_on_the_host()
    x = gpuArray(rand(500, 1));
    started = tic();
    figures = profile_of('smooth_all', {'function r = smooth_all(x)'
                                        'r = x;'
                                        'for i = 2:numel(x), r(i) = 0.9 * r(i - 1) + x(i); pause(1e-4); end'
                                        'r = gather(sum(sum(exp(-(x - x'').^2))) + r(end));'}, x);
    wall = toc(started);
    loop = row_at(figures, 3);
    assert_paused(loop);
    assert(loop.seconds, loop.host_seconds + loop.device_seconds + loop.transfer_seconds, -1e-9);
    assert(sum([figures.lines.host_seconds]), figures.total.host_seconds, -1e-9);
    assert(figures.total.seconds + figures.total.compile_seconds < wall);
end

function test_lines_that_use_no_gpuarray_are_timed()
    figures = profile_of('on_host', {'function y = on_host(x)'
                                     'pause(0.05);'
                                     'a = 1;'
                                     'y = gather(x + 1);'
                                     'for k = 1:5'
                                     '    pause(0.01);'
                                     '    a = a + k;'
                                     'end'
                                     'inner(system(''sleep 0.05''));'
                                     'pause(0.05);'
                                     'end'
                                     'function inner(~)'
                                     'pause(0.05);'
                                     'end'}, gpuArray([1 2]));
    arrayfun(@(line) assert_paused(row_at(figures, line)), [2 6 9 10 13]);
    assert([row_at(figures, 3).launches, row_at(figures, 7).launches], [0 0]);
    assert(all([figures.lines.line] >= 0));
end

function test_a_statement_that_polls_for_signals_keeps_its_time()
    figures = profile_of('polling', {'function polling()'
                                     'started = tic(); while toc(started) < 0.2, end'
                                     'pause(0.05);'
                                     'end'});
    assert_paused(row_at(figures, 2));
    assert(row_at(figures, 2).host_seconds + row_at(figures, 3).host_seconds > 0.2);
end

function test_a_library_function_counts_for_the_line_that_calls_it()
    write_file('probe/packinfo/DESCRIPTION', 'Name: probe');
    write_file('probe/slow_double.m', 'function y = slow_double(x)', 'pause(0.05);', 'y = x + x;');
    addpath('probe');
    restore = onCleanup(@() rmpath('probe'));
    figures = profile_of('calling', {'function y = calling(x)'
                                     'y = gather(slow_double(x) + 1);'
                                     'y = gather(polyval([1 2 3], x) + nthargout(1, @exp, x));'
                                     'end'}, gpuArray([1 2]));
    assert_paused(row_at(figures, 2));
    assert({row_at(figures, 2).launches, row_at(figures, 2).is_shared, row_at(figures, 2).operations}, ...
           {1, false, 'gather, plus, slow_double'});
    assert(row_at(figures, 3).is_shared, false);
    assert(unique({figures.kernels.places}), {'calling.m:2', 'calling.m:3'});
    assert(all(ismember({figures.lines.name}, {'calling', 'profile_of'})));
end

function test_the_time_while_a_profile_is_off_is_left_out()
    gpulab.profile('on');
    gpulab.profile('off');
    pause(0.05);
    before = gpulab.profile();
    started = tic();
    gpulab.profile('resume');
    gpulab.profile('resume');
    gpulab.profile('off');
    wall = toc(started);
    after = gpulab.profile();
    assert(after.total.seconds - before.total.seconds < wall);
    assert(after.total.seconds > before.total.seconds);
end

function test_ctrl_c_still_stops_a_profiled_loop()
    write_file('endless.m', 'function endless()', 'kill(getpid(), SIG().INT);', ...
               'while true', 'a = 1;', 'end');
    [output, ~] = run_in_octave({'unwind_protect'
                                 'gpulab.profile(@endless);'
                                 'unwind_protect_cleanup'
                                 'disp(''interrupted'');'
                                 'end_unwind_protect'}, '');
    assert(strfind(output, 'interrupted'));
end

function test_octave_can_exit_while_a_profile_runs()
    run_in_octave({'gpulab.profile(''on'');', 'x = {gpuArray(1:3) + 1, onCleanup(@() sort(rand(9)))};'}, '');
end
