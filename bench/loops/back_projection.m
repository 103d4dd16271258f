function [work, inputs] = back_projection(make, shrink)
    % BACK_PROJECTION  Spreads 360 projections over a 1024^2 image, by computed subscripts.
    n = 1024 / shrink;
    work = @spread;
    inputs = {make(1, 2 * n, 360), (make(2, n, 1) - 0.5) * n};
end

function image = spread(sinogram, x)
    n = numel(x);
    image = zeros(n, 'like', x);
    for k = 1:360
        angle = (k - 1) * pi / 360;
        s = x * cos(angle) + x.' * sin(angle) + n;
        below = floor(s);
        share = s - below;
        line = sinogram(:, k);
        image = image + (1 - share) .* line(below) + share .* line(below + 1);
    end
end
