function [work, inputs] = multigrid(make, shrink)
    % MULTIGRID  Poisson's equation on a 1025^2 grid, by recursive V-cycles down to 9^2: 10 cycles.
    n = 1024 / shrink + 1;
    work = @cycles;
    inputs = {make(1, n, n) - 0.5};
end

function u = cycles(f)
    u = zeros(size(f), 'like', f);
    for cycle = 1:10
        u = v_cycle(u, f);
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
