function y = downsample(x, factor, phase)
    % DOWNSAMPLE  Keep every Nth sample of a gpuArray.
    %   Y = DOWNSAMPLE(X, N), or DOWNSAMPLE(X, N, PHASE) to skip PHASE samples first.
    %   The signal package's function of this name runs instead when it is loaded.
    %
    %   See also upsample, decimate.
    narginchk(2, 3);
    if nargin < 3
        phase = 0;
    end
    [factor, phase] = signal_phase(factor, phase);
    [x, restore] = signal_lines(gpuArray(x));
    y = restore(x(phase + 1:factor:end, :));
end
