function v = gray_scott_steps(u, v)
    % GRAY_SCOTT_STEPS  ../loops/gray_scott.m, with only its step compiled.
    advance = gpulab.compile(@step);
    for t = 1:100
        [u, v] = advance(u, v);
    end
end

function [u, v] = step(u, v)
    laplacian = @(a) circshift(a, 1, 1) + circshift(a, -1, 1) + ...
        circshift(a, 1, 2) + circshift(a, -1, 2) - 4 * a;
    reaction = u .* v.^2;
    u = u + 0.16 * laplacian(u) - reaction + 0.035 * (1 - u);
    v = v + 0.08 * laplacian(v) + reaction - 0.095 * v;
end
