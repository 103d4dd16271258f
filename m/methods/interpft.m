function y = interpft(x, points, dimension)
    % INTERPFT  Interpolate a periodic gpuArray at N even points, by FFTs.
    %   Y = INTERPFT(X, N) or INTERPFT(X, N, DIM).
    %   DIM may be a dimension of length 1, where Octave's own interpft transforms along another.
    narginchk(2, 3);
    if nargin < 3
        dimension = [];
        if ~isrow(x) && octave_has('interpft')
            dimension = 1;
        elseif isscalar(x) && octave_has('interpft')
            dimension = 2;
        end
    end
    points = whole_count(points, 1, 'the number of points');
    [x, restore] = signal_lines(signal_values(x), dimension);
    count = size(x, 1);
    if count == 0
        error('gpulab:call:badArgument', 'needs at least one sample');
    end
    % Fewer points than samples are picked from a finer grid, so that no frequency is lost.
    step = floor(count / points) + 1;
    half = floor(count / 2);
    spectrum = fft(x, [], 1) .* ((step * points / count) ./ (1 + (signal_ramp(count) == count / 2)));
    spectrum = [signal_padded(spectrum(1:half + 1, :), 0, step * points - 2 * half - 1)
                spectrum(count - half + 1:count, :)];
    if isreal(x)
        y = ifft(spectrum, [], 1, 'symmetric');
    else
        y = ifft(spectrum, [], 1);
    end
    y = restore(y(1:step:end, :));
end
