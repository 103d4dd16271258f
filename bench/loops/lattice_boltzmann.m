function [work, inputs] = lattice_boltzmann(make, shrink)
    % LATTICE_BOLTZMANN  D2Q9 collision and streaming on a periodic 2048^2 grid: 20 steps.
    n = 2048 / shrink;
    work = @steps;
    inputs = {0.1 + 0.01 * make(1, n, n, 9)};
end

function f = steps(f)
    ex = [0 1 0 -1 0 1 -1 -1 1];
    ey = [0 0 1 0 -1 1 1 -1 -1];
    w = cast(reshape([16 4 4 4 4 1 1 1 1] / 36, 1, 1, 9), 'like', f);
    cx = cast(reshape(ex, 1, 1, 9), 'like', f);
    cy = cast(reshape(ey, 1, 1, 9), 'like', f);
    for t = 1:20
        rho = sum(f, 3);
        ux = sum(f .* cx, 3) ./ rho;
        uy = sum(f .* cy, 3) ./ rho;
        cu = 3 * (cx .* ux + cy .* uy);
        f = f - 1.2 * (f - w .* rho .* (1 + cu + 0.5 * cu.^2 - 1.5 * (ux.^2 + uy.^2)));
        for q = 2:9
            f(:, :, q) = circshift(f(:, :, q), [ex(q), ey(q)]);
        end
    end
end
