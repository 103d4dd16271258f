function tests = test_saved_compiles()
    % How CI does without compiles: kernels are checked together, and shared between systems.
    tests = localfunctions();
end

function [status, output] = check_kernels(folder)
    [status, output] = system(sprintf('python3 "%s/tests/check_kernels.py" --build "%s" sm_90 %s 2>&1', ...
                                      getenv('GPULAB_TEST_ROOT'), getenv('GPULAB_TEST_BUILD'), folder));
end

function test_a_kernel_that_fails_among_others_is_named()
    need_toolkit();
    if ~isfile(fullfile(getenv('GPULAB_TEST_BUILD'), 'tests', 'compile_for_card'))
        skip_test('needs the target tests');
    end
    leave = enter_new_folder(); %#ok<NASGU>
    run_in_octave({'x = gpuArray([1 2]); gather(x + x); gather(x - x); gather(x .* x);'}, ...
                  'GPULAB_DEVICE=cpu GPULAB_CHECK_ARCH=sm_90 GPULAB_CHECK_LATER=later');
    files = glob('later/*.cu');
    assert(numel(files), 3);

    % Only the assembler sees that this is more than a block may have.
    too_much = '__shared__ volatile int many[20000]; many[threadIdx.x] = 1; generated::run_skeleton(body);';
    write_file(files{2}, strrep(fileread(files{2}), 'generated::run_skeleton(body);', too_much));
    [status, output] = check_kernels('later');
    expected = [files{2}, '.*too much shared.*3 kernels in 1 programs: 1 did not'];
    assert(status == 1 && ~isempty(regexp(output, expected, 'once')), '%s', output);
end

function count = compiles_with(place, tag)
    compiler = fullfile(pwd(), place, 'c++');
    write_file(compiler, '#!/bin/sh', 'exec g++ "$@"');
    system(sprintf('chmod +x "%s"', compiler));
    settings = sprintf('GPULAB_DEVICE=cpu GPULAB_CACHE=cache GPULAB_CACHE_TAG=%s CXX="%s"', tag, compiler);
    output = run_in_octave({'gather(gpuArray([1 2]) + 1); disp(gpulab.stats().compiles);'}, settings);
    count = str2double(output);
end

function test_only_a_tag_lets_two_compilers_share_a_kernel()
    leave = enter_new_folder(); %#ok<NASGU>
    assert([compiles_with('first', ''), compiles_with('second', '')], [1 1]);
    assert([compiles_with('third', 'agreed'), compiles_with('fourth', 'agreed')], [1 0]);
end
