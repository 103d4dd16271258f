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
    half = floor(count / 2);
    data_count = (count + points) * size(x, 2);
    spectrum = signal_fft(x, data_count);
    nyquist = spectrum(half + 1, :) * (count == 2 * half) / 2;
    k = signal_ramp(points);
    % With too few points, frequencies alias. The highest of an even count is shared between both signs.
    spectrum = aliased(spectrum(1:count - half, :), points) + ...
        flipud(aliased(spectrum(count:-1:half + 2, :), points)) + ...
        nyquist .* ((k == mod(half, points)) + (k == mod(-half, points)));
    gpulab.eval(spectrum);
    y = conj(signal_fft(conj(spectrum), data_count)) / count;
    if isreal(x)
        y = real(y);
    end
    y = restore(y);
end

% The sum of the rows of Z that are a multiple of POINTS apart.
function y = aliased(z, points)
    turns = floor(size(z, 1) / points);
    y = z(turns * points + 1:end, :);
    y = signal_padded(y, 0, points - size(y, 1));
    if turns > 0
        y = y + reshape(sum(reshape(z(1:turns * points, :), points, turns, size(z, 2)), 2), size(y));
    end
end
