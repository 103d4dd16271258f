function x = n_body_steps(x, y, z, mass)
    % N_BODY_STEPS  ../loops/n_body.m, with only its step compiled.
    vx = zeros(size(x), 'like', x);
    vy = vx;
    vz = vx;
    advance = gpulab.compile(@step);
    for t = 1:5
        [x, y, z, vx, vy, vz] = advance(x, y, z, vx, vy, vz, mass);
    end
end

function [x, y, z, vx, vy, vz] = step(x, y, z, vx, vy, vz, mass)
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
