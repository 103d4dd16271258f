function H = shallow_water_steps(H)
    % SHALLOW_WATER_STEPS  ../loops/shallow_water.m, with only its step compiled.
    g = 9.8;
    r = 0.05;
    n = size(H, 1);
    U = zeros(n, 'like', H);
    V = U;
    in = 2:n - 1;
    advance = gpulab.compile(@step);
    for t = 1:20
        [H, U, V] = advance(H, U, V, g, r, n, in);
    end
end

function [H, U, V] = step(H, U, V, g, r, n, in)
    H(:, [1 n]) = H(:, [2 n - 1]);
    U(:, [1 n]) = U(:, [2 n - 1]);
    V(:, [1 n]) = -V(:, [2 n - 1]);
    H([1 n], :) = H([2 n - 1], :);
    U([1 n], :) = -U([2 n - 1], :);
    V([1 n], :) = V([2 n - 1], :);

    % Half a step, on the faces between the cells.
    UU = U.^2 ./ H + g / 2 * H.^2;
    UV = U .* V ./ H;
    VV = V.^2 ./ H + g / 2 * H.^2;
    Hx = (H(2:n, in) + H(1:n - 1, in)) / 2 - r / 2 * diff(U(:, in), 1, 1);
    Ux = (U(2:n, in) + U(1:n - 1, in)) / 2 - r / 2 * diff(UU(:, in), 1, 1);
    Vx = (V(2:n, in) + V(1:n - 1, in)) / 2 - r / 2 * diff(UV(:, in), 1, 1);
    Hy = (H(in, 2:n) + H(in, 1:n - 1)) / 2 - r / 2 * diff(V(in, :), 1, 2);
    Uy = (U(in, 2:n) + U(in, 1:n - 1)) / 2 - r / 2 * diff(UV(in, :), 1, 2);
    Vy = (V(in, 2:n) + V(in, 1:n - 1)) / 2 - r / 2 * diff(VV(in, :), 1, 2);

    H(in, in) = H(in, in) - r * (diff(Ux, 1, 1) + diff(Vy, 1, 2));
    U(in, in) = U(in, in) - r * (diff(Ux.^2 ./ Hx + g / 2 * Hx.^2, 1, 1) + diff(Uy .* Vy ./ Hy, 1, 2));
    V(in, in) = V(in, in) - r * (diff(Ux .* Vx ./ Hx, 1, 1) + diff(Vy.^2 ./ Hy + g / 2 * Hy.^2, 1, 2));
end
