function [peaks, places, widths, prominences] = findpeaks(y, varargin)
    % FINDPEAKS  The local maxima of a real vector on the device; of a flat one, the first sample.
    %   [PEAKS, PLACES, WIDTHS, PROMINENCES] = FINDPEAKS(Y, X, NAME, VALUE, ...). X, which may be left out,
    %   is a sample rate or the samples' places. Widths are taken at half the prominence.
    %   Options: 'MinPeakHeight', 'Threshold', 'MinPeakProminence', 'MinPeakWidth', 'MaxPeakWidth', 'NPeaks',
    %   'SortStr', and 'MinPeakDistance', for which the host goes through the peaks from the highest down.
    %   The signal package's findpeaks has other conventions, and runs instead when it is loaded.
    %   The call waits for the device. There is no device code for a plot, infinite peaks or 'halfheight'.
    [values, words] = signal_arguments(varargin, 1);
    settings = settings_of(words);
    y = signal_values(y);
    if ~isvector(y) || numel(y) < 3 || ~isreal(y)
        error('gpulab:call:badArgument', 'the signal must be a real vector of at least three samples');
    elseif nargout == 0 || gather(any(y == Inf))
        decline('a plot or infinite peaks');
    end
    [y, restore] = signal_lines(real(y));
    [x, rate] = places_of(values{1}, numel(y));

    % Each step drops what it no longer needs, since half the samples may be peaks.
    at = gpulab_call('peak_starts', y) & y > settings.MinPeakHeight;
    if settings.Threshold > 0
        at = at & y - max(circshift(y, 1), circshift(y, -1)) >= settings.Threshold;
    end
    at = reshape(find(at), [], 1);
    if settings.MinPeakProminence > 0 || settings.MinPeakWidth > 0 || settings.MaxPeakWidth < Inf
        at = with_wanted_shapes(at, y, x, rate, settings);
    end
    if settings.MinPeakDistance > 0
        at = at(far_apart(gather(place_of(at, x, rate)), gather(y(at)), settings.MinPeakDistance), :);
    end
    if ~strcmp(settings.SortStr, 'none')
        [~, order] = sort(y(at), settings.SortStr);
        at = at(order, :);
    end
    at = at(1:min(end, settings.NPeaks), :);
    [peaks, places, widths] = deal(restore(y(at)), restore(place_of(at, x, rate)), []);
    if nargout > 2
        [prominences, widths] = shapes_of(at, y, x, rate);
        [widths, prominences] = deal(restore(widths), restore(prominences));
    end
    if numel(values{1}) > 1 && isrow(values{1}) ~= isrow(restore(y))
        [places, widths] = deal(places.', widths.');
    end
end

function settings = settings_of(words)
    limits = struct('MinPeakHeight', -Inf, 'Threshold', 0, 'MinPeakProminence', 0, 'MinPeakWidth', 0, ...
                    'MaxPeakWidth', Inf, 'MinPeakDistance', 0, 'NPeaks', flintmax());
    settings = limits;
    [settings.SortStr, settings.WidthReference, settings.Annotate] = deal('none', 'halfprom', 'peaks');
    settings = named_options(settings, words);
    for name = fieldnames(limits)'
        value = gather(settings.(name{1}));
        settings.(name{1}) = value;
        if ~(isnumeric(value) && isscalar(value) && isreal(value) && value >= min(0, limits.(name{1})))
            error('gpulab:call:badArgument', '%s must be one number; only a height may be negative', ...
                  name{1});
        end
    end
    settings.NPeaks = whole_count(settings.NPeaks, 1, 'NPeaks');
    settings.SortStr = option_word(settings.SortStr, {'none', 'ascend', 'descend'});
    if strcmp(option_word(settings.WidthReference, {'halfprom', 'halfheight'}), 'halfheight')
        decline('widths at half the height');
    end
end

% X is empty for evenly spaced samples, and RATE unless that was given.
function [x, rate] = places_of(given, count)
    [x, rate] = deal([]);
    if isscalar(given)
        rate = signal_rate(given);
    elseif ~isnumeric(given)
        decline('places that are not numbers');
    elseif ~isempty(given)
        x = signal_values(given(:));
        if numel(x) ~= count || ~isreal(x) || ~gather(all(diff(x) > 0))
            error('gpulab:call:badArgument', 'X must hold %d increasing places', count);
        end
    end
end

function at = place_of(at, x, rate)
    if ~isempty(x)
        at = x(at);
    elseif ~isempty(rate)
        at = (at - 1) / rate;
    end
end

function [prominences, widths] = shapes_of(at, y, x, rate)
    if isempty(at)
        [prominences, widths] = deal(y(at));
        return
    end
    [prominences, widths] = gpulab_call('peak_shapes', y, at, x);
    if ~isempty(rate)
        widths = widths / rate;
    end
end

function at = with_wanted_shapes(at, y, x, rate, settings)
    [prominences, widths] = shapes_of(at, y, x, rate);
    at = at(~(prominences < settings.MinPeakProminence | widths < settings.MinPeakWidth | ...
              widths > settings.MaxPeakWidth), :);
end

function stays = far_apart(places, heights, distance)
    [~, order] = sort(heights, 'descend');
    stays = true(size(places));
    for peak = reshape(order, 1, [])
        for direction = [-1 1] * stays(peak)
            other = peak + direction;
            while other ~= peak && other >= 1 && other <= numel(places) && ...
                  abs(places(other) - places(peak)) <= distance
                stays(other) = false;
                other = other + direction;
            end
        end
    end
end
