function y = upfirdn(x, taps, up, down)
    % UPFIRDN  Upsample, apply an FIR filter and downsample, on the device.
    %   Y = UPFIRDN(X, H, P, Q) takes a vector or each column of a matrix. P and Q are 1 by default.
    %   With Octave's signal package loaded, Y is always double, as the package's is.
    %   There is no device code for a matrix of filters.
    %
    %   See also resample.
    %
    %   Package: signal
    if nargin < 2 || ~ismatrix(x)
        error('gpulab:call:badArgument', 'needs a vector or a matrix, and a filter');
    elseif ~isvector(taps) && ~isempty(taps)
        decline('a matrix of filters');
    end
    if nargin < 3
        up = 1;
    end
    if nargin < 4
        down = 1;
    end
    up = whole_count(up, 1, 'P');
    down = whole_count(down, 1, 'Q');
    taps = signal_taps(taps, 'the filter');
    x = signal_values(x);
    if nargin == 4 && octave_has('upfirdn')
        if ~isreal(taps)
            decline('a complex filter, of which the signal package takes the real part');
        end
        [taps, x] = deal(double(taps), double(x));
    end
    [x, restore] = signal_lines(x);
    count = max(0, ceil(((size(x, 1) - 1) * up + numel(taps)) / down));
    y = restore(gpulab_call('polyphase', x, taps, up, down, 0, count));
end
