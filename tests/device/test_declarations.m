function tests = test_declarations()
    % gpulab declares what it uses of CUDA's libraries. Here the compiler holds that against NVIDIA's headers.
    tests = localfunctions();
end

function test_each_function_and_constant_is_as_nvidia_declares_it()
    need_toolkit();
    root = getenv('GPULAB_TEST_ROOT');
    files = glob(fullfile(root, 'src', 'device', 'cuda', 'api', '*.hpp'));
    text = strjoin(cellfun(@fileread, files', 'UniformOutput', false));
    functions = regexp(text, '\<(?:cu|nvrtc)\w+(?=\()', 'match');
    constants = regexp(text, '\<(CU|NVRTC)[A-Z]*_\w+(?= =)', 'match');
    assert(numel(functions) > 100 && numel(constants) > 50);
    write_file('check.cpp', sprintf('#include "%s"\n', files{:}), ...
               sprintf('using ours_%s = decltype(gpulab::cuda::%s);\n', repmat(functions, 2, 1){:}), ...
               sprintf('constexpr long ours_%s = gpulab::cuda::%s;\n', repmat(constants, 2, 1){:}), ...
               '#include "same_calls.hpp"', ...
               sprintf('static_assert(is_called_alike<ours_%s, decltype(::%s)>);\n', ...
                       repmat(functions, 2, 1){:}), ...
               sprintf('static_assert(ours_%s == long(%s));\n', repmat(constants, 2, 1){:}));
    [status, output] = system(sprintf(['nvcc -std=c++20 -w -Xcompiler=-fsyntax-only -c check.cpp ' ...
                                       '"-I%s/src" "-I%s/tests/device" 2>&1'], root, root));
    assert(status == 0, '%s', output);
end
