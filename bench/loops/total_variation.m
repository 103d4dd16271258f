function [work, inputs] = total_variation(make, shrink)
    % TOTAL_VARIATION  Primal-dual denoising of a 4096^2 image, by padded differences: 20 steps.
    n = 4096 / shrink;
    work = @steps;
    inputs = {make(1, n, n)};
end

function u = steps(noisy)
    n = size(noisy, 1);
    u = noisy;
    ahead = u;
    px = zeros(n, 'like', u);
    py = px;
    for t = 1:20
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
end
