function [work, inputs] = yee_3d(make, shrink)
    % YEE_3D  Maxwell's equations on a 256^3 Yee grid: six fields, 20 steps.
    n = 256 / shrink;
    work = @steps;
    inputs = arrayfun(@(k) make(k, n, n, n) - 0.5, 1:6, 'UniformOutput', false);
end

function Ez = steps(Ex, Ey, Ez, Hx, Hy, Hz)
    c = 0.5;
    for t = 1:20
        Hx(:, 1:end - 1, 1:end - 1) = Hx(:, 1:end - 1, 1:end - 1) - ...
            c * (diff(Ez(:, :, 1:end - 1), 1, 2) - diff(Ey(:, 1:end - 1, :), 1, 3));
        Hy(1:end - 1, :, 1:end - 1) = Hy(1:end - 1, :, 1:end - 1) - ...
            c * (diff(Ex(1:end - 1, :, :), 1, 3) - diff(Ez(:, :, 1:end - 1), 1, 1));
        Hz(1:end - 1, 1:end - 1, :) = Hz(1:end - 1, 1:end - 1, :) - ...
            c * (diff(Ey(:, 1:end - 1, :), 1, 1) - diff(Ex(1:end - 1, :, :), 1, 2));
        Ex(:, 2:end, 2:end) = Ex(:, 2:end, 2:end) + ...
            c * (diff(Hz(:, :, 2:end), 1, 2) - diff(Hy(:, 2:end, :), 1, 3));
        Ey(2:end, :, 2:end) = Ey(2:end, :, 2:end) + ...
            c * (diff(Hx(2:end, :, :), 1, 3) - diff(Hz(:, :, 2:end), 1, 1));
        Ez(2:end, 2:end, :) = Ez(2:end, 2:end, :) + ...
            c * (diff(Hy(:, 2:end, :), 1, 1) - diff(Hx(2:end, :, :), 1, 2));
    end
end
