function image = back_projection_steps(sinogram, x)
    % BACK_PROJECTION_STEPS  ../loops/back_projection.m, with only its step compiled.
    n = numel(x);
    image = zeros(n, 'like', x);
    advance = gpulab.compile(@step);
    for k = 1:360
        image = advance(image, sinogram, x, n, k);
    end
end

function image = step(image, sinogram, x, n, k)
    angle = (k - 1) * pi / 360;
    s = x * cos(angle) + x.' * sin(angle) + n;
    below = floor(s);
    share = s - below;
    line = sinogram(:, k);
    image = image + (1 - share) .* line(below) + share .* line(below + 1);
end
