function y = fftfilt(b, x, points)
    % FFTFILT  Apply a long FIR filter to a vector, or to each column, on the device.
    %   Y = FFTFILT(B, X) is FILTER(B, 1, X), by FFTs. A matrix B has a filter in each column.
    %   FFTFILT(B, X, N) is the same, since the whole signal is transformed at once.
    %
    %   See also filter.
    if isempty(b) || ~ismatrix(b) || ~ismatrix(x)
        error('gpulab:call:badArgument', 'B and X must be vectors or matrices, and B not empty');
    end
    b = signal_lines(signal_values(b));
    [x, restore] = signal_lines(signal_values(x));
    if size(b, 2) > 1 && ~any(size(x, 2) == [1, size(b, 2)])
        error('gpulab:call:badArgument', 'got %d filters for %d columns', size(b, 2), size(x, 2));
    elseif nargin > 2 && ~isempty(points)
        whole_count(points, 0, 'the length of the FFT');
    end
    taps = b(1:min(end, max(size(x, 1), 1)), :);
    points = signal_fast_length(size(x, 1) + size(taps, 1) - 1);
    y = fft(x, points, 1) .* fft(taps, points, 1);
    if isreal(b) && isreal(x)
        y = ifft(y, [], 1, 'symmetric');
    else
        y = ifft(y, [], 1);
    end
    y = y(1:size(x, 1), :);
    if octave_has('fftfilt')  % Octave gives whole numbers for whole numbers, and doubles with N
        y = y - (all(b == fix(b), 1) & all(x == fix(x), 1)) .* (y - round(y));
        if nargin > 2
            y = double(y);
        end
    end
    if size(b, 2) == 1
        y = restore(y);
    end
end
