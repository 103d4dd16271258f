function [work, inputs] = n_body(make, shrink)
    % N_BODY  All pairs of 16,384 stars, by implicit expansion: 5 steps.
    n = 16384 / shrink;
    work = @steps;
    inputs = {make(1, n, 1), make(2, n, 1), make(3, n, 1), make(4, n, 1) / n};
end

function x = steps(x, y, z, mass)
    vx = zeros(size(x), 'like', x);
    vy = vx;
    vz = vx;
    for t = 1:5
        dx = x.' - x;
        dy = y.' - y;
        dz = z.' - z;
        r2 = dx.^2 + dy.^2 + dz.^2 + 0.01;
        pull = mass.' ./ (r2 .* sqrt(r2));
        vx = vx + 0.05 * sum(dx .* pull, 2);
        vy = vy + 0.05 * sum(dy .* pull, 2);
        vz = vz + 0.05 * sum(dz .* pull, 2);
        x = x + 0.05 * vx;
        y = y + 0.05 * vy;
        z = z + 0.05 * vz;
    end
end
