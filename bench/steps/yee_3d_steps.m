function Ez = yee_3d_steps(Ex, Ey, Ez, Hx, Hy, Hz)
    % YEE_3D_STEPS  ../loops/yee_3d.m, with only its step compiled.
    c = 0.5;
    advance = gpulab.compile(@step);
    for t = 1:20
        [Ex, Ey, Ez, Hx, Hy, Hz] = advance(Ex, Ey, Ez, Hx, Hy, Hz, c);
    end
end

function [Ex, Ey, Ez, Hx, Hy, Hz] = step(Ex, Ey, Ez, Hx, Hy, Hz, c)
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
