function y = skewness(varargin)
    % SKEWNESS  The third standardised moment of a gpuArray.
    %   Y = SKEWNESS(X), SKEWNESS(X, FLAG) or SKEWNESS(X, FLAG, DIM), where DIM may be a list or 'all'.
    %   FLAG 0 corrects the bias of a sample. NaN is left out, except before Octave 11.
    %   An empty array gives NaN.
    %
    %   See also kurtosis, var.
    [y, n, is_biased] = statistics_moment(3, varargin{:});
    if ~is_biased
        n(n < 3) = NaN;
        y = y .* sqrt(n .* (n - 1)) ./ (n - 2);
    end
end
