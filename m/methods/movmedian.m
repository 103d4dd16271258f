function y = movmedian(varargin)
    % MOVMEDIAN  The median of each sliding window of a gpuArray.
    %   Y = MOVMEDIAN(X, K, DIM), where K is a width or [BEFORE AFTER], and what follows may be left out.
    %   It also takes 'omitnan', and 'Endpoints' with 'shrink', 'discard', 'fill', 'same', 'periodic' or a
    %   number.
    %   The time grows in proportion to the width. There is no device code for 'SamplePoints', complex values
    %   or 64-bit integers.
    %
    %   See also movmean.
    y = statistics_moving('median', varargin{:});
end
