function y = upsample(x, factor, phase)
    % UPSAMPLE  Put N - 1 zeros after each sample of a gpuArray.
    %   Y = UPSAMPLE(X, N), or UPSAMPLE(X, N, PHASE) to put PHASE of those zeros before it.
    %   The signal package's function of this name runs instead when it is loaded.
    %
    %   See also downsample.
    narginchk(2, 3);
    if nargin < 3
        phase = 0;
    end
    [factor, phase] = signal_phase(factor, phase);
    [x, restore] = signal_lines(gpuArray(x));
    y = signal_padded(reshape(x, 1, []), phase, factor - 1 - phase);
    y = restore(reshape(y, factor * size(x, 1), size(x, 2)));
end
