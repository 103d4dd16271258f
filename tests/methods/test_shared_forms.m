function tests = test_shared_forms()
    % What both front ends take from one implementation. These run through each.
    tests = localfunctions();
end

function test_static_functions_always_make_a_gpu_array()
    made = {gpuArray.ones(2, 'like', single(1)), gpuArray.ones(2, 'single', 'gpuArray'), ...
            gpuArray.ones(gpuArray(2), 'single'), single(gpuArray.ones(gpuArray(2))), ...
            gpuArray.ones(2, 'like', gpuArray(single(1)))};
    for array = made
        assert(isgpuarray(array{1}));
        assert(gather(array{1}), ones(2, 'single'));
    end
    assert(gather(gpuArray.linspace(0, 1, 3)), [0 0.5 1]);
    assert(size(gpuArray.randi(5)), [1 1]);
    assert_error(@() gpuArray.ones(2, 'like'), 'gpulab:call:badOption');
    assert_error(@() gpuArray.randi(), 'gpulab:call:argumentCount');
end

function test_limits_of_classes()
    assert(intmin(gpuArray(int8(1))), int8(-128));
    assert(gather(flintmax('Like', gpuArray(single(1)))), flintmax('single'));
    assert(realmin(gpuArray(2)), realmin(2));
end

function test_a_gpu_array_joins_cells()
    g = gpuArray(1:2);
    joined = cat(gpuArray(3), {1}, g, gpuArray([]));
    assert(cellfun(@isgpuarray, joined), cat(3, false, true));
end

function test_the_host_gets_no_gpu_array_inside_a_struct()
    nested = struct('a', {{gpuArray(1), 2}, gpuArray([3 4])});
    restore = allow_fallbacks(); %#ok<NASGU>
    moved = circshift(nested, gpuArray(1), 2);
    assert(isequal(moved, struct('a', {[3 4], {1, 2}})) && ~isgpuarray(moved(1).a));
end

function test_a_diagonal_matrix_is_not_filled_for_a_solver()
    b = gpuArray(ones(2000, 1));
    [change, x] = counted(@() nthargout(1, 2, @pcg, diag(1:2000), b, 1e-9, 5, diag(1:2000)));
    assert(gather(x), 1 ./ (1:2000)', 1e-12);
    assert(change.uploaded_bytes < 2000 * 100);
end

function test_display()
    kernel = gpulab.kernel('__global__ void twice(double* x, int n) {}'); %#ok<NASGU>
    shown = evalc('disp(kernel)');
    ending = 'NumRHSArguments: 2\n +ArgumentTypes: {''[^'']+'', ''[^'']+''}';
    assert(~isempty(regexp(shown, ending, 'once')), shown);
    pointer = gpulab.libpointer('doublePtr', 1:3); %#ok<NASGU>
    shown = evalc('disp(pointer)');
    assert(~isempty(regexp(shown, '^  libpointer doublePtr, at \w+\n    Value: [^\n]*1x3', 'once')), shown);
end

function test_help()
    for entry = {'gpuArray', 'parallel.gpu.CUDAKernel', 'gpulab.load'
                 'gputimeit', 'ArgumentTypes', 'rebuilt'}
        if strcmp(getenv('GPULAB_TEST_HOST'), 'gateway')
            file = [regexprep(entry{1}, '(\w+)\.', '+$1/'), '.m'];
            text = fileread(fullfile(getenv('GPULAB_TEST_BUILD'), 'mex', file));
        else
            text = get_help_text(entry{1});
        end
        assert(~isempty(strfind(text, entry{2})), entry{1});
    end
end
