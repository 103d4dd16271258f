function c = xcorr2(a, b)
    % XCORR2  The cross-correlation of two matrices on the device.
    %   C = XCORR2(A, B), or XCORR2(A) for A with itself.
    %   The signal package's function of this name runs instead when it is loaded.
    %
    %   See also conv2.
    if nargin < 2
        b = a;
    end
    if ~ismatrix(a) || ~ismatrix(b) || ~(isnumeric(b) || islogical(b))
        error('gpulab:call:badArgument', 'both arguments must be numeric matrices');
    end
    c = conv2(a, conj(b(end:-1:1, end:-1:1)));
end
