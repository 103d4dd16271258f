function y = lorenz_ensemble_steps(y)
    % LORENZ_ENSEMBLE_STEPS  ../loops/lorenz_ensemble.m, with only its step compiled.
    h = 0.005;
    advance = gpulab.compile(@step);
    for t = 1:50
        y = advance(y, h);
    end
end

function y = step(y, h)
    f = @(s) [10 * (s(2, :) - s(1, :))
              s(1, :) .* (28 - s(3, :)) - s(2, :)
              s(1, :) .* s(2, :) - 2.5 * s(3, :)];
    k1 = f(y);
    k2 = f(y + h / 2 * k1);
    k3 = f(y + h / 2 * k2);
    k4 = f(y + h * k3);
    y = y + h / 6 * (k1 + 2 * k2 + 2 * k3 + k4);
end
