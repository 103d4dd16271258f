function u = multigrid_steps(f)
    % MULTIGRID_STEPS  ../loops/multigrid.m, with only its step compiled.
    u = zeros(size(f), 'like', f);
    advance = gpulab.compile(@v_cycle);
    for cycle = 1:10
        u = advance(u, f);
    end
end

function u = v_cycle(u, f)
    u = relax(u, f);
    n = size(u, 1);
    if n > 9
        r = zeros(n, 'like', u);
        r(2:n - 1, 2:n - 1) = residual(u, f);
        coarse = zeros((n + 1) / 2, 'like', u);
        k = 3:2:n - 2;
        coarse(2:end - 1, 2:end - 1) = 2 * r(k, k) + ...
            (r(k - 1, k) + r(k + 1, k) + r(k, k - 1) + r(k, k + 1)) / 2;
        e = v_cycle(zeros(size(coarse), 'like', u), coarse);

        fine = zeros(n, 'like', u);
        fine(1:2:n, 1:2:n) = e;
        fine(2:2:n, 1:2:n) = (e(1:end - 1, :) + e(2:end, :)) / 2;
        fine(:, 2:2:n) = (fine(:, 1:2:n - 2) + fine(:, 3:2:n)) / 2;
        u = u + fine;
    end
    u = relax(u, f);
end

function u = relax(u, f)
    for sweep = 1:2
        u(2:end - 1, 2:end - 1) = u(2:end - 1, 2:end - 1) + 0.2 * residual(u, f);
    end
end

function r = residual(u, f)
    r = f(2:end - 1, 2:end - 1) - 4 * u(2:end - 1, 2:end - 1) + ...
        u(1:end - 2, 2:end - 1) + u(3:end, 2:end - 1) + u(2:end - 1, 1:end - 2) + u(2:end - 1, 3:end);
end
