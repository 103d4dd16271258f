function tests = test_compiling()
    % Work that waits on the host while its kernels compile. Each case has a process and an empty cache.
    tests = localfunctions();
end

% Its compiler runs `script` first.
function output = session(script, varargin)
    leave = enter_new_folder();
    write_file('c++', '#!/bin/sh', script, 'exec g++ "$@"');
    system('chmod +x c++');
    settings = sprintf('GPULAB_DEVICE=cpu GPULAB_COMPILE_JOBS=4 GPULAB_CACHE=cache CXX="%s/c++"', pwd());
    output = run_in_octave(varargin, settings);
end

function script = held_until_go()
    script = 'for k in $(seq 600); do [ -e go ] && break; sleep 0.1; done; [ -e go ] || exit 1';
end

function test_a_programs_kernels_compile_side_by_side()
    meet = 'touch started.$$; [ $(ls started.* | wc -l) -lt 3 ] || touch go;';
    session([meet, held_until_go()], 'x = gpuArray(magic(40));', ...
            'assert(gather(max(sum(x) + 1) * 2), 2 * sum(magic(40))(1) + 2);');
end

function test_a_loop_keeps_its_order_and_its_memory_behind_a_compile()
    session(held_until_go(), 'x = gpuArray(zeros(1, 99)); y = zeros(1, 99);', ...
            'for k = 1:2000, x = x + mod(k * (1:99), 7); end;', ...
            'for k = 1:2000, y = y + mod(k * (1:99), 7); end;', ...
            'write_file(''go''); assert(gather(x), y); clear x; assert(gpulab.stats().bytes_in_use, 0);');
end

function test_a_failed_compile_loses_no_array()
    session('[ ! -e broken ] || exit 1', 'x = gpuArray(magic(40)); before = x + 1; gpulab.eval(before);', ...
            'write_file(''broken''); after = sum(x); clear x; turns = 0;', ...
            'try, while turns < 1000, after = after + 1; turns = turns + 1; end; end;', ...
            'assert_error(@() gather(after), ''gpulab:device:compile'');', ...
            'assert(gather(before), magic(40) + 1);', ...
            'delete(''broken''); assert(gather(after), sum(magic(40)) + turns);');
end

function test_a_process_can_fork_and_exit_while_it_compiles()
    session(held_until_go(), 'x = gpuArray(magic(40)); s = sum(x);', ...
            'for k = 1:200, s = s + 1; end; child = fork(); write_file(''go'');', ...
            'assert(gather(s), sum(magic(40)) + 200); if child == 0, exit(0); end;', ...
            '[~, status] = waitpid(child); assert(status, 0);', ...
            'for k = 1:200, s = s * 1; end;');
end

function test_the_number_of_jobs_is_checked()
    [output, status] = run_in_octave({'gather(gpuArray([1 2]) + 1);'}, 'GPULAB_COMPILE_JOBS=0');
    assert(status ~= 0 && ~isempty(strfind(output, 'GPULAB_COMPILE_JOBS must be a whole number')), output);
end
