function [y, taps] = resample(x, varargin)
    % RESAMPLE  Change the rate of a gpuArray by P / Q, through a low-pass filter.
    %   [Y, H] = RESAMPLE(X, P, Q) works along the first dimension that is not 1, or along 'Dimension'.
    %   RESAMPLE(X, P, Q, H) takes the filter. RESAMPLE(X, P, Q, N, BETA) designs one that reaches N samples
    %   to each side under a Kaiser window, by default with 10 and 5. With the signal package loaded, the
    %   default filter is that package's, and a scalar fourth argument is a filter.
    %   With Octave's signal package loaded, Y is always double, as the package's is.
    %   There is no device code for uneven sample times.
    %
    %   See also upfirdn, decimate.
    %
    %   Package: signal
    is_packaged = nargin <= 4 && octave_has('resample');
    if nargin > 1 && ~isscalar(varargin{1})
        decline('uneven sample times');
    elseif nargin == 3 && nargout < 2 && ~is_packaged && isfloat(x) && ismatrix(x) && size(x, 1) > 1
        % Reading options that are not there would take longer than the device's work.
        y = gpulab_call('resample_columns', full(x), varargin{:}, [], []);
        return
    elseif is_packaged && ~ismatrix(x)
        decline('an N-D array, which the signal package reads in another way');
    end
    [values, words] = signal_arguments(varargin, 4);
    settings = named_options(struct('Dimension', []), words);
    [x, restore] = signal_lines(signal_values(x), settings.Dimension);
    if ~is_packaged && numel(values{3}) <= 1
        [y, taps] = gpulab_call('resample_columns', x, values{:});
        y = restore(y);
        return
    elseif ~isempty(values{4})
        error('gpulab:call:badArgument', 'give either a filter, or N and BETA');
    end
    factors = [whole_count(values{1}, 1, 'P'), whole_count(values{2}, 1, 'Q')];
    factors = factors / gcd(factors(1), factors(2));
    [up, down] = deal(factors(1), factors(2));
    if nargin > 3
        taps = gather(values{3});
    else  % the package's design: Kaiser's formulas for 60 dB, over a band of a tenth of the cutoff
        half = ceil(52 * 20 * max(factors) / 28.714);
        taps = up * gpulab_call('kaiser_low_pass', max(factors), half, 0.1102 * (60 - 8.7)).';
    end
    column = signal_taps(taps, 'the filter');
    first = floor(numel(column) / 2);
    if is_packaged
        if ~isreal(column)
            decline('a complex filter, of which the signal package takes the real part');
        end
        [x, column] = deal(double(x), double(column));
        first = first - down * (mod(numel(column), 2) == 0);
    end
    y = restore(gpulab_call('polyphase', x, column, up, down, first, ceil(size(x, 1) * up / down)));
end
