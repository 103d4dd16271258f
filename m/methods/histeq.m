function [y, map] = histeq(x, wanted, varargin)
    % HISTEQ  Flatten the histogram of an image on the device, or give it another shape.
    %   [Y, MAP] = HISTEQ(X, N) spreads the pixels over N levels, by default 64. In place of N, a vector
    %   gives the histogram to approach. MAP holds the new level, from 0 to 1, of each of 256 old ones.
    %   There is no device code for indexed images.
    [x, type] = image_input(x, 'intensity');
    if nargin < 2
        wanted = 64;
    elseif nargin > 2 || ~isvector(wanted)
        decline('indexed images');
    end
    if isscalar(wanted)
        wanted = ones(1, image_numbers(wanted, 'the number of levels', 'whole, from 1 up'));
    end
    wanted = image_numbers(wanted, 'the histogram', 'non-negative');
    if numel(wanted) < 2 || ~any(wanted)
        error('gpulab:call:badArgument', 'the histogram needs two levels or more, and a count above zero');
    end
    counts = image_counts(x, 256)';
    % An old level takes the first new one whose running total reaches the middle of its own pixels.
    middles = cumsum(counts) - counts .* [0, 0.5 * ones(1, 254), 0];
    totals = cumsum(wanted') * (numel(x) / sum(wanted));
    map = sum(totals < middles - numel(x) * sqrt(eps), 1) / (numel(wanted) - 1);
    table = image_convert(map, type);
    y = reshape(table(image_bins(x, 256)), size(x));
end
