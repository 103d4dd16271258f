function y = kurtosis(varargin)
    % KURTOSIS  The fourth standardised moment of a gpuArray.
    %   Y = KURTOSIS(X), KURTOSIS(X, FLAG) or KURTOSIS(X, FLAG, DIM), where DIM may be a list or 'all'.
    %   FLAG 0 corrects the bias of a sample. NaN is left out, except before Octave 11.
    %   An empty array gives NaN.
    %
    %   See also skewness, var.
    [y, n, is_biased] = statistics_moment(4, varargin{:});
    if ~is_biased
        n(n < 4) = NaN;
        y = 3 + (n - 1) ./ ((n - 2) .* (n - 3)) .* ((n + 1) .* y - 3 * (n - 1));
    end
end
