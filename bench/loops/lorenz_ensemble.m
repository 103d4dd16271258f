function [work, inputs] = lorenz_ensemble(make, shrink)
    % LORENZ_ENSEMBLE  Runge-Kutta steps of 2^20 Lorenz systems, held as the rows of one matrix: 50 steps.
    work = @steps;
    inputs = {10 * make(1, 3, 2^20 / shrink^2)};
end

function y = steps(y)
    f = @(s) [10 * (s(2, :) - s(1, :))
              s(1, :) .* (28 - s(3, :)) - s(2, :)
              s(1, :) .* s(2, :) - 2.5 * s(3, :)];
    h = 0.005;
    for t = 1:50
        k1 = f(y);
        k2 = f(y + h / 2 * k1);
        k3 = f(y + h / 2 * k2);
        k4 = f(y + h * k3);
        y = y + h / 6 * (k1 + 2 * k2 + 2 * k3 + k4);
    end
end
