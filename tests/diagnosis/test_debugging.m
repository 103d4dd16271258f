function tests = test_debugging()
    tests = localfunctions();
end

function test_the_synchronous_mode_blames_the_call()
    x = gpuArray([1 -1]);
    late = sqrt(x);
    assert(gpulab.synchronous(true), false);
    restore = onCleanup(@() gpulab.synchronous(false));
    assert_error(@() sqrt(x), 'gpulab:value:needsComplex', 'sqrt');
    assert_error(@() x(gpuArray([1 3])), 'gpulab:index:outOfRange');
    assert(counted(@() x + 1).launches, 1);
    assert(gather(sum(x .* x)), 2);
    clear restore;
    assert(gpulab.synchronous(), false);
    assert(counted(@() x + 1).launches, 0);
    assert_error(@() gather(late), 'gpulab:value:needsComplex');
    assert_error(@() gpulab.synchronous('on'), 'gpulab:call:badArgument');
end

function test_the_environment_starts_the_mode()
    assert(run_in_octave({'disp(gpulab.synchronous())'}, 'GPULAB_SYNCHRONOUS=1'), sprintf('1\n'));
end

function test_printf_reaches_evalc_and_the_diary()
    speak = gpulab.kernel(['#include <stdio.h>', sprintf('\n'), '__global__ void speak(const float* x) {' ...
                           '  if (threadIdx.x == 0) printf("block %d has %g%%\n", blockIdx.x, x[0]); }']);
    speak.ThreadBlockSize = 32;
    speak.GridSize = 200;
    x = gpuArray(single([5 6]));
    lines = regexp(evalc('speak(x);'), '[^\n]+', 'match');
    assert(sort(lines), sort(regexp(sprintf('block %d has 5%%\n', 0:199), '[^\n]+', 'match')));
    speak.GridSize = 1;
    diary('diary.txt');
    speak(x + 1);
    diary('off');
    assert(fileread('diary.txt'), sprintf('block 0 has 6%%\n'));
end

% Without a GPU, a stand-in for the driver reports the fault.
function settings = with_a_faulting_gpu()
    need_children();
    settings = '';
    if strcmp(gpuDevice().Name, 'CPU')
        settings = [with_stand_in_cards(), ' STAND_IN_FAULTY_KERNELS=1'];
    end
end

function line = make_far_write()
    line = sprintf('k = gpulab.kernel(''%s'', ''far_write'');', fault_file('faults.cu'));
end

function test_a_fatal_fault_costs_no_host_data()
    output = run_in_octave({make_far_write()
                            'x = gpuArray(single(1:4)); kept = magic(3); both = {x, 7};'
                            'device = gpuDevice(); holder = @() x; map = containers.Map(1, 2);'
                            'try, gather(k(x, 2^40)); catch first, end'
                            'try, gather(x + 1); catch second, end'
                            'assert(first.identifier, ''gpulab:device:lost'');'
                            'assert(second.message, first.message); disp(first.message);'
                            'assert(~existsOnGPU(x) && ~canUseGPU());'
                            'save rescued.txt; save -hdf5 rescued.h5; save -v7 rescued.mat'}, ...
                           with_a_faulting_gpu());
    for part = {'Lost: every gpuArray', 'save', 'gpulab.check', 'gpuArrays in both, x', ...
                'hold, in device, holder, map', 'hold, in device, holder, k'}
        assert(~isempty(strfind(output, part{1})), 'no "%s" in:\n%s', part{1}, output);
    end
    for file = {'rescued.txt', 'rescued.h5', 'rescued.mat'}
        evalc('saved = load(file{1});');
        assert({saved.kept, saved.x, saved.both}, {magic(3), [], {[], 7}});
    end
    assert(struct2cell(saved.map.map), {2});
end

function test_check_works_after_a_fatal_fault()
    skip_without_gpu();
    run_in_octave({make_far_write()
                   'assert_error(@() gather(k(single(1:4), 2^40)), ''gpulab:device:lost'');'
                   'assert_error(@() gpulab.check(k, single(1:4), 2^40), ''gpulab:check:fault'');'
                   'fault = gpulab.check(); assert(fault.kernel, ''far_write'');'}, ...
                  with_a_faulting_gpu());
end

function test_the_synchronous_mode_names_the_kernel_that_faults()
    write_file('crash.m', make_far_write(), 'x = k(gpuArray(single(1:4)), 2^44);', 'disp(''went on'');');
    [output, status] = run_in_octave({'crash'}, [with_a_faulting_gpu(), ' GPULAB_SYNCHRONOUS=1']);
    assert(status == 1 && isempty(strfind(output, 'went on')), output);
    assert(~isempty(regexp(output, 'kernel far_write, from crash.m:2, failed.*crash at line 2', 'once')), ...
           output);
end

function test_a_mex_file_prints_in_order_and_may_reopen_stdout()
    write_file('chatter.cpp', '#include <stdio.h>', '#include "mex.h"', '#undef printf', ...
               'void mexFunction(int, mxArray**, int count, const mxArray**) {', ...
               '  if (count > 0 && freopen("log.txt", "w", stdout) == nullptr) mexErrMsgTxt("refused");', ...
               '  printf("a "); mexPrintf("b "); printf("c");', '}');
    mexcuda('-silent', 'chatter.cpp');
    run_in_octave({'assert(evalc(''chatter()''), ''a b c'');', 'chatter(1);'}, '');
    assert(~isempty(strfind(fileread('log.txt'), 'c')));
end
