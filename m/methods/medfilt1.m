function y = medfilt1(x, varargin)
    % MEDFILT1  The running median of a real gpuArray.
    %   Y = MEDFILT1(X, N) or MEDFILT1(X, N, [], DIM) takes windows of N samples, by default 3.
    %   Options: 'includenan' or 'omitnan'; 'zeropad', or 'truncate' for shorter windows at the ends.
    %   With Octave's signal package loaded, Y is always double, as the package's is.
    %
    %   Package: signal
    [values, words] = signal_arguments(varargin, 3);
    words = cellfun(@(word) option_word(word, {'includenan', 'omitnan', 'zeropad', 'truncate'}), words, ...
                    'UniformOutput', false);
    [omits, truncates] = deal(any(strcmp(words, 'omitnan')), any(strcmp(words, 'truncate')));
    span = 3;
    if ~isempty(values{1})
        span = whole_count(values{1}, 1, 'the length of the window');
    end
    x = signal_values(x);
    if ~isreal(x)
        error('gpulab:call:badArgument', 'the signal must be real; take real(X) or abs(X)');
    elseif octave_has('medfilt1')
        x = double(x);
    end
    dimension = max([1, find(size(x) ~= 1, 1)]);
    if ~isempty(values{3})
        dimension = whole_count(values{3}, 1, 'the dimension');
    end
    ends = 0;
    if truncates
        ends = 'shrink';
    end
    y = gpulab_call('moving_median', x, dimension, [floor(span / 2), ceil(span / 2) - 1], ends, omits);
end
