function y = movmin(varargin)
    % MOVMIN  The smallest element of each sliding window of a gpuArray.
    %   Y = MOVMIN(X, K, DIM), where K is a width or [BEFORE AFTER], and what follows may be left out.
    %   It also takes 'includenan', and 'Endpoints' with 'shrink', 'discard', 'fill', 'same', 'periodic' or a
    %   number.
    %   The time grows with the logarithm of the width. There is no device code for 'SamplePoints' or complex
    %   values.
    %
    %   See also movmean.
    y = statistics_moving('min', varargin{:});
end
