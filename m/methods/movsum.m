function y = movsum(varargin)
    % MOVSUM  The sum of each sliding window of a gpuArray.
    %   Y = MOVSUM(X, K, DIM), where K is a width or [BEFORE AFTER], and what follows may be left out.
    %   It also takes 'omitnan', and 'Endpoints' with 'shrink', 'discard', 'fill', 'same', 'periodic' or a
    %   number.
    %   The time grows with the logarithm of the width. There is no device code for 'SamplePoints'.
    %
    %   See also movmean.
    y = statistics_moving('sum', varargin{:});
end
