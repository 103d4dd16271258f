function y = statistics_moving(kind, x, width, varargin)
    % STATISTICS_MOVING  The 'sum', 'max', 'min', 'median', 'std' or 'var' of each sliding window of X.
    %   Nothing is subtracted as a window moves on, so NaN, Inf and rounding stay within their windows.
    statistics_needs(nargin - 1, 2);
    floats = as_float(x);
    x = full(gpuArray(x));
    windows = statistics_windows(kind, x, width, varargin);
    own_class = underlyingType(x);
    is_extreme = any(strcmp(kind, {'max', 'min'}));
    selects = is_extreme || strcmp(kind, 'median');
    if selects && ~isreal(x)
        decline('complex values');
    elseif strcmp(kind, 'median') && any(strcmp(own_class, {'int64', 'uint64'}))
        decline('64-bit integers');
    elseif ~is_extreme || islogical(x)
        x = full(gpuArray(floats));
    end
    [lines, shape] = statistics_lines(x, windows.dimension);
    count = max(0, size(lines, 2) - strcmp(windows.ends, 'discard') * sum(windows.reach));
    shape(min(windows.dimension, end)) = count;
    if prod(shape) == 0
        y = zeros(shape, 'like', x);
    elseif is_extreme
        y = extremes(str2func(kind), lines, windows);
    elseif selects
        y = medians(lines, windows);
    elseif strcmp(kind, 'sum')
        y = sums(lines, windows);
    elseif strcmp(kind, 'var')
        y = variances(lines, windows);
    else
        y = sqrt(variances(lines, windows));
    end
    y = reshape(y, shape);
    if selects
        y = cast(y, own_class);
    end

    % Octave drops the dimensions of one element, and before its release 8 gives doubles.
    release = statistics_release();
    if release > 0 && release < 8
        y = double(y);
    end
    if release > 0 && ~(release >= 10 && isempty(x))
        y = squeeze(y);
    end
end

% Extend the lines to hold every window. Where the windows shrink, ABSENT stands past the ends.
function lines = padded(lines, windows, absent)
    [inner, count, outer] = size(lines);
    places = gpuArray(-windows.reach(1)):count - 1 + windows.reach(2);
    switch windows.ends
        case 'periodic'
            lines = lines(:, mod(places, count) + 1, :);
        case 'same'
            lines = lines(:, min(max(places, 0), count - 1) + 1, :);
        case {'fill', 'shrink'}
            if strcmp(windows.ends, 'fill')
                absent = windows.padding;
            end
            value = gpuArray(cast(absent, underlyingType(lines)));
            lines = cat(2, repmat(value, inner, windows.reach(1), outer), lines, ...
                        repmat(value, inner, windows.reach(2), outer));
    end
end

% FINISH of the JOIN of each window's elements, which START makes of SOURCES. All three take cells of arrays.
% The spans of a wide window far outnumber the results, so there they are made for every eighth at a time.
function y = over_windows(start, join, finish, sources, windows)
    width = sum(windows.reach) + 1;
    count = size(sources{1}, 2) - width + 1;
    stride = 8;
    if width < max(1024, count / stride)
        whole = @(parts) finish(folded(join, start(parts), width));
        half = floor(count / 2);
        % Spans of several arrays would fill the bound on memory, so they go in two halves.
        if isscalar(sources) || half < 1024
            y = whole(sources);
        else
            y = whole(part(sources, 0, count - half));
            gpulab.eval(y);
            y = cat(2, y, whole(part(sources, half, 0)));
        end
        return
    end
    blocks = floor(width / stride);
    every = @(first, n) start(cellfun(@(a) a(:, first:stride:first + stride * (n - 1), :), sources, ...
                                      'UniformOutput', false));
    for first = 1:min(stride, count)
        n = numel(first:stride:count);
        spans = every(first, n + blocks - 1);
        for k = 1:stride - 1
            spans = join(spans, every(first + k, n + blocks - 1));
        end
        spans = folded(join, spans, blocks);
        for k = stride * blocks:width - 1
            spans = join(spans, every(first + k, n));
        end
        spans = finish(spans);
        if first == 1
            y = zeros(size(spans, 1), count, size(spans, 3), 'like', spans);
        end
        y(:, first:stride:count, :) = spans;
        gpulab.eval(y);
    end
end

% Join neighbours until each element stands for WIDTH of them, doubling the span at each step.
function spans = folded(join, elements, width)
    spans = elements;
    span = 1;
    digits = dec2bin(width);
    for digit = digits(2:end)
        spans = join(part(spans, 0, span), part(spans, span, 0));
        span = 2 * span;
        if digit == '1'
            spans = join(part(spans, 0, 1), part(elements, span, 0));
            span = span + 1;
        end
    end
end

function arrays = part(arrays, leading, trailing)
    for k = 1:numel(arrays)
        arrays{k} = arrays{k}(:, 1 + leading:end - trailing, :);
    end
end

function y = reduced(operation, lines, windows)
    y = over_windows(@(a) a, @(a, b) {operation(a{1}, b{1})}, @(a) a{1}, {lines}, windows);
end

function y = with_nan(y, lines, windows)
    if ~windows.omits_nan && isfloat(lines)
        y = merge(reduced(@or, isnan(padded(lines, windows, 0)), windows), NaN, y);
    end
end

function y = sums(lines, windows)
    lines = padded(lines, windows, 0);
    if windows.omits_nan
        lines = merge(isnan(lines), 0, lines);
    end
    y = reduced(@plus, lines, windows);
end

function y = extremes(choose, lines, windows)
    % An integer has no NaN to pad with, and to repeat an end changes no extreme.
    if strcmp(windows.ends, 'shrink') && ~isfloat(lines)
        windows.ends = 'same';
    end
    y = with_nan(reduced(choose, padded(lines, windows, NaN), windows), lines, windows);
end

function y = medians(lines, windows)
    ends = windows.ends;
    if strcmp(ends, 'fill')
        ends = windows.padding;
    end
    y = gpulab_call('moving_median', lines, 2, windows.reach, ends, windows.omits_nan);
end

function y = variances(lines, windows)
    values = padded(lines, windows, 0);
    if windows.omits_nan
        present = ~isnan(padded(lines, windows, NaN));
        values = merge(present, values, 0);
    else
        windows.padding = 1;
        present = padded(repmat(gpuArray(true), 1, size(lines, 2)), windows, 0);
    end
    % The spread of one value is 0, or NaN if it is not finite.
    start = @(a) {cast(a{1}, underlyingType(lines)), a{2}, abs(a{2} - a{2})};
    finish = @(a) a{3} ./ (a{1} - (a{1} > 1 & ~windows.is_biased));
    y = over_windows(start, @joined_moments, finish, {present, values}, windows);
end

% Each of A and B holds a count, a mean, and the sum of squared deviations from it.
function both = joined_moments(a, b)
    count = a{1} + b{1};
    gap = b{2} - a{2};
    shift = gap .* (b{1} ./ max(count, 1));
    both = {count, a{2} + shift, a{3} + b{3} + (abs(gap) .* a{1}) .* abs(shift)};
end
