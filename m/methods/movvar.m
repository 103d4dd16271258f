function y = movvar(varargin)
    % MOVVAR  The variance of each sliding window of a gpuArray.
    %   Y = MOVVAR(X, K, W, DIM), where K is a width or [BEFORE AFTER], and what follows may be left out.
    %   It also takes 'omitnan', and 'Endpoints' with 'shrink', 'discard', 'fill', 'same', 'periodic' or a
    %   number.
    %   With W = 1 the variance is over N, not N - 1.
    %   Integers count as doubles.
    %   The time grows with the logarithm of the width. There is no device code for 'SamplePoints'.
    %
    %   See also movmean.
    y = statistics_moving('var', varargin{:});
end
