function f = lattice_boltzmann_steps(f)
    % LATTICE_BOLTZMANN_STEPS  ../loops/lattice_boltzmann.m, with only its step compiled.
    ex = [0 1 0 -1 0 1 -1 -1 1];
    ey = [0 0 1 0 -1 1 1 -1 -1];
    w = cast(reshape([16 4 4 4 4 1 1 1 1] / 36, 1, 1, 9), 'like', f);
    cx = cast(reshape(ex, 1, 1, 9), 'like', f);
    cy = cast(reshape(ey, 1, 1, 9), 'like', f);
    advance = gpulab.compile(@step);
    for t = 1:20
        f = advance(f, w, cx, cy, ex, ey);
    end
end

function f = step(f, w, cx, cy, ex, ey)
    rho = sum(f, 3);
    ux = sum(f .* cx, 3) ./ rho;
    uy = sum(f .* cy, 3) ./ rho;
    cu = 3 * (cx .* ux + cy .* uy);
    f = f - 1.2 * (f - w .* rho .* (1 + cu + 0.5 * cu.^2 - 1.5 * (ux.^2 + uy.^2)));
    for q = 2:9
        f(:, :, q) = circshift(f(:, :, q), [ex(q), ey(q)]);
    end
end
