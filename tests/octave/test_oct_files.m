function tests = test_oct_files()
    % Functions of .oct files, which read only host arrays.
    tests = localfunctions();
end

function test_they_take_every_class_and_warn_once_by_name()
    [output, status] = mkoctfile('-O0', '-o', 'doubled.oct', ...
                                 fullfile(fileparts(mfilename('fullpath')), 'doubled.cc'));
    assert(status == 0, output);
    write_file('on_path/packinfo/DESCRIPTION', 'Name: probe');
    write_file('on_path/outer.m', 'function y = outer(x)', 'y = doubled(x) + dawson(x);', 'end');
    write_file('hidden/relay.m', 'function y = relay(x)', 'y = doubled(x);', 'end');
    mkdir('hidden/private');
    copyfile('doubled.oct', 'hidden/private');
    movefile('doubled.oct', 'on_path');
    each = 'for x = {uint8([1 200]), int64(3), [true false], single([1 2i]), sparse([1 2i])}, x = x{1};';
    output = run_in_octave({'addpath(''on_path'');', each, 'y = doubled(gpuArray(x));', ...
                            'assert(isgpuarray(y)); assert(gather(y), doubled(x)); end', ...
                            'outer(gpuArray(1:3)); outer(gpuArray(1:3)); dawson(gpuArray(1:3));'}, ...
                           'GPULAB_STRICT=0');
    for name = {'doubled', 'outer', 'dawson'}
        assert(numel(strfind(output, ['warning: ', name{1}, ': no device code'])) == 1, output);
    end
    % No method reaches a private function.
    output = run_in_octave({'addpath(''hidden'');', each, 'assert(relay(gpuArray(x)), relay(x)); end'}, ...
                           'GPULAB_STRICT=0');
    assert(numel(strfind(output, 'warning: doubled: no device code')) == 1, output);
end

function test_a_callback_may_give_a_gpu_array()
    restore = allow_fallbacks();
    scale = gpuArray(3);
    assert(quadcc(@(x) scale * x.^2, 0, 1), 1, 1e-10);
end
