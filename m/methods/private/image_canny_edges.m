function results = image_canny_edges(x, limits, sigma, as_package)
    % IMAGE_CANNY_EDGES  The outputs of EDGE, as a cell, for Canny's method. LIMITS has up to two thresholds.
    if ~as_package && (any(limits < 0 | limits >= 1) || any(diff(limits) <= 0))
        error('gpulab:call:badArgument', 'the thresholds must be from 0 to under 1, with the lower first');
    elseif isempty(x)
        results = {false(size(x), 'like', x > 0), limits};
        return
    elseif as_package
        [strength, compass] = gradient_of_blur(x, sigma);
    else
        [across, down] = slopes_of_gaussian(x, sigma);
        strength = sqrt(across.^2 + down.^2);
    end
    peak = max(strength(:));
    strength = strength ./ (peak + (peak == 0));
    if isempty(limits) && as_package
        limits = mean(strength(:));
    elseif isempty(limits)
        % The first of 64 levels by which seven tenths of the pixels are counted.
        limits = (nnz(cumsum(image_counts(strength, 64)) <= 0.7 * numel(x)) + 1) / 64;
    end
    if isscalar(limits)
        limits = limits * [0.4 1];
    end
    near = image_shifts(strength, 0);
    touching = image_connectivity(x, {8});
    if as_package
        [crests, gates] = crests_by_compass(strength, near, compass);
    else
        [crests, gates] = deal(crests_between_pixels(strength, near, across, down), {});
    end
    crests = crests & image_interior(x);
    strong = crests & strength > limits(2);
    weak = strong | (crests & strength > limits(1));
    results = {gpulab_call('reconstruct', strong, weak, touching, gates{:}), limits};
end

% The package rounds the gradient to one of four directions.
function [strength, compass] = gradient_of_blur(x, sigma)
    taps = image_gaussians([sigma sigma], [8 8] * ceil(sigma));
    x = imfilter(im2double(x), taps{2}, 'replicate');
    gpulab.eval(x);
    x = imfilter(x, taps{1}, 'replicate');
    % As slices, the differences are never stored.
    across = ([x(:, 1), x(:, 1:end - 1)] - [x(:, 2:end), x(:, end)]) / 2;
    down = ([x(1, :); x(1:end - 1, :)] - [x(2:end, :); x(end, :)]) / 2;
    strength = sqrt(across.^2 + down.^2);
    angle = pi - mod(atan2(down, across) - pi, pi);
    compass = uint8(mod(ceil(angle / (pi / 4) - 0.5), 4));
    [x, across, down, angle] = deal([]); %#ok<ASGLU> so that they are not kept
    gpulab.eval(strength, compass);
end

function [across, down] = slopes_of_gaussian(x, sigma)
    taps = image_gaussians(sigma, 2 * ceil(4 * sigma) + 1);
    slope = gradient(taps{1});
    slope = slope / sum(slope(slope > 0));
    across = image_filter(x, {taps{1}, slope'}, 'replicate');
    down = image_filter(x, {taps{1}', slope}, 'replicate');
end

% A crest is no lower than the strength a step ahead and a step behind, along the gradient.
function crests = crests_between_pixels(strength, near, across, down)
    is_steep = abs(down) > abs(across);
    is_falling = (across > 0) == (down > 0);
    share = min(abs(across), abs(down)) ./ max(abs(across), abs(down));
    crests = true;
    for s = [-1 1]
        side = merge(is_steep, near(s, 0), near(0, s));
        corner = merge(is_falling, near(s, s), merge(is_steep, near(s, -s), near(-s, s)));
        crests = crests & strength >= side + share .* (corner - side);
    end
end

% The package follows an edge only at right angles to its COMPASS direction.
% GATES has a bit for each neighbour whose edge points at the pixel.
function [crests, gates] = crests_by_compass(strength, near, compass)
    normals = [0 1; -1 1; 1 0; 1 1];
    neighbours = [-1 -1; 0 -1; 1 -1; -1 0; 1 0; -1 1; 0 1; 1 1];
    pointing = [1 2 3 0 0 3 2 1];
    crests = false;
    for k = 1:4
        crests = crests | (compass == k - 1 & strength > near(normals(k, 1), normals(k, 2)) & ...
                           strength > near(-normals(k, 1), -normals(k, 2)));
    end
    compass_of = image_shifts(compass, 4);
    gates = {0};
    for k = 1:8
        gates{1} = gates{1} + 2^(k - 1) * (compass_of(neighbours(k, 1), neighbours(k, 2)) == pointing(k));
    end
end
