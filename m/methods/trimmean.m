function y = trimmean(x, percent, varargin)
    % TRIMMEAN  The mean of a gpuArray without its extremes.
    %   Y = TRIMMEAN(X, PERCENT) leaves out NaN, and PERCENT / 2 of the values at each end.
    %   TRIMMEAN(X, PERCENT, FLAG, DIM) says what becomes of a fraction of a value: 'round', 'floor' or
    %   'weighted'. DIM may be a list or 'all', and either may be left out.
    %   The statistics package's trimmean trims twice as much, and runs instead when it is loaded.
    %
    %   See also mean, median.
    statistics_needs(nargin, 2);
    x = gpuArray(statistics_reals(x));
    percent = gather(statistics_reals(percent));
    if ~isscalar(percent) || ~(percent >= 0 && percent < 100)
        error('gpulab:call:badArgument', 'the percentage must be one number from 0 to under 100');
    end
    rest = gpulab_texts(varargin);
    rule = 'round';
    if ~isempty(rest) && ischar(rest{1}) && ~strcmpi(rest{1}, 'all')
        rule = option_word(rest{1}, {'round', 'floor', 'weighted'}, 'the flag');
        rest(1) = [];
    end
    [lines, shape] = statistics_lines(x, statistics_dimensions(x, rest, false));
    count = sum(~isnan(lines), 2);
    trimmed = count * double(percent) / 200;
    if strcmp(rule, 'round')
        trimmed = ceil(trimmed - 0.5);
    elseif strcmp(rule, 'floor')
        trimmed = floor(trimmed);
    end
    places = gpuArray(1):size(lines, 2);
    weights = max(0, min(1, min(places, count + 1 - places) - trimmed));
    y = reshape(sum(merge(weights > 0, weights .* sort(lines, 2), 0), 2) ./ sum(weights, 2), shape);
end
