function u = total_variation_steps(noisy)
    % TOTAL_VARIATION_STEPS  ../loops/total_variation.m, with only its step compiled.
    n = size(noisy, 1);
    u = noisy;
    ahead = u;
    px = zeros(n, 'like', u);
    py = px;
    advance = gpulab.compile(@step);
    for t = 1:20
        [u, ahead, px, py] = advance(u, ahead, px, py, noisy, n);
    end
end

function [u, ahead, px, py] = step(u, ahead, px, py, noisy, n)
    px = px + 0.49 * [diff(ahead, 1, 1); zeros(1, n, 'like', u)];
    py = py + 0.49 * [diff(ahead, 1, 2), zeros(n, 1, 'like', u)];
    scale = max(1, sqrt(px.^2 + py.^2) / 0.12);
    px = px ./ scale;
    py = py ./ scale;
    divergence = [px(1, :); diff(px, 1, 1)] + [py(:, 1), diff(py, 1, 2)];
    previous = u;
    u = (u + 0.25 * (divergence + noisy)) / 1.25;
    ahead = 2 * u - previous;
end
