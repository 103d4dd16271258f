function [y, response] = iradon(projections, degrees, varargin)
    % IRADON  An image from its projections on the device, by filtered back-projection.
    %   [Y, H] = IRADON(R, DEGREES, METHOD, FILTER, BAND, SIDE) has a column of R for each angle. DEGREES may
    %   be the step between angles, or [] for equal steps over half a turn. The rest may be left out.
    %   METHOD is 'linear' (the default), 'nearest', 'spline', 'pchip' or 'v5cubic'. FILTER is 'Ram-Lak' (the
    %   default), 'Shepp-Logan', 'Cosine', 'Hamming', 'Hann' or 'None'; it is squeezed into a BAND of the
    %   frequencies, from 0 to 1, and H is its response. Y has SIDE rows and columns.
    %
    %   See also radon.
    narginchk(2, 6);
    projections = as_float(image_input(projections, 'real'));
    if ~ismatrix(projections) || isempty(projections)
        error('gpulab:size:notMatrix', 'the projections must be a matrix that is not empty, got %s', ...
              mat2str(size(projections)));
    end
    [bins, count] = size(projections);
    angles = image_numbers(degrees, 'the angles', 'finite') * pi / 180;
    if isempty(angles)
        angles = (0:count - 1) * pi / count;
    elseif isscalar(angles) && count > 1
        angles = (0:count - 1) * angles;
    elseif numel(angles) ~= count
        error('gpulab:size:mismatch', 'got %d angles for %d projections', numel(angles), count);
    end
    [method, window, band, side] = read_options(varargin, 2 * floor(bins / sqrt(8)));
    response = ramp_response(max(64, 2^nextpow2(2 * bins)), window, band);
    if ~strcmp(window, 'none')
        projections = filtered(projections, response, side);
    end
    if any(strcmp(method, {'linear', 'nearest'}))
        y = gpulab_call('iradon', projections, angles, side, method);
    else
        y = smeared(projections, angles, side, method);
    end
    y = y * (pi / (2 * count));
    if nargout > 1
        response = gpuArray(response);
    end
end

% Words and numbers come in any order. A number up to 1 is the band, unless one has been given.
function [method, window, band, side] = read_options(values, side)
    methods = {'linear', 'nearest', 'spline', 'pchip', 'cubic', 'v5cubic'};
    windows = {'ram-lak', 'shepp-logan', 'cosine', 'hamming', 'hann', 'none'};
    [method, window, band] = deal('linear', 'ram-lak', []);
    for value = reshape(values(~cellfun(@isempty, values)), 1, [])
        if ~isnumeric(value{1})
            word = option_word(value{1}, [methods, windows]);
            if any(strcmp(word, methods))
                method = regexprep(word, '^cubic', 'pchip');
            else
                window = word;
            end
        elseif isempty(band) && all(gather(value{1}(:)) <= 1)
            band = image_numbers(value{1}, 'the band', 'positive', 1);
        else
            side = image_numbers(value{1}, 'the size', 'whole, from 1 up', 1);
        end
    end
    band = min([band, 1]);
end

% The ramp comes from its impulse response, since its samples would shift the image's mean (Kak and Slaney).
function response = ramp_response(points, window, band)
    if strcmp(window, 'none')
        response = ones(points, 1);
        return
    end
    k = [0:points / 2, points / 2 - 1:-1:1]';
    impulse = -mod(k, 2) ./ (pi * k).^2;
    impulse(1) = 1 / 4;
    w = 2 * pi * k / points / band;
    switch window
        case 'shepp-logan'
            taper = [1; sin(w(2:end) / 2) ./ (w(2:end) / 2)];
        case 'cosine'
            taper = cos(w / 2);
        case 'hamming'
            taper = 0.54 + 0.46 * cos(w);
        case 'hann'
            taper = (1 + cos(w)) / 2;
        otherwise
            taper = 1;
    end
    response = 2 * real(fft(impulse)) .* taper .* (2 * k / points <= band);
end

% The padded spectra take up to eight times their projections, and so go an eighth at a time.
function x = filtered(x, response, side)
    [bins, count] = size(x);
    if count < 8 && side^2 < 4 * bins
        x = filtered_in_the_middle(x, real(ifft(response)), side);
        return
    end
    response = gpuArray(cast(response, underlyingType(x)));
    share = ceil(count / 8);
    for first = 1:share:count
        columns = first:min(first + share - 1, count);
        padded = real(ifft(fft(x(:, columns), numel(response), 1) .* response, [], 1));
        x(:, columns) = padded(1:bins, :);
        gpulab.eval(x);
    end
end

% A small image leaves no room for even one spectrum of a few projections, but it reads only these bins.
function x = filtered_in_the_middle(x, impulse, side)
    bins = size(x, 1);
    reach = ceil(side / sqrt(2)) + 32; % further bins move a spline by less than a rounding
    wanted = max(ceil(bins / 2) - reach, 1):min(ceil(bins / 2) + reach, bins);
    lags = wanted(end) - 1:-1:wanted(1) - bins;
    weights = gpuArray(cast(impulse(mod(lags, numel(impulse)) + 1), underlyingType(x)));
    middle = zeros(numel(wanted), size(x, 2), 'like', x);
    for k = 1:numel(wanted)
        first = numel(wanted) - k + 1;
        middle(k, :) = sum(weights(first:first + bins - 1) .* x, 1);
        gpulab.eval(middle);
    end
    x(wanted, :) = middle;
end

function y = smeared(projections, angles, side, method)
    bins = size(projections, 1);
    missing = max(2 * ceil(side / sqrt(2)) + 1 - bins, 0);
    projections = image_pad(projections, ceil(missing / 2), floor(missing / 2), 0);
    places = (1:bins + missing)' - ceil(bins / 2) - ceil(missing / 2);
    offsets = gpuArray((1:side) - floor((side + 1) / 2));
    y = zeros(side, 'like', projections);
    for k = 1:numel(angles)
        distances = offsets * cos(angles(k)) - offsets' * sin(angles(k));
        y = y + interp1(places, projections(:, k), distances, method, 0);
        gpulab.eval(y);
    end
end
