function y = magnitudes_times(a, x)
    % MAGNITUDES_TIMES  ABS(A) * X for a real column X, or for ones, with no copy of the gpuArray A.
    if nargin < 2
        x = gpuArray(1) + 0 * signal_ramp(size(a, 2));
    end
    if issparse(a)
        y = gpulab_call('magnitudes_times', a, x);
    else
        y = double(sum(abs(a) .* x', 2));
    end
end
