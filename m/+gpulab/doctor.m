function is_well = doctor()
    % DOCTOR  Check that CUDA code can be built and run here, and say how to mend what is wrong.
    %   gpulab.doctor checks the driver, the cards, the toolkit and the compilers, then builds a small
    %   MEX file for each device and runs it in another process. Last, it tries an expression, a sort,
    %   an FFT and a product on a gpuArray. The shell command 'gpulab doctor' leaves that last step out.
    %
    %   IS_WELL = gpulab.doctor() also returns whether it found no problem. Having no GPU is none.
    %
    %   Example:
    %     assert(gpulab.doctor())
    %
    %   See also mexcuda, gpuDevice.
    result = gpulab_builder('doctor', fullfile(matlabroot(), 'bin'), {});
    if exist('gpulab_call', 'file')
        result = arrays_work() && result;
    end
    if nargout > 0
        is_well = result;
    end
end

function is_well = arrays_work()
    trials = {'expression', @(x) exp(-x) .* x + 1; 'sort', @(x) sort(x(:))
              'FFT', @fft; 'product', @(x) x * x};
    x = reshape(sin(1:4096), 64, 64);
    is_well = true;
    for k = 1:size(trials, 1)
        try
            expected = trials{k, 2}(x);
            if norm(gather(trials{k, 2}(gpuArray(x))) - expected) > 1e-10 * norm(expected)
                error('gpulab:doctor:wrong', ...
                      'the answer is wrong. Please report this, with all that is printed here');
            end
            device = gpuDevice();
            fprintf('%-8s %-10s right, on the %s\n', 'ok', trials{k, 1}, device.Name);
        catch problem
            is_well = false;
            fprintf('%-8s %-10s %s\n', 'PROBLEM', trials{k, 1}, ...
                    strrep(problem.message, newline(), [newline(), blanks(20)]));
        end
    end
end
