function [work, inputs] = gray_scott(make, shrink)
    % GRAY_SCOTT  Reaction and diffusion on a periodic 2048^2 grid, by circshift: 100 steps.
    n = 2048 / shrink;
    work = @steps;
    inputs = {1 - 0.5 * make(1, n, n), 0.25 * make(2, n, n)};
end

function v = steps(u, v)
    laplacian = @(a) circshift(a, 1, 1) + circshift(a, -1, 1) + ...
        circshift(a, 1, 2) + circshift(a, -1, 2) - 4 * a;
    for t = 1:100
        reaction = u .* v.^2;
        u = u + 0.16 * laplacian(u) - reaction + 0.035 * (1 - u);
        v = v + 0.08 * laplacian(v) + reaction - 0.095 * v;
    end
end
