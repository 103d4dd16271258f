function plan = signal_spectra(x, given, own_words)
    % SIGNAL_SPECTRA  What spectrogram, pwelch and periodogram share.
    %   GIVEN holds WINDOW, OVERLAP, NFFT, FS and then PLAN.words, the options, which may be among OWN_WORDS.
    %   S = PLAN.spectra(FIRST, LAST) gives those segments' spectra at the frequencies PLAN.f, and their power
    %   is PLAN.weights .* abs(S).^2. PLAN.t has each segment's time, and PLAN.size the values that one takes.
    %   PLAN.x is the signal, as columns of floats.
    [values, words] = signal_arguments(given, 4);
    has_rate = numel(given) - numel(words) == 4;
    if any(cellfun(@(word) any(strcmpi(word, {'reassigned', 'MinThreshold', 'ConfidenceLevel', ...
                                              'OutputTimeDimension'})), words))
        decline('''reassigned'', ''MinThreshold'', ''ConfidenceLevel'' and ''OutputTimeDimension''');
    elseif isempty(x) || ~ismatrix(x)
        error('gpulab:call:badArgument', 'the signal must be a vector or a matrix, and not empty');
    end
    ranges = {'onesided', 'twosided', 'centered'};
    words = cellfun(@(word) option_word(word, [ranges, {'psd', 'power'}, own_words]), words, ...
                    'UniformOutput', false);
    x = signal_lines(signal_values(x));
    [window, overlap] = segments_of(size(x, 1), values{1:2});
    rate = 2 * pi;
    if has_rate
        rate = signal_rate(values{4});
    end

    range = words(ismember(words, ranges));
    if numel(range) > 1
        error('gpulab:call:badArgument', 'give one range of frequencies, got %s', strjoin(range, ' and '));
    elseif numel(values{3}) > 1
        if ~all(strcmp(range, 'twosided'))
            decline('a range beside a list of frequencies');
        end
        f = double(signal_taps(values{3}, 'the frequencies'));
        transform = @(part) at_frequencies(part, window, overlap, f * (-2i * pi / rate));
        [weights, points] = deal(1, numel(f));
    else
        points = max(256, 2^nextpow2(numel(window)));
        if ~isempty(values{3})
            points = whole_count(values{3}, 1, 'the length of the FFT');
        end
        [bins, weights] = bins_of(points, range, isreal(x) && isreal(window));
        transform = @(part) gpulab_call('short_spectra', part, window, overlap, points, bins(1), numel(bins));
        f = bins * (rate / points);
    end
    if any(strcmp(words, 'power'))
        weights = weights / abs(sum(window))^2;
    else
        weights = weights / (rate * sum(abs(window).^2));
    end
    step = numel(window) - overlap;
    t = (numel(window) / 2 + step * (0:signal_segments(size(x, 1), numel(window), overlap) - 1)) / rate;
    plan = struct('spectra', @(first, last) transform(x((first - 1) * step + 1:last * step + overlap, :)), ...
                  'f', f, 't', t, 'size', max(points, numel(window)) * size(x, 2), 'words', {words});
    plan.weights = weights;
    plan.x = x;
end

function s = at_frequencies(x, window, overlap, turns)
    span = numel(window);
    segments = signal_segments(size(x, 1), span, overlap);
    starts = (span - overlap) * signal_ramp(segments) + size(x, 1) * signal_ramp(size(x, 2)).' + 1;
    [starts, turns, window] = deal(starts(:).', gpuArray(turns), gpuArray(window));
    % Segments overlap, and the waves are as long as they are, so a few samples of each go at a time.
    step = piece_length(span, 6 * numel(turns) + 4 * numel(starts), x);
    s = 0;
    for first = 0:step:span - 1
        samples = first + signal_ramp(min(step, span - first));
        at = samples + starts;
        s = s + exp(turns .* samples.') * (reshape(x(at), size(at)) .* window(samples + 1));
        at = []; %#ok<NASGU> so that it is never stored
        gpulab.eval(s);
    end
    s = reshape(s, numel(turns), segments, []);
end

% By default there are eight segments, which overlap by half under a Hamming window.
function [window, overlap] = segments_of(count, window, overlap)
    if ~isempty(overlap)
        overlap = whole_count(overlap, 0, 'the overlap');
    end
    if isempty(window)
        window = floor(count / 4.5);
        if ~isempty(overlap)
            window = floor((count + 7 * overlap) / 8);
        end
    end
    if isscalar(window)
        window = hamming(whole_count(window, 1, 'the length of a segment'));
    end
    if isgpuarray(window) && isvector(window)
        window = signal_values(window(:));
    else
        window = signal_taps(window, 'the window');
    end
    if isempty(overlap)
        overlap = floor(numel(window) / 2);
    end
end

function [bins, weights] = bins_of(points, range, is_real)
    defaults = {'twosided', 'onesided'};
    range = [range, defaults(1 + is_real)];
    bins = signal_bins(points, range{1});
    weights = 1;
    if strcmp(range{1}, 'onesided')
        if ~is_real
            error('gpulab:call:badArgument', 'a complex signal has no one-sided spectrum');
        end
        k = signal_ramp(numel(bins));
        weights = 1 + (k > 0 & k < points / 2);
    end
end
